/** In a file that exists to hold secrets, every value is one unless it is plainly not. */
import type { Span } from "../spans.ts";
import { KUBERNETES_SECRET } from "./files.ts";
import { valuesOf } from "./formats.ts";
import { isHarmless } from "./judge.ts";

const JSON_START = /^\s*(\{|\[\s*[{"])/;
/** A key matches too, with an empty value, so that no match starts inside one. */
const JSON_VALUE = /"(?:[^"\\\n]|\\.)*"\s*:()|"((?:[^"\\\n]|\\.)*)"/dg;
/** A setting, even in a comment, or a line with no key, which continues a value or is one. */
const LINE =
  /^\uFEFF?[ \t-]*(?:(?:export |# ?(?=[\w.]+=))?["']?[\w./-]{1,100}["']?[ \t]*(?:=(?!=*\r?$)|:(?=\s|$))[ \t]*["']?((?:[^\s"']|[ \t"']+(?=[^\s"']))*)|(?:#|\[.*\]\r?$|(?:BEGIN|END) |[\w.]{1,40}(?<=[A-Z_]{3})=\r?$)()|(\S(?:.*\S)?))/dgm;
const ORDINARY =
  /^(\d{1,5}|localhost|127\.0\.0\.1|0\.0\.0\.0|local|development|production|staging|test|debug|info|[&*]\w+)?$/;
const SECRET_DATA = /^( *)(?:data|stringData):.*((?:\r?\n(?:\1 .*)?$)+)|"(?:data|stringData)"\s*:\s*(\{[^}]*\})/dgm;

export const storedSecrets = (text: string): Span[] =>
  valuesOf(JSON_START.test(text) ? JSON_VALUE : LINE, text, (value) => !ORDINARY.test(value) && !isHarmless(value));

/** The `data` of each Kubernetes `Secret` among a file's documents is such a store. */
export function kubernetesSecrets(text: string): Span[] {
  if (!KUBERNETES_SECRET.test(text)) return [];
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const documentStart = offset;
    offset += document.length;
    const blocks = KUBERNETES_SECRET.test(document) ? valuesOf(SECRET_DATA, document, () => true) : [];
    return blocks.flatMap((block) => {
      const shift = documentStart + block.start;
      const values = storedSecrets(document.slice(block.start, block.end));
      return values.map(({ start, end }) => ({ start: start + shift, end: end + shift }));
    });
  });
}
