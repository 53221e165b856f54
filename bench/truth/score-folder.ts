/**
 * Call edges in a folder of sources against the language's own compiler or language server, beside CodeGraph.
 *
 *   tsx bench/truth/score-folder.ts [-v] <csharp | dart | elixir | lua | php | swift> <folder>
 *
 * The folder is copied first. The oracle must be on the PATH: `dotnet`, `dart`, `elixir`, `lua-language-server`,
 * `intelephense` or `sourcekit-lsp`. docs/benchmarks.md has the sources that were scored.
 */
import { cpSync } from "node:fs";
import { commitAll, scratch } from "../lib/corpus.ts";
import { codegraph, product } from "../lib/engines.ts";
import { oneDecimal, script } from "../lib/script.ts";
import { ORACLES } from "./oracles.ts";
import { judge, tally } from "./score.ts";

const LEAST_PRECISION = 98;

await script("oracle", async ({ verbose, args: [language = "", folder] }) => {
  const oracle = ORACLES[language];
  if (!oracle || !folder) throw new Error(`Give one of ${Object.keys(ORACLES).join(", ")}, and then a folder.`);
  const root = scratch("corpus");
  cpSync(folder, root, { recursive: true });
  commitAll(root);
  const truth = await oracle(root);
  const pairs = judge(product().graph(root), truth);
  const [ours, theirs] = [pairs, judge(codegraph().graph(root), truth)].map((all) => tally(all, "function", "method"));
  const describe = ({ precision, recall, withPossible } = tally([])) =>
    `${oneDecimal(precision)}/${oneDecimal(recall)}, with possible ${oneDecimal(withPossible)}`;
  for (const { outcome, example } of verbose ? pairs : []) {
    if (outcome !== "right" && outcome !== "possible in vain") console.log(`${outcome}: ${example}`);
  }
  const ok = !!ours && !!theirs && ours.precision >= LEAST_PRECISION && ours.recall >= theirs.recall;
  return {
    ok,
    summary: `${ours?.total} pairs, precision/recall in %: ${describe(ours)}; CodeGraph ${describe(theirs)}`,
  };
});
