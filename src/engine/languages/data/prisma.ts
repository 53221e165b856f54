/**
 *     model Lift {
 *       floor Int @map("floor_no")
 *     }
 */
import { blank } from "../../base/spans.ts";
import type { Extract } from "../api/language.ts";
import { linesOf, Nesting } from "./nesting.ts";

const PROSE = /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.)*"/g;

export const extract: Extract = (path, text) => {
  const declarations = new Nesting(path, text);
  const code = text.replace(PROSE, (found, comment) => (comment ? blank(found) : "0".repeat(found.length)));
  let parentheses = 0;
  for (const { content, start, end } of linesOf(code)) {
    const [, lead = "", name] = /^((?:model|view|type|enum)\s+)(\w+)\s*\{/.exec(content) ?? [];
    const field = declarations.depth > 0 && parentheses === 0 ? /^\w+/.exec(content)?.[0] : undefined;
    if (name) {
      const kind = lead.startsWith("enum") ? "enum" : "type";
      declarations.open({ name, kind, level: 0, start, nameStart: start + lead.length, signatureEnd: end });
    } else if (field) declarations.open({ name: field, kind: "field", level: 1, start, signatureEnd: end });
    else if (parentheses === 0) declarations.closeFrom(1);
    parentheses = name ? 0 : parentheses + content.split("(").length - content.split(")").length;
    declarations.reached = end;
    if (content.endsWith("}")) declarations.closeFrom(0);
  }
  return declarations.finish(text, PROSE);
};
