/**
 *     [tool.ruff]
 *     line-length = 120        the key `tool.ruff.line-length`
 */
import type { Extract } from "../api/language.ts";
import { linesOf, Nesting } from "./nesting.ts";

const NAME = String.raw`((?:[\w. -]|"[^"]*"|'[^']*'){1,200})`;
const TABLE = new RegExp(String.raw`^\[\[?${NAME}\]`);
const KEY = new RegExp(`^${NAME}=`);
const VALUE_TOKEN = /"""|'''|"(?:[^"\\]|\\.)*"|'[^']*'|#.*|[[\]{}]/g;
const PROSE = /(#.*)|"""[\s\S]*?(?:"""|$)|'{3}[\s\S]*?(?:'{3}|$)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;

export const extract: Extract = (path, text) => {
  const keys = new Nesting(path, text);
  /** What is still open of a value that runs over several lines. */
  let [quotes, brackets] = ["", 0];
  for (const { content, start, end } of linesOf(text)) {
    if (!quotes && content.startsWith("#")) continue;
    const found = quotes || brackets > 0 ? undefined : (TABLE.exec(content) ?? KEY.exec(content));
    const name = found?.[1]?.replace(/["']/g, "").trim();
    if (name) keys.open({ name, level: content.startsWith("[") ? 0 : 1, start, signatureEnd: end });
    keys.reached = end;

    if (quotes && !content.includes(quotes)) continue;
    const rest = quotes ? content.slice(content.indexOf(quotes)) : content;
    for (const token of rest.match(VALUE_TOKEN) ?? []) {
      if (quotes) quotes = token === quotes ? "" : quotes;
      else if (token === '"""' || token === "'''") quotes = token;
      else if (token.length === 1) brackets += Number("[{".includes(token)) - Number("]}".includes(token));
    }
  }
  return keys.finish(text, PROSE, { isByLines: true });
};
