/**
 * The digests that facts got while code was cut into tokens without a parser. Such a fact is compared this way until
 * its code is found unchanged, and then gets today's digests. Nothing here may change, or those facts lose their code.
 */
import { digest } from "../../base/digest.ts";
import { languageOf } from "../../languages/registry.ts";

const INDENTED = new Set(["python", "scala", "yaml"]);
const PLAIN_TOKEN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;
const COMMENT_LINES = /^[ \t]*(?:\/\/.*|#(?: .*)?|\/\*(?:[^*]|\*(?!\/))*\*\/[ \t]*)$/gm;
const TOKEN =
  /"""[\s\S]*?"""|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{ID_Continue}$]+|\n[ \t]*(?=\S)|[^\s;]/gu;
/** Either quote means the same around this. One letter may be a character, and the rest may be interpolated. */
const PLAIN_STRING = /^'([^"\\$#{]{2,}|)'$/;
const OPENERS = new Set("([{");
const CLOSERS = new Set(")]}");
const WORD = /^[\p{ID_Continue}$]/u;

const isWord = (token = ""): boolean => WORD.test(token);

/** Where `indentationMatters`, a token marks each step in or out. */
function tokensOf(code: string, indentationMatters = false): string[] {
  const tokens: string[] = [];
  /** For each open bracket, whether a last comma is needed, as it is in the tuple `(a,)`. */
  const commaCounts: boolean[] = [];
  const indents: number[] = [];
  for (const token of code.replace(/\r\n?/g, "\n").replace(COMMENT_LINES, "").match(TOKEN) ?? []) {
    if (token.startsWith("\n")) {
      if (indentationMatters && commaCounts.length === 0) tokens.push(...steps(indents, token.length));
      continue;
    }
    if (tokens.at(-1) === "," && commaCounts.length > 0) {
      if (CLOSERS.has(token) && !commaCounts.at(-1)) tokens.pop();
      commaCounts[commaCounts.length - 1] = false;
    }
    if (OPENERS.has(token))
      commaCounts.push(
        indentationMatters &&
          token === "(" &&
          (!isWord(tokens.at(-1)) || /^(return|in|yield)$/.test(tokens.at(-1) ?? "")),
      );
    if (CLOSERS.has(token)) commaCounts.pop();
    tokens.push(token.replace(PLAIN_STRING, '"$1"'));
  }
  return tokens;
}

function steps(indents: number[], indent: number): string[] {
  const marks: string[] = [];
  for (; indents.length > 1 && indent < (indents.at(-1) as number); indents.pop()) marks.push("<out>");
  if (indent > (indents.at(-1) ?? -1) && indents.push(indent) > 1) marks.push("<in>");
  return marks;
}

export function formerDigest(file: string, text: string, ownName?: string): string {
  const language = languageOf(file);
  const isIndented = INDENTED.has(language?.name ?? "");
  const isCode = language && (language.tier !== "data" || isIndented);
  const tokens = isCode ? tokensOf(text, isIndented) : (text.match(PLAIN_TOKEN) ?? []);
  return digest(tokens.map((token) => (token === ownName ? "\0" : token)).join(" "));
}
