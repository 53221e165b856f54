// Code as a formatter cannot change it. These two have the same tokens:
//   f('a', b)        f(
//                      "a", b,
//                    );

const COMMENT_LINES = /^[ \t]*(?:\/\/.*|#(?: .*)?|\/\*(?:[^*]|\*(?!\/))*\*\/[ \t]*)$/gm;
const TOKEN =
  /"""[\s\S]*?"""|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{ID_Continue}$]+|\n[ \t]*(?=\S)|[^\s;]/gu;
/** Either quote means the same around this. One letter may be a character, and the rest may be interpolated. */
const PLAIN_STRING = /^'([^"\\$#{]{2,}|)'$/;
const OPENERS = new Set("([{");
const CLOSERS = new Set(")]}");
const WORD = /^[\p{ID_Continue}$]/u;

export const isWord = (token = ""): boolean => WORD.test(token);

/** Where `indentationMatters`, a token marks each step in or out. */
export function tokensOf(code: string, indentationMatters = false): string[] {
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

/** The comma-separated items in the first parentheses from `from` on, and where they close. */
export function listAt(tokens: readonly string[], from: number): { items: string[][]; end: number } | undefined {
  const open = tokens.indexOf("(", from);
  if (open < 0) return undefined;
  const items: string[][] = [[]];
  let [depth, angles] = [0, 0];
  for (let at = open + 1; at < tokens.length; at++) {
    const token = tokens[at] as string;
    if (CLOSERS.has(token) && depth-- === 0) return { items: items.filter((item) => item.length > 0), end: at };
    if (OPENERS.has(token)) depth++;
    angles = Math.max(0, angles + Number(token === "<") - Number(token === ">"));
    if (token === "," && depth === 0 && angles === 0) items.push([]);
    else items.at(-1)?.push(token);
  }
  return undefined;
}
