import {
  type Comment,
  type Node,
  type OxcError,
  type ParserOptions,
  type Program,
  parseSync,
  rawTransferSupported,
} from "oxc-parser";
import { blank, type Span } from "../../base/spans.ts";

export interface Parsed {
  body: Program["body"];
  errors: { offset: number; message: string }[];
  /** Why the file was not read at all, though it may be valid. */
  gap?: string;
  comments: Comment[];
}

/** The native parser overflows its stack, and ends the process, some thousands of brackets deep. */
const MAX_NESTING = 500;
const MAX_REPAIRS = 4;
const MAX_FRAGMENTS = 2000;

/** The same few types are written in doc comments over and over. */
const fragments = new Map<string, { statement?: Node; comments: Comment[] }>();

const DEPTH_CHANGE = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});
const STRINGS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[\s\S]*?\*\//g;
const STATEMENT_START = /^(?=[\p{L}_$@])/gmu;

/** Parses as much as it can: a top-level statement with a fatal error is left out, and the others are kept. */
export function parse(path: string, text: string): Parsed {
  if (isTooDeep(text) && isTooDeep(text.replace(STRINGS_AND_COMMENTS, ""))) {
    return { body: [], errors: [], comments: [], gap: `Brackets are nested more than ${MAX_NESTING} deep.` };
  }
  let result = parseOnce(path, text);
  const errors = result.errors.map((error) => ({ offset: offsetOf(error), message: error.message }));
  let repaired = text;
  for (let tries = 0; tries < MAX_REPAIRS && result.errors.length > 0 && result.program.body.length === 0; tries++) {
    repaired = blankStatementAt(repaired, offsetOf(result.errors.at(-1)));
    result = parseOnce(path, repaired);
  }
  return { body: result.program.body, errors, comments: result.comments };
}

/** Parses `text` as if it began at `offset`. */
export function parseAt(path: string, text: string, offset: number): Parsed {
  const { body, errors, comments, gap } = parse(path, text);
  const shifted = errors.map((error) => ({ ...error, offset: error.offset + offset }));
  return {
    body: moved(body, offset) as Parsed["body"],
    errors: shifted,
    comments: moved(comments, offset) as Comment[],
    gap,
  };
}

/** The one statement in `text`, as if it began at `offset`. Its comments are added to `found`. */
export function parseFragment(text: string, offset: number, dialect = "ts", found: Span[] = []): Node | undefined {
  const key = `${dialect} ${text}`;
  if (!fragments.has(key)) {
    if (fragments.size >= MAX_FRAGMENTS) fragments.clear();
    const { program, errors, comments } = parseOnce(`fragment.${dialect}`, isTooDeep(text) ? "" : text);
    const statement = errors.length === 0 && program.body.length === 1 ? program.body[0] : undefined;
    fragments.set(key, { statement, comments });
  }
  const { statement, comments = [] } = fragments.get(key) ?? {};
  found.push(...(moved(comments, offset) as Comment[]));
  return moved(statement, offset) as Node | undefined;
}

function moved(value: unknown, distance: number): unknown {
  if (Array.isArray(value)) return value.map((item) => moved(item, distance));
  if (typeof value !== "object" || value === null || !("start" in value)) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    copy[key] = key === "start" || key === "end" ? Number(copy[key]) + distance : moved(copy[key], distance);
  }
  return copy;
}

function parseOnce(spelledPath: string, text: string) {
  const path = spelledPath.toLowerCase();
  const options: ParserOptions = { preserveParens: false, rawTransfer: rawTransferSupported() };
  // Bundlers accept JSX in any JavaScript file, and Node accepts `return` at the top of a CommonJS one.
  if (/\.[cm]?js$/.test(path)) options.lang = "jsx";
  const result = parseSync(path, text, options);
  if (result.errors.length === 0 || !path.endsWith(".js")) return result;
  const asCommonJs = parseSync(path, text, { ...options, sourceType: "commonjs" });
  return asCommonJs.errors.length === 0 ? asCommonJs : result;
}

const offsetOf = (error: OxcError | undefined): number => error?.labels[0]?.start ?? 0;

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (let index = 0; index < text.length && depth <= MAX_NESTING; index++) {
    const code = text.charCodeAt(index);
    if (code < DEPTH_CHANGE.length) depth = Math.max(0, depth + (DEPTH_CHANGE[code] as number));
  }
  return depth > MAX_NESTING;
}

/** Top-level statements are taken to begin at the left margin. Offsets and lines stay as they were. */
function blankStatementAt(text: string, offset: number): string {
  const starts = Array.from(text.matchAll(STATEMENT_START), ({ index }) => index);
  const start = starts.findLast((index) => index < offset) ?? 0;
  const end = starts.find((index) => index > start && index >= offset) ?? text.length;
  return text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
}
