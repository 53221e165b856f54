/** The rules for names in Lua. */
import { words } from "../../base/words.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords: words(`and break do else elseif end false for function goto if in local nil not or repeat return self then
    true until while`),
  identifier: /^[A-Za-z_]\w*$/,
  // Each local is bound under its name and a number.
  keyMarks: / \d+$/,
  reflects: true,
  sharedMembers: "all",
  calledByName:
    /\b__(index|newindex|call|tostring|len|eq|lt|le|add|sub|mul|div|idiv|mod|pow|unm|concat|gc|close|mode|name|metatable|pairs|band|bor|bxor|bnot|shl|shr)\b/,
  // A local leaves its file only as a value, so the key in `return { warm = warm }` keeps its name.
  isAnotherName({ symbol, path, mention: { nodes, place } }) {
    if (symbol.exported || !symbol.signature.startsWith("local ") || place === "comment") return false;
    const [node, parent] = nodes;
    const isKey =
      node?.field === "field" ||
      node?.field === "method" ||
      (node?.field === "name" && parent?.type === "field" && !parent.has("["));
    return path !== symbol.file || place === "string" || isKey;
  },
  judge: ({ mention: { place, start }, text }) =>
    place === "comment" && /---\s*@/.test(lineBefore(text, start)) ? "possible" : undefined,
};
