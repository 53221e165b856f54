import type { Node } from "oxc-parser";
import type { Extraction } from "../../language.ts";
import type { Facts, Ref, Use, UseRelation } from "../facts.ts";
import { isDeclarationFile } from "../file-kinds.ts";
import { readModuleBody } from "./modules.ts";
import { type Parsed, parse } from "./parse.ts";
import { Scope } from "./scope.ts";
import { type Occurrence, Writer } from "./writer.ts";

/** With `occurrences`, that list is filled with every place where a name is written. */
export function extract(path: string, text: string, occurrences?: Occurrence[]): Extraction<Facts> {
  try {
    return read(path, text, parse(path, text), occurrences);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    occurrences?.splice(0);
    return read(path, text, { body: [], errors: [{ offset: 0, message: "The code is nested too deeply to read." }] });
  }
}

function read(
  path: string,
  text: string,
  { body, errors, comments }: Parsed,
  occurrences?: Occurrence[],
): Extraction<Facts> {
  const file = new Writer(path, text, comments);
  file.occurrences = occurrences;
  const scope = new Scope(file);
  const isModule = body.some(isModuleSyntax) || /\.m[jt]s$/.test(path);
  readModuleBody(body, { file, scope, isTopLevel: true, isAmbient: isDeclarationFile(path) }, file.exports);
  const isScript = !isModule && !file.isCommonJs && file.imports.length === 0 && errors.length === 0;
  if (isScript) for (const { ref } of scope.bindings.values()) file.globals.push(ref);
  markExported([...file.exports, ...(file.assigned === undefined ? [] : [file.assigned])], file);

  const facts: Facts = {
    terms: file.terms,
    declarations: file.declarations,
    uses: groupUses(file),
    imports: file.imports,
    exports: file.add(["namespace", "", file.exports]),
    wildcards: file.wildcards,
    assigned: file.assigned,
    globals: file.add(["namespace", "", file.globals]),
    augmentations: file.augmentations,
    listsAllExports: isModule && !file.isCommonJs && file.assigned === undefined && errors.length === 0,
  };
  const syntaxErrors = errors.map(({ offset, message }) => ({ line: file.list.lines.lineAt(offset), message }));
  return { symbols: file.list.symbols, facts, syntaxErrors };
}

const isModuleSyntax = ({ type }: Node): boolean => /^(Import|Export|TSExportAssignment)/.test(type);

/** Marks the symbols that are exported apart from their declarations, as by `export { a }`. */
function markExported(refs: Ref[], file: Writer): void {
  const pending = new Set(refs);
  for (const ref of pending) {
    const term = file.terms[ref];
    const symbol = file.symbolOf(ref);
    if (symbol) symbol.exported = true;
    if (term?.[0] === "forward" || term?.[0] === "copy") pending.add(term[2]);
    else if (term?.[0] === "binding") for (const each of term[2]) pending.add(each);
    else if (term?.[0] === "shape") for (const each of term[1]) pending.add(each);
  }
}

/** One entry per name, source and relation, without the uses that cannot lead to a symbol. */
function groupUses(file: Writer): Facts["uses"] {
  const { symbols, lines } = file.list;
  const sources = new Map(symbols.map((symbol, index) => [symbol, index]));
  const groups: Record<UseRelation, Map<number, Use>> = {
    calls: new Map(),
    references: new Map(),
    inherits: new Map(),
    overrides: new Map(),
  };
  for (const { relation, name, owner, offset } of file.uses) {
    if (!mayNameSymbol(name, file)) continue;
    const source = (owner && sources.get(owner)) ?? -1;
    const key = name * (symbols.length + 1) + source;
    const line = lines.lineAt(offset);
    const use = groups[relation].get(key);
    if (!use) groups[relation].set(key, [name, source, line]);
    else if (use.at(-1) !== line) use.push(line);
  }
  const list = (relation: UseRelation) => [...groups[relation].values()];
  return {
    calls: list("calls"),
    references: list("references"),
    inherits: list("inherits"),
    overrides: list("overrides"),
  };
}

function mayNameSymbol(ref: Ref, file: Writer): boolean {
  const term = file.terms[ref];
  switch (term?.[0]) {
    case "binding":
      return term[2].some((declaration) => mayNameSymbol(declaration, file));
    case "forward":
      return !file.get(term[2], "module");
    case "value":
      return file.symbolOf(ref) !== undefined;
    case "typeParameter":
    case "unknown":
      return false;
    default:
      return true;
  }
}
