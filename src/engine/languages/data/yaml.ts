/**
 *     server:
 *       port: 8443        the key `server.port`
 *
 * It is read by indentation, which also works for templates that are not yet valid YAML.
 */
import type { Extract } from "../api/language.ts";
import { linesOf, Nesting } from "./nesting.ts";

/** Deeper keys, and those in lists, are searched as the text of the key around them. */
const KEY_LEVELS = 3;
const KEY = /^(?:"([^"]{1,200})"|'([^']{1,200})'|([^\s"'{[&*!|>%<?].{0,200}?)) ?:(?:\s+|$)/;
/** A value that is only an anchor, a tag or a comment leaves room for keys below it. */
const NO_VALUE = /^(?:[&!]\S+(?:\s+|$))*(?:#.*)?$/;
const LOCK_FILE = /[-.]lock\.ya?ml$/;
/** A block of text after `|` or `>` is one string, and a quote opens one only where a value may begin. */
const PROSE =
  /((?<!\S)#.*)|[|>](?<=[:-] +.)[-+\d]{0,2}[ \t]*(?:\r?\n)+( +)\S.*(?:(?:\r?\n[ \t]*(?=\r?\n))*\r?\n\2.*)*|(?=["'])(?<=(?:^|[:,[{-]) *)(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*')/gm;

export const extract: Extract = (path, written) => {
  const text = LOCK_FILE.test(path) ? "" : written;
  return readKeys(path, text, KEY_LEVELS).finish(written, PROSE, { searchText: text, isByLines: true });
};

/** At every depth, outside lists. */
export const keysOfYaml = (path: string, text: string) => readKeys(path, text, Infinity).closed();

function readKeys(path: string, text: string, levels: number): Nesting {
  const keys = new Nesting(path, text);
  /** Lines indented further than this belong to a value. */
  let valueIndent = Infinity;
  for (const { content, indent, start, end } of linesOf(text)) {
    if (content.startsWith("#")) continue;
    if (indent === 0 && content.startsWith("---")) keys.closeFrom(0);
    else if (indent <= valueIndent) {
      const isItem = content === "-" || content.startsWith("- ");
      const key = isItem ? undefined : KEY.exec(content);
      if (key) keys.open({ name: (key[1] ?? key[2] ?? key[3]) as string, level: indent, start, signatureEnd: end });
      const holdsKeys = key ? keys.depth < levels && NO_VALUE.test(content.slice(key[0].length)) : !isItem;
      valueIndent = holdsKeys ? Infinity : indent;
    }
    keys.reached = end;
  }
  return keys;
}
