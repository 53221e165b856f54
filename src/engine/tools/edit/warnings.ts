/** Parses the result of an edit, to warn of what it breaks. */
import { ABSENT, contentsOf } from "../../features/edit/change.ts";
import { parseOne, readSyntax } from "../../index/parse/parse-one.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Plan } from "./answers.ts";

/** What an edit breaks. It is no cause for refusal, since one step of a larger change may well break something. */
export async function warningsFor(root: string, { changes, keeps }: Plan): Promise<string[]> {
  const warnings: string[] = [];
  for (const change of changes) {
    if (change.after === ABSENT) continue;
    const { after } = contentsOf(root, change);
    const { before } = contentsOf(root, changes.find(({ path }) => path === change.twin) ?? change);
    const result = await parseOne(change.path, Buffer.from(after));
    if (!result) continue;
    if ("failure" in result) {
      warnings.push(`${change.path} is unchecked, as it ${result.failure}`);
      continue;
    }
    const errors = result.summary.syntaxErrors;
    const [first] = errors;
    if (first && errors.length > (await syntaxErrorCount(change.path, before))) {
      warnings.push(`${change.path}:${first.line} does not parse: ${first.message}`);
    } else if (keeps) {
      warnings.push(...lossesOf(keeps, result.symbols), ...(await lostParts(keeps, before, after)));
    }
  }
  return warnings.map((warning) => `Warning: after this edit, ${warning}`);
}

function lossesOf(kept: CodeSymbol, symbols: CodeSymbol[]): string[] {
  const { id, name, exported, startLine } = kept;
  // New parameters give an overload a new id.
  const isInItsPlace = (symbol: CodeSymbol) =>
    symbol.endLine >= startLine && qualifiedName(symbol) === qualifiedName(kept);
  const successor = symbols.find((symbol) => symbol.id === id) ?? symbols.find(isInItsPlace);
  if (!successor) return [`${name} is no longer declared, and its uses are not updated.`];
  return exported && !successor.exported ? [`${name} is no longer exported. new_source must hold its modifiers.`] : [];
}

/** A getter with its setter, or a function with its overloads, is one symbol, and is replaced whole. */
async function lostParts({ id, file, name }: CodeSymbol, before: string, after: string): Promise<string[]> {
  async function partsIn(text: string): Promise<number> {
    const read = await readSyntax(file, text);
    return read?.headers[read.declared.findIndex((symbol) => symbol.id === id)]?.length ?? 0;
  }
  const had = await partsIn(before);
  const has = had > 1 ? await partsIn(after) : had;
  return has > 0 && has < had
    ? [`${name} keeps ${has} of its ${had} declarations. new_source must hold every accessor and overload.`]
    : [];
}

async function syntaxErrorCount(path: string, text: string): Promise<number> {
  const outline = await parseOne(path, Buffer.from(text));
  return outline && "summary" in outline ? outline.summary.syntaxErrors.length : 0;
}
