/**
 *     CREATE TABLE IF NOT EXISTS zoo.pen (id int);
 *
 * What a file creates, in any dialect. String literals are left out, since a dump's rows are no part of the code.
 */
import { blank } from "../../base/spans.ts";
import type { SymbolKind } from "../../model/graph.ts";
import type { Extract } from "../api/language.ts";
import { Nesting } from "./nesting.ts";

const PART = String.raw`(?:[\p{L}\p{N}_$#]+|"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]+\])`;
const MODIFIER = String.raw`or\s+(?:replace|alter)|temp(?:orary)?|global|local|unlogged|materialized|unique|virtual|external|foreign|recursive|constraint|(?:non)?clustered|(?:definer|algorithm)\s*=\s*\S+|sql\s+security\s+\w+`;
const CREATE = String.raw`\bcreate\s+(?:(?:${MODIFIER})\s+)*(?<what>table|view|type|domain|index|sequence|function|proc(?:edure)?|trigger)\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?(?!on\b)(?:${PART}\.)*(?<name>${PART})`;
const COMMENT = String.raw`--.*|/\*[^]*?(?:\*/|$)`;
const COMMENT_OR_STRING = new RegExp(
  String.raw`(${COMMENT})|'[^'\\]*(?:\\[^'][^'\\]*|\\'(?![\s,;)])[^'\\]*)*\\?'`,
  "g",
);
/** A body between dollar quotes is passed over. Other bodies hold semicolons between `BEGIN` and `END`. */
const TOKEN = new RegExp(
  String.raw`${COMMENT}|(?<tag>\$\w*\$)(?<!delimiter \$\$|end ?\$\$)[^]*?(?:\k<tag>|$)|${CREATE}|;|\b(?<opens>begin(?!\s+tran)|case)\b|\b(?<closes>end(?:\s+case)?)\b(?!\s+(?:if|loop|while|repeat)\b)`,
  "giu",
);

const kindOf = (what: string): SymbolKind =>
  /^(func|proc|trig)/i.test(what) ? "function" : /^(index|seq)/i.test(what) ? "variable" : "type";

export const extract: Extract = (path, written) => {
  const text = written.replace(COMMENT_OR_STRING, (found) => (found.startsWith("'") ? blank(found) : found));
  const statements = new Nesting(path, text);
  let blocks = 0;
  for (const { 0: token, index: start, groups = {} } of text.matchAll(TOKEN)) {
    const { what, name, opens, closes } = groups;
    const end = start + token.length;
    if (what && name && (blocks === 0 || kindOf(what) === "function")) {
      const bare = name.replace(/^["`[]|["`\]]$/g, "");
      statements.open({
        name: bare,
        kind: kindOf(what),
        level: 0,
        start,
        nameStart: end - name.length,
        signatureEnd: end,
      });
      blocks = 0;
    } else if (statements.innermost && (opens || closes || token === ";")) {
      if (statements.innermost.kind === "function") blocks += opens ? 1 : closes && blocks > 0 ? -1 : 0;
      statements.reached = end;
      if (token === ";" && blocks === 0) statements.closeFrom(0);
    }
  }
  return statements.finish(written, COMMENT_OR_STRING, { searchText: text });
};
