/** Turns what the walk collected into what is stored. */

import type { Extraction } from "../../language.ts";
import { type Facts, PROVIDES, USE_RELATIONS } from "../facts.ts";
import { reachableFrom } from "../fields.ts";
import { packTerms, packUses, type Use } from "../packing.ts";
import { EXTERNAL, type Named, NOTHING, type Ref, type Term, UNKNOWN } from "../terms.ts";
import type { Parsed } from "./parse.ts";
import type { Writer } from "./writer.ts";

export function finishFile(file: Writer, errors: Parsed["errors"], isModule: boolean): Extraction<Facts> {
  const { list, gaps, assigned } = file;
  markExported([...file.exports, assigned ?? UNKNOWN], file);
  const located = (problems: Parsed["errors"]) =>
    problems.map(({ offset, message }) => ({ line: list.lines.lineAt(offset), message }));
  const isWhole = errors.length === 0 && gaps.length === 0;
  return {
    symbols: list.symbols,
    facts: factsOf(file, isModule && isWhole && !file.isCommonJs && assigned === undefined),
    provides: keysOf(file),
    syntaxErrors: located(errors),
    gaps: located(gaps),
  };
}

function factsOf(file: Writer, listsAllExports: boolean): Facts {
  const { terms, declarations, imports, wildcards, assigned, augmentations } = file;
  const exports = file.add({ kind: "namespace", name: "<exports>", members: file.exports });
  const globals = file.add({ kind: "namespace", name: "<globals>", members: file.globals });
  const roots = [EXTERNAL, NOTHING, exports, globals, assigned ?? UNKNOWN, ...augmentations, ...declarations];
  const uses = groupUses(file, roots);
  // Most values are never asked for their types. A rename asks about every name, so it keeps them all.
  const needed = file.occurrences ? undefined : reachableFrom(roots, terms.length, (ref) => terms[ref] as Term);
  const packed = packTerms(terms, needed);
  return {
    terms: packed,
    declarations,
    uses,
    imports,
    exports,
    wildcards,
    assigned,
    globals,
    augmentations,
    listsAllExports,
    isJavaScript: file.isJavaScript,
    aliases: file.aliases.length > 0 ? file.aliases : undefined,
  };
}

function keysOf(file: Writer): string[] {
  const namesOf = (members: Ref[]) => members.map((ref) => (file.terms[ref] as Named).name);
  const added = file.augmentations.flatMap((ref) => file.get(ref, "namespace")?.members ?? []);
  return [
    // `export *` passes no default on.
    ...namesOf(file.exports)
      .filter((name) => name !== "default")
      .map(PROVIDES.export),
    ...namesOf(file.globals).map(PROVIDES.global),
    ...namesOf(added).map(PROVIDES.augmentation),
    ...(file.aliases.length > 0 ? [PROVIDES.aliases] : []),
  ];
}

/** One entry per name, source and relation, without the uses that cannot lead to a symbol. Adds the names to `roots`. */
function groupUses(file: Writer, roots: Ref[]): Facts["uses"] {
  const { symbols } = file.list;
  const sources = new Map(symbols.map((symbol, index) => [symbol, index]));
  const groups = Object.fromEntries(USE_RELATIONS.map((relation) => [relation, new Map<number, Use>()]));
  for (const { relation, name, owner, offset } of file.uses) {
    if (!mayNameSymbol(name, file)) continue;
    const source = (owner && sources.get(owner)) ?? -1;
    const key = name * (symbols.length + 1) + source;
    const group = groups[relation] as Map<number, Use>;
    if (group.get(key)?.offsets.push(offset)) continue;
    group.set(key, { name, source, offsets: [offset] });
    roots.push(name);
  }
  const packed = Object.entries(groups).map(([relation, group]) => [relation, packUses(group.values())]);
  return Object.fromEntries(packed);
}

function mayNameSymbol(ref: Ref, file: Writer): boolean {
  const term = file.terms[ref];
  switch (term?.kind) {
    case "binding":
      return term.declarations.some((declaration) => mayNameSymbol(declaration, file));
    case "forward":
      return !file.get(term.target, "module");
    case "value":
      return file.symbolOf(ref) !== undefined;
    case "typeParameter":
    case "unknown":
      return false;
    default:
      return true;
  }
}

/** Marks the symbols that are exported apart from their declarations, as by `export { a }`. */
function markExported(refs: Ref[], file: Writer): void {
  const pending = new Set(refs);
  for (const ref of pending) {
    const term = file.terms[ref];
    const symbol = file.symbolOf(ref);
    if (symbol) symbol.exported = true;
    if (term?.kind === "forward" || term?.kind === "copy") pending.add(term.target);
    else if (term?.kind === "binding") for (const each of term.declarations) pending.add(each);
    else if (term?.kind === "shape") for (const each of term.members) pending.add(each);
  }
}
