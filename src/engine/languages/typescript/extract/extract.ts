import type { Node } from "oxc-parser";
import type { Extraction } from "../../language.ts";
import type { Facts } from "../facts.ts";
import { isDeclarationFile } from "../file-kinds.ts";
import type { Ref } from "../terms.ts";
import { readExpression } from "./expressions.ts";
import { factsOf, keysOf } from "./finish.ts";
import { readModuleBody } from "./modules.ts";
import { type Parsed, parse } from "./parse.ts";
import type { Readers } from "./place.ts";
import { Scope } from "./scope.ts";
import { readBody } from "./statements.ts";
import { readType } from "./types.ts";
import { type Occurrence, Writer } from "./writer.ts";

const READERS: Readers = { expression: readExpression, type: readType, body: readBody, module: readModuleBody };

/** With `occurrences`, that list is filled with every place where a name is written. */
export function extract(path: string, text: string, occurrences?: Occurrence[]): Extraction<Facts> {
  try {
    return read(path, text, parse(path, text), occurrences);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    occurrences?.splice(0);
    return read(path, text, { body: [], errors: [], gap: "The code is nested too deeply to read." });
  }
}

function read(
  path: string,
  text: string,
  { body, errors, gap, comments }: Parsed,
  occurrences?: Occurrence[],
): Extraction<Facts> {
  const file = new Writer(path, text, READERS, comments);
  file.occurrences = occurrences;
  const scope = new Scope(file);
  const isModule = body.some(isModuleSyntax) || /\.m[jt]s$/.test(path);
  const isWhole = errors.length === 0 && gap === undefined;
  readModuleBody(body, { file, scope, isTopLevel: true, isAmbient: isDeclarationFile(path) }, file.exports);
  const isScript = !isModule && !file.isCommonJs && file.imports.length === 0 && isWhole;
  if (isScript) for (const { ref } of scope.bindings.values()) file.globals.push(ref);
  markExported([...file.exports, ...(file.assigned === undefined ? [] : [file.assigned])], file);
  return {
    symbols: file.list.symbols,
    facts: factsOf(file, isModule && !file.isCommonJs && file.assigned === undefined && isWhole),
    provides: keysOf(file),
    syntaxErrors: errors.map(({ offset, message }) => ({ line: file.list.lines.lineAt(offset), message })),
    gaps: gap === undefined ? [] : [{ line: 1, message: gap }],
  };
}

const isModuleSyntax = ({ type }: Node): boolean => /^(Import|Export|TSExportAssignment)/.test(type);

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
