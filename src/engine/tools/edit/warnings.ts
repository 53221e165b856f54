import { contentsOf } from "../../edit/change.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { parseOne } from "../../parse/parse-one.ts";
import type { Plan } from "./answers.ts";

/** What an edit breaks. It is no cause for refusal, since one step of a larger change may well break something. */
export async function warningsFor(root: string, { changes, keeps }: Plan): Promise<string[]> {
  const warnings: string[] = [];
  for (const change of changes) {
    const { before, after } = contentsOf(root, change);
    const result = await parse(change.path, after);
    if (!result) continue;
    const errors = result.summary.syntaxErrors;
    const [first] = errors;
    if (first && errors.length > ((await parse(change.path, before))?.summary.syntaxErrors.length ?? 0)) {
      warnings.push(`${change.path}:${first.line} does not parse: ${first.message}`);
    } else if (keeps) {
      warnings.push(...lossesOf(keeps, result.symbols));
    }
  }
  return warnings.map((warning) => `Warning: after this edit, ${warning}`);
}

function lossesOf({ id, numberedId = id, name, exported }: CodeSymbol, symbols: CodeSymbol[]): string[] {
  const successor =
    symbols.find((symbol) => symbol.id === id) ??
    symbols.find((symbol) => (symbol.numberedId ?? symbol.id) === numberedId);
  if (!successor) return [`${name} is no longer declared, and its uses are not updated.`];
  return exported && !successor.exported ? [`${name} is no longer exported. new_source must hold its modifiers.`] : [];
}

/** Nothing for a file that the index could not parse either. */
async function parse(path: string, text: string) {
  const outline = await parseOne(path, Buffer.from(text));
  return outline && "symbols" in outline ? outline : undefined;
}
