/** The cold index of a real project in each of four languages, beside CodeGraph's.   tsx bench/languages.ts [client:package]... */
import { codegraph, product } from "./lib/engines.ts";
import { measureCommands } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { checkOutSpec } from "./lib/sources.ts";

const CORPORA = [
  "pip:django==5.1.4",
  "go:github.com/prometheus/prometheus@v0.45.0",
  "maven:com.google.guava:guava:33.0.0-jre",
  "cargo:tokio@1.38.0",
];
/** How many times faster than the rival. */
const TARGET = 2;

await script("languages", async ({ args }) => {
  const ratios: number[] = [];
  for (const spec of args.length > 0 ? args : CORPORA) {
    const ours = await measureCommands(product(), checkOutSpec(spec), [["sync"]]);
    const theirs = await measureCommands(codegraph(), checkOutSpec(spec), [["init", "--yes"]]);
    const cost = ({ milliseconds, megabytes }: typeof ours) =>
      `${oneDecimal(milliseconds / 1000)} s, ${Math.round(megabytes)} MB`;
    const ratio = theirs.milliseconds / ours.milliseconds;
    console.log(`${spec}: ${cost(ours)}; CodeGraph ${cost(theirs)}; ${oneDecimal(ratio)}x`);
    ratios.push(ratio);
  }
  const worst = Math.min(...ratios);
  return { ok: worst >= TARGET, summary: `at worst ${oneDecimal(worst)}x (>=${TARGET})` };
});
