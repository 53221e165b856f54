import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";
import { examplesIn } from "./examples.ts";

/** Whether `offset` lies in a fenced example of a doc comment in block form, which is tested but not resolved. */
function isInExample(text: string, offset: number): boolean {
  const opened = text.lastIndexOf("/*", offset);
  const isInDoc = opened > text.lastIndexOf("*/", offset) && /[*!]/.test(text[opened + 2] ?? "");
  return isInDoc && text.slice(opened, offset).split("```").length % 2 === 0;
}

export const naming: Naming = {
  keywords: words(`as async await break const continue crate dyn else enum extern false fn for gen if impl in let loop
    match mod move mut pub ref return self Self static struct super trait true type unsafe use where while abstract
    become box do final macro override priv try typeof unsized virtual yield _`),
  fieldsApartFromMethods: true,
  membersNeedReceiver: true,
  sharedMembers: "none",
  shorthands: ["shorthand_field_initializer", "field_pattern"],
  examplesIn,
  calledByName: /\bfn main\(/,
  judge({ mention: { place, nodes, start }, symbol, text }) {
    if (place === "comment") return isInExample(text, start) ? "possible" : undefined;
    if (place === "string") {
      const isCaptured = text[start - 1] === "{" && symbol.kind === "variable";
      const isPath = nodes.some(({ type }) => type === "attribute") && /^[\w:]+$/.test(nodes[0]?.text ?? "");
      return isCaptured || isPath ? "possible" : undefined;
    }
    const isAfterDot = text[start - 1] === "." && text[start - 2] !== ".";
    const followsDot = symbol.kind === "field" || (symbol.kind === "method" && /\bself\b/.test(symbol.signature));
    return (isAfterDot && !followsDot) || nodes[1]?.type === "lifetime" ? "unrelated" : undefined;
  },
};
