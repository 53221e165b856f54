/** Turns what the walk collected into what is stored. */

import type { CodeSymbol } from "../../../model/graph.ts";
import { Packer } from "../../../resolve/packed.ts";
import type { Parsed } from "../../../syntax/oxc/parse.ts";
import type { Extraction } from "../../api/language.ts";
import { type Facts, PROVIDES, USE_RELATIONS, type UseRelation } from "../facts.ts";
import { reachableFrom } from "../fields.ts";
import { packTerms, type Use } from "../packing.ts";
import { recordOfTrees } from "../syntax/record.ts";
import { EXTERNAL, type Named, NOTHING, type Ref, type Term, UNKNOWN } from "../terms.ts";
import { isInOwnVariable, storedTerms } from "./stores.ts";
import type { Writer } from "./writer.ts";

export function finishFile(file: Writer, errors: Parsed["errors"], isModule: boolean): Extraction<Facts> {
  const { list, gaps, assigned } = file;
  markExported([...file.exports, assigned ?? UNKNOWN], file);
  const located = (problems: Parsed["errors"]) =>
    problems.map(({ offset, message }) => ({ line: list.lines.lineAt(offset), message }));
  const isWhole = errors.length === 0 && gaps.length === 0;
  const stored = storedTerms(file);
  return {
    symbols: list.symbols,
    facts: factsOf(file, stored, isModule && isWhole && !file.isCommonJs && assigned === undefined),
    ...recordOfTrees(file.text, list, file.trees, !file.isJavaScript && file.component === undefined),
    provides: keysOf(
      file,
      isModule && !file.isJavaScript ? stored.filter((ref) => !isInOwnVariable(file, ref)) : stored,
    ),
    errorsAreExact: true,
    syntaxErrors: located(errors),
    gaps: located(gaps),
  };
}

function factsOf(file: Writer, stores: Ref[], listsAllExports: boolean): Facts {
  const { terms, declarations, imports, wildcards, assigned, augmentations } = file;
  const exports = file.add({ kind: "namespace", name: "<exports>", members: file.exports });
  const globals = file.add({ kind: "namespace", name: "<globals>", members: file.globals });
  const stored = file.add({ kind: "namespace", name: "<stored>", members: stores });
  const packer = new Packer();
  const roots = [EXTERNAL, NOTHING, exports, globals, stored, assigned ?? UNKNOWN, ...augmentations, ...declarations];
  const uses = groupUses(file, roots, packer);
  // Most values are never asked for their types. A rename asks about every name, so it keeps them all.
  const needed = file.occurrences ? undefined : reachableFrom(roots, terms.length, (ref) => terms[ref] as Term);
  return {
    terms: packTerms(packer, terms, needed),
    termCount: terms.length,
    strings: packer.strings,
    declarations,
    uses,
    imports,
    exports,
    wildcards,
    assigned,
    globals,
    stored,
    augmentations,
    listsAllExports,
    isJavaScript: file.isJavaScript,
    aliases: file.aliases.length > 0 ? file.aliases : undefined,
  };
}

function keysOf(file: Writer, stores: Ref[]): string[] {
  const namesOf = (members: Ref[]) => members.map((ref) => (file.terms[ref] as Named).name);
  const added = file.augmentations.flatMap((ref) => file.get(ref, "namespace")?.members ?? []);
  return [
    // `export *` passes no default on.
    ...namesOf(file.exports)
      .filter((name) => name !== "default")
      .map(PROVIDES.export),
    ...namesOf(file.globals).map(PROVIDES.global),
    ...namesOf(added).map(PROVIDES.augmentation),
    ...new Set(namesOf(stores).map(PROVIDES.stored)),
    ...(file.aliases.length > 0 ? [PROVIDES.aliases] : []),
  ];
}

/** One entry per name, source and relation, without the uses that cannot lead to a symbol. Adds the names to `roots`. */
function groupUses(file: Writer, roots: Ref[], packer: Packer): Facts["uses"] {
  const sources = new Map(file.list.symbols.map((symbol, index) => [symbol, index]));
  const groups: Record<UseRelation, Use[]> = { calls: [], inherits: [], overrides: [], references: [] };
  // A symbol's uses mostly follow each other. The index merges the entries that this leaves apart.
  const latest: { use: Use; relation: UseRelation }[] = new Array(file.terms.length);
  let [owner, source]: [CodeSymbol | undefined, number] = [undefined, -1];
  for (const use of file.uses) {
    const { relation, name, offset } = use;
    if (use.owner !== owner) {
      owner = use.owner;
      source = (owner && sources.get(owner)) ?? -1;
    }
    const known = latest[name];
    if (known?.use[1] === source && known.relation === relation) known.use.push(offset);
    else if (known || mayNameSymbol(name, file)) {
      latest[name] = { use: [name, source, offset], relation };
      groups[relation].push(latest[name].use);
      if (!known) roots.push(name);
    }
  }
  const packed = USE_RELATIONS.map((relation) => [relation, packer.pack(groups[relation])]);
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
