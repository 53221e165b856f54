import { type OxcError, type ParserOptions, type Program, parseSync, rawTransferSupported } from "oxc-parser";

export interface Parsed {
  body: Program["body"];
  errors: { offset: number; message: string }[];
}

/** The native parser overflows its stack, and ends the process, some thousands of brackets deep. */
const MAX_NESTING = 500;
const MAX_REPAIRS = 4;

const DEPTH_CHANGE = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});
const STRINGS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[\s\S]*?\*\//g;
const STATEMENT_START = /^(?=[\p{L}_$@])/gmu;

/** Parses as much as it can: a top-level statement with a fatal error is left out, and the others are kept. */
export function parse(path: string, text: string): Parsed {
  if (isTooDeep(text) && isTooDeep(text.replace(STRINGS_AND_COMMENTS, ""))) {
    return { body: [], errors: [{ offset: 0, message: `Brackets are nested more than ${MAX_NESTING} deep.` }] };
  }
  let { program, errors } = parseOnce(path, text);
  const reported = errors.map((error) => ({ offset: offsetOf(error), message: error.message }));
  let repaired = text;
  for (let tries = 0; tries < MAX_REPAIRS && errors.length > 0 && program.body.length === 0; tries++) {
    repaired = blankStatementAt(repaired, offsetOf(errors.at(-1)));
    ({ program, errors } = parseOnce(path, repaired));
  }
  return { body: program.body, errors: reported };
}

function parseOnce(path: string, text: string) {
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
  return text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, " ") + text.slice(end);
}
