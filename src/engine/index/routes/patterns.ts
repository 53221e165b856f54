/** Reads a route's path, in its framework's spelling, into the segments that a URL must have. */
import type { ParameterStyle } from "../../frameworks/api/routing.ts";

/** In a segment, these stand for a parameter, one of digits, the rest of the URL, and what could not be read. */
export const PARAMETER = "\u0001";
export const NUMBER = "\u0002";
export const REST = "\u0003";
export const UNREAD = "\u0004";
/** Around an optional part. */
const OPEN = "\u0005";
const CLOSE = "\u0006";
const MAX_FORMS = 64;

type Rewrite = [RegExp, string | ((text: string) => string)];

const optional = (text: string) => OPEN + text + CLOSE;
const DIGITS = /(\\d|\[0-9\])(\+|\{[\d,]+\})\$?[)}]|<int:|:(int|long)\b/;
const TAKES_SLASHES = /[(>:]\.[*+]|<path:|:path\}|\.\.\.|^\{\*/;

const parameter = (text: string) => (TAKES_SLASHES.test(text) ? REST : DIGITS.test(text) ? NUMBER : PARAMETER);

const COLON: Rewrite[] = [
  [/\/:\w+(\([^)]*\)|<[^>]*>)?\?/g, optional(`/${PARAMETER}`)],
  [/\/[\w-]+\?/g, (text) => optional(text.slice(0, -1))],
  [/:\w+[*+]|\(\.\*\)|\*\w*|(?<=\/)\+$/g, REST],
  [/:\w+(\([^)]*\)|\{(?![/.])([^{}]|\{[^}]*\})*\}|<[^>]*>)?/g, parameter],
  [/\{/g, OPEN],
  [/\}/g, CLOSE],
];

const BRACES: Rewrite[] = [
  [/\{\$\}/g, ""],
  [/\/\{[^{}/]*\?\}/g, optional(`/${PARAMETER}`)],
  // After fixed text, an optional parameter is an ending, as in `feed{format?}`.
  [/\{\w+\?\}/g, optional(`.${PARAMETER}`)],
  // `{name=memos/*}` of proto, whose `*` is one segment.
  [
    /\{[\w.]+=[^{}]*\*[^{}]*\}/g,
    (text) =>
      text
        .slice(text.indexOf("=") + 1, -1)
        .replaceAll("**", REST)
        .replaceAll("*", PARAMETER),
  ],
  [/\{([^{}]|\{[^}]*\})*\}/g, parameter],
  [/\*+\w*|:\w+(?<=\/:\w+)/g, (text) => (text.startsWith("*") ? REST : PARAMETER)],
];

/** In turn. */
const REWRITES: Record<ParameterStyle, Rewrite[]> = {
  colon: COLON,
  rails: [
    [/(?<!:format\)?|^\/)$/g, "(.:format)"],
    [/\*\w+/g, REST],
    [/:\w+/g, PARAMETER],
    [/\(/g, OPEN],
    [/\)/g, CLOSE],
  ],
  braces: BRACES,
  subtrees: [[/\/$/g, `/${REST}`], ...BRACES],
  brackets: [
    [/\[\[?\.\.\.[^\]]*\]\]?/g, REST],
    [/\/\[\[[^\]]*\]\]/g, optional(`/${PARAMETER}`)],
    [/\[[^\]]*\]/g, PARAMETER],
  ],
  angles: [
    [/\(\?P<\w+>([^()]|\([^()]*\))*\)|(?<!\?P)<[^>]*>|\((?!\?)[^()]*\)/g, parameter],
    [/\(\?:[^()]*\)\?/g, (text) => optional(text.slice("(?:".length, -")?".length))],
    [/\(\?:[^()]*\)|(\[[^\]]*\]|\\[dw])[*+]/g, PARAMETER],
    [/(?<!\\)\.[*+]/g, REST],
    [/\\|\?|\$$/g, ""],
  ],
};

const INNERMOST_OPTION = new RegExp(`${OPEN}([^${OPEN}${CLOSE}]*)${CLOSE}`);

/** The path's segments, once for each choice of its optional parts. */
export function formsOf(path: string, style: ParameterStyle): string[][] {
  let marked = path.replace(/«[^»]*»/g, UNREAD);
  for (const [pattern, change] of REWRITES[style])
    marked = marked.replace(pattern, (text) => (typeof change === "string" ? change : change(text)));
  const forms = new Set([marked]);
  const plain: string[][] = [];
  for (const form of forms) {
    if (!INNERMOST_OPTION.test(form)) plain.push(form.split("/").filter(Boolean));
    else if (forms.size < MAX_FORMS)
      forms.add(form.replace(INNERMOST_OPTION, "")).add(form.replace(INNERMOST_OPTION, "$1"));
  }
  return plain;
}
