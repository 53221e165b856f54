/**
 * Output in JSON, as one document or one a line. Programs agree on the shape, a tree of files, tests and messages, and
 * differ in the keys. So one walk reads them all, by a table of keys.
 */
import { type ParseError, parse } from "jsonc-parser";
import { wordList } from "../../base/words.ts";
import type { Failure } from "./failure.ts";

/** Each is a dotted path from an object. The first that has a value counts. */
const KEYS = {
  path: wordList(`filePath filename file file_path path Pos.Filename location.file location.path.file location.path
    locations.0.caret.file locations.0.physicalLocation.artifactLocation.uri`),
  line: wordList(`line line_number location.row location.line location.start.line Pos.Line locations.0.caret.line
    locations.0.physicalLocation.region.startLine`),
  lineFromZero: wordList("range.start.line"),
  message: wordList("message message.text Text"),
  code: wordList("ruleId code rule cop_name FromLinter category"),
  severity: wordList("severity level kind Severity"),
  test: wordList("fullName fullTitle full_description nodeid title"),
  outcome: wordList("status outcome"),
  /** What the program would have printed. */
  printed: wordList("rendered failureMessages stack longrepr backtrace"),
};
const NO_FAILURE = /^(passed|pending|skipped|todo|xfailed|expected)$/;
/** ESLint's warning is 1. */
const MILD = /^(1$|warn|note|info|hint|convention|refactor)/i;
const IGNORED = new Set(wordList("suppressedMessages children fix suggestions failureDetails coverageMap"));
const MAX_DEPTH = 24;

type Json = Record<string, unknown>;
type ReadText = (text: string) => Failure[];

/** The failures in the JSON among `lines`, and the lines that are no JSON. */
export function readJson(lines: readonly string[], readText: ReadText): { failures: Failure[]; rest: string[] } {
  const documents: unknown[] = [];
  const rest: string[] = [];
  for (let index = 0; index < lines.length; ) {
    const end = endOfDocument(lines, index);
    const document = end === undefined ? undefined : parsed(lines.slice(index, end).join("\n"));
    if (document) documents.push(document);
    else for (const line of lines.slice(index, end ?? index + 1)) rest.push(line);
    index = end ?? index + 1;
  }
  const failures = documents.flatMap((document) => failuresIn(document, {}, readText, 0));
  return { failures: [...failuresOfEvents(documents, readText), ...failures], rest };
}

/** An indented document ends with the first line that is not indented. */
function endOfDocument(lines: readonly string[], index: number): number | undefined {
  const first = lines[index] as string;
  if (/^\[?\{"/.test(first)) return index + 1;
  if (!/^[[{]\s*$/.test(first)) return undefined;
  let end = index + 1;
  while (/^\s/.test(lines[end] ?? "")) end++;
  return /^[\]}]/.test(lines[end] ?? "") ? end + 1 : end;
}

/** A document that was cut off gives what it holds up to there. */
function parsed(text: string): unknown {
  const errors: ParseError[] = [];
  try {
    const document = parse(text, errors);
    return errors.every(({ offset, length }) => offset + length >= text.trimEnd().length) ? document : undefined;
  } catch {
    // It is nested too deeply to be a report.
    return undefined;
  }
}

/** go test wraps each line of its output in an event, and mixes those of packages and tests that run side by side. */
function failuresOfEvents(documents: unknown[], readText: ReadText): Failure[] {
  const events = (documents as Json[]).filter(({ Action, Output }) => Action && typeof Output === "string");
  return [...Map.groupBy(events, ({ Package, Test }) => `${Package} ${Test}`).values()].flatMap((own) => {
    const folder = own[0]?.Package as string | undefined;
    return readText(own.map(({ Output }) => Output).join("")).map((failure) => ({ ...failure, folder }));
  });
}

function textAt(object: Json, keys: string[]): string | undefined {
  for (const key of keys) {
    const value = key.split(".").reduce<unknown>((inner, step) => (inner as Json | null)?.[step], object);
    const parts = [value].flat();
    const isText = parts.every((part) => typeof part === "string" || typeof part === "number");
    if (isText && parts.join("") !== "") return parts.join("\n");
  }
  return undefined;
}

/** `around` is what the objects around this one said. */
function failuresIn(
  value: unknown,
  around: { path?: string; test?: string },
  readText: ReadText,
  depth: number,
): Failure[] {
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  const field = (name: keyof typeof KEYS) => textAt(value as Json, KEYS[name]);
  if (NO_FAILURE.test(field("outcome") ?? "")) return [];
  const path = field("path") ?? around.path;
  const test = field("test") ?? around.test;
  const message = field("message");
  const printed = field("printed");
  const named = (failures: Failure[]) => failures.map((failure) => ({ ...failure, ...(test && { test }) }));

  const told = printed ? readText(message && !printed.includes(message) ? `${message}\n${printed}` : printed) : [];
  if (told.length > 0) return named(told);
  const line = Number(field("line") ?? Number(field("lineFromZero")) + 1);
  if (message && path && line >= 0) {
    const code = field("code");
    const severity = MILD.test(field("severity") ?? "") ? "warning" : "error";
    return named([{ severity, message: code ? `${code}: ${message}` : message, places: [{ path, line }] }]);
  }
  const inner = Object.entries(value).flatMap(([key, part]) =>
    IGNORED.has(key) ? [] : failuresIn(part, { path: pathIn(key) ?? path, test }, readText, depth + 1),
  );
  // A file of tests that could not be loaded has a message and no tests.
  return inner.length === 0 && message && field("outcome") ? named(readText(message)) : inner;
}

/** PHPStan's files are keys. */
const pathIn = (key: string): string | undefined => (/\.\w+$/.test(key) ? key : undefined);
