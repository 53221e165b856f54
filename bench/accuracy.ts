/**
 * Call edges against each language's own checker: the TypeScript compiler, jedi and go/types.
 *
 *   tsx bench/accuracy.ts [-v] [npm:zod@4.1.12 | pip:flask==3.1.0 | go:go.etcd.io/bbolt@v1.4.3 ...]
 *
 * CodeGraph is scored in the same run. The Python and Go corpora need `pip` and `go`.
 */
import { findProgram } from "../src/process/find.ts";
import { codegraph, product } from "./lib/engines.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { type Client, checkOut } from "./lib/sources.ts";
import { TRUTHS } from "./truth/checkers.ts";
import { judge, type Pair, tally } from "./truth/score.ts";

const CORPORA = [
  "npm:rxjs@7.8.2",
  "npm:zod@4.1.12",
  "npm:effect@3.18.4",
  "pip:werkzeug==3.1.3",
  "pip:rich==13.9.4",
  "pip:requests==2.32.3",
  "go:github.com/gin-gonic/gin@v1.10.0",
  "go:go.etcd.io/bbolt@v1.4.3",
  "go:github.com/yuin/goldmark@v1.8.2",
];

function holds(client: Client, ours: Pair[], theirs: Pair[]): boolean {
  const [functions, methods, all] = [tally(ours, "function"), tally(ours, "method"), tally(ours, "function", "method")];
  if (client !== "npm") return all.precision >= 97 && all.recall >= tally(theirs, "function", "method").recall;
  const areFunctionsRight = functions.precision >= 99.5 && functions.recall >= 98;
  return areFunctionsRight && methods.precision >= 98 && methods.recall >= 75 && all.withPossible >= 98;
}

function describe(pairs: Pair[]): string {
  const figures = (label: string, ...kinds: Pair["kind"][]) => {
    const { precision, recall, total } = tally(pairs, ...kinds);
    return `${label} ${oneDecimal(precision)}/${oneDecimal(recall)} of ${total}`;
  };
  const withPossible = `with possible ${oneDecimal(tally(pairs, "function", "method").withPossible)}`;
  const all = figures("all", "function", "method");
  return [figures("functions", "function"), figures("methods", "method"), all, withPossible].join(", ");
}

await script("accuracy", async ({ verbose, args }) => {
  const results: boolean[] = [];
  for (const corpus of args.length > 0 ? args : CORPORA) {
    const [client, spec] = corpus.split(/:(.*)/) as [Client, string];
    if (!Object.hasOwn(TRUTHS, client)) throw new Error(`${corpus} must start with npm:, pip: or go:`);
    if (!findProgram(client)) {
      console.log(`skipped ${spec}: ${client} is not on PATH`);
      continue;
    }
    const root = checkOut(client, spec);
    const truth = await TRUTHS[client](root);
    const [ours, theirs] = [judge(product().graph(root), truth), judge(codegraph().graph(root), truth)];
    results.push(holds(client, ours, theirs));
    console.log(`${results.at(-1) ? "ok  " : "MISS"} ${spec}, precision/recall in %`);
    console.log(`     product   ${describe(ours)}\n     CodeGraph ${describe(theirs)}`);
    const faults = ours.filter(({ kind, outcome }) => kind !== "other" && !/^(right|possible in vain)$/.test(outcome));
    if (verbose) for (const { outcome, example } of faults) console.log(`       ${outcome}: ${example}`);
  }
  const held = results.filter(Boolean).length;
  return { ok: held > 0 && held === results.length, summary: `${held} of ${results.length} corpora meet the targets` };
});
