import type { Comment, Node } from "oxc-parser";
import { parse } from "../../../syntax/oxc/parse.ts";
import type { Extraction } from "../../api/language.ts";
import type { Facts } from "../facts.ts";
import { isDeclarationFile, isJavaScriptFile, withEnding } from "../file-kinds.ts";
import { aliasesIn } from "./aliases.ts";
import { readExpression } from "./expressions.ts";
import { finishFile } from "./finish.ts";
import { readModuleBody } from "./modules.ts";
import { placeAtTop, type Readers } from "./place.ts";
import { Scope } from "./scope.ts";
import { readBody } from "./statements.ts";
import { readType } from "./types.ts";
import { type Occurrence, Writer } from "./writer.ts";

const READERS: Readers = { expression: readExpression, type: readType, body: readBody, module: readModuleBody };

export interface Source {
  path: string;
  text: string;
  /** If given, it is filled with every place where a name is written. */
  occurrences?: Occurrence[];
}

export function startFile({ path, text, occurrences }: Source, isJavaScript: boolean, comments?: Comment[]): Writer {
  const file = new Writer(path, text, READERS, isJavaScript, comments);
  file.occurrences = occurrences;
  return file;
}

/** Reads a file of TypeScript or JavaScript. */
export function extractModule(source: Source): Extraction<Facts> {
  const path = withEnding(source.path, source.text);
  const { body, errors, gap, comments } = parse(path, source.text);
  const file = startFile(source, isJavaScriptFile(path), comments);
  Object.assign(file.trees, { body, comments });
  if (gap) file.gaps.push({ offset: 0, message: gap });
  const scope = new Scope(file);
  const isModule = body.some(isModuleSyntax) || /\.m[jt]s$/.test(path);
  readModuleBody(body, placeAtTop(file, scope, isDeclarationFile(path)), file.exports);
  const isScript = !isModule && !file.isCommonJs && file.imports.length === 0 && errors.length === 0;
  if (isScript) for (const { ref } of scope.bindings?.values() ?? []) file.globals.push(ref);
  file.aliases = aliasesIn(path, body);
  return finishFile(file, errors, isModule);
}

const isModuleSyntax = ({ type }: Node): boolean => /^(Import|Export|TSExportAssignment)/.test(type);
