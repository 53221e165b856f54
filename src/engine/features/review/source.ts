/** One version of a changed file, as its parser reads it. */
import { conflictLine } from "../../base/conflicts.ts";
import { LineMap } from "../../base/line-map.ts";
import { spanAt } from "../../base/spans.ts";
import { type ReadSyntax, readSyntax } from "../../index/parse/parse-one.ts";
import { fileNode } from "../../index/project-files.ts";
import type { Descriptor } from "../../languages/api/descriptor.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Problem } from "../../model/graph.ts";
import type { CallSyntax } from "../../model/syntax.ts";
import { canonicalTokens, unbalancedBracket } from "../../syntax/tokens.ts";
import { type Declaration, declarationsIn } from "./declarations.ts";
import { checksOf } from "./uses.ts";

export interface Source {
  text: string;
  /** Nothing for a file that no parser reads. */
  language?: Descriptor;
  /** It has a language, and its parser refused it. */
  isUnread?: boolean;
  /** The file's own node and its symbols. None for a file that holds no code. */
  declarations: Declaration[];
  calls: WrittenCall[];
  /** The imports that bring in names without listing them. */
  wildcards: string[];
  importedNames: ReadonlySet<string>;
  /** The first thing that its parser could not read. It is `certain` if the language would reject it too. */
  fault?: Problem & { certain: boolean; count: number };
  /** Its brackets pair, or it was not parsed. */
  isBalanced: boolean;
}

export interface WrittenCall extends CallSyntax {
  /** The same for the same name and arguments, however they are laid out. */
  code: string;
}

export const writtenCall = (text: string, { tokens }: ReadSyntax, call: CallSyntax): WrittenCall => ({
  ...call,
  code: canonicalTokens(text, tokens, { start: call.at, end: call.end }).join("\0"),
});

/** `earlier` tells whether brackets that do not pair are this version's doing. */
export async function sourceOf(path: string, text: string, earlier?: Source): Promise<Source> {
  const language = languageOf(path, text);
  const read = language && (await readSyntax(path, text));
  const plain = {
    text,
    language,
    declarations: [],
    calls: [],
    wildcards: [],
    importedNames: new Set<string>(),
    isBalanced: true,
  };
  if (!read) return { ...plain, isUnread: language !== undefined };
  const lone = unbalancedBracket(text, read.tokens);
  const mayBeLone = (await checksOf(path, text)).hasLoneBrackets || earlier?.isBalanced === false;
  const fault = faultIn(text, read, language.tier === "resolved" && !mayBeLone ? lone?.start : undefined);
  if (language.tier === "data") return { ...plain, fault };
  return {
    ...plain,
    declarations: declarationsIn(fileNode({ path }), text, read),
    calls: read.calls.map((call) => writtenCall(text, read, call)),
    wildcards: read.imports.flatMap(({ from, names }) => (names.every(({ local }) => local === "*") ? from : [])),
    importedNames: new Set(read.imports.flatMap(({ names }) => names.map(({ local }) => local))),
    fault,
    isBalanced: !lone,
  };
}

function faultIn(text: string, read: ReadSyntax, loneBracket: number | undefined): Source["fault"] {
  const [error] = read.syntaxErrors;
  const count = read.syntaxErrors.length;
  const line = conflictLine(text);
  const marker = line > 0 ? (new LineMap(text).startOf(line) as number) : -1;
  const isQuoted = spanAt(read.strings, marker) ?? spanAt(read.comments, marker);
  if (line > 0 && (count > 0 || read.calls.length + read.imports.length > 0) && !isQuoted)
    return { line, message: "the markers of a merge conflict remain", certain: true, count };
  if (!error || read.errorsAreExact) return error && { ...error, certain: true, count };
  if (loneBracket === undefined) return { ...error, certain: false, count };
  const message = `the brackets do not pair at \`${text[loneBracket]}\``;
  return { line: new LineMap(text).lineAt(loneBracket), message, certain: true, count };
}
