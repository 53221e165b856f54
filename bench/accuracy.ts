/**
 * Call edges against each language's own checker: the TypeScript compiler, jedi, go/types, javac, rust-analyzer
 * and libclang.
 *
 *   tsx bench/accuracy.ts [-v] [npm:zod@4.1.12 | pip:flask==3.1.0 | go:go.etcd.io/bbolt@v1.4.3 ...]
 *
 * CodeGraph is scored in the same run. The corpora need `pip`, `go`, `mvn` with a JDK and `cargo`, and Debian's
 * python3-clang, libclang-dev, rust-web-analyzer and rust-web-src. Elsewhere, rustup has the last two.
 */
import { findProgram } from "../src/process/find.ts";
import { codegraph, product } from "./lib/engines.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { withTruth } from "./truth/checkers.ts";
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
  "maven:commons-cli:commons-cli:1.9.0",
  "cargo:semver@1.0.23",
  "cargo:regex-syntax@0.8.5",
  "clang:npm:ttf2woff2@5.0.0:csrc",
];

function holds(corpus: string, ours: Pair[], theirs: Pair[]): boolean {
  const [functions, methods, all] = [tally(ours, "function"), tally(ours, "method"), tally(ours, "function", "method")];
  if (!corpus.startsWith("npm:"))
    return all.precision >= 97 && all.recall >= tally(theirs, "function", "method").recall;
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
    const client =
      corpus
        .replace(/^clang:/, "")
        .replace(/^maven:/, "mvn:")
        .split(":")[0] ?? "";
    if (!findProgram(client)) {
      console.log(`skipped ${corpus}: ${client} is not on PATH`);
      continue;
    }
    const { root, truth } = await withTruth(corpus);
    const [ours, theirs] = [judge(product().graph(root), truth), judge(codegraph().graph(root), truth)];
    results.push(holds(corpus, ours, theirs));
    console.log(`${results.at(-1) ? "ok  " : "MISS"} ${corpus}, precision/recall in %`);
    console.log(`     product   ${describe(ours)}\n     CodeGraph ${describe(theirs)}`);
    const faults = ours.filter(({ kind, outcome }) => kind !== "other" && !/^(right|possible in vain)$/.test(outcome));
    if (verbose) for (const { outcome, example } of faults) console.log(`       ${outcome}: ${example}`);
  }
  const held = results.filter(Boolean).length;
  return { ok: held > 0 && held === results.length, summary: `${held} of ${results.length} corpora meet the targets` };
});
