import { words } from "../../base/words.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords: words(`and break do else elseif end false for function goto if in local nil not or repeat return self then
    true until while`),
  identifier: /^[A-Za-z_]\w*$/,
  reflects: true,
  sharedMembers: "all",
  calledByName:
    /\b__(index|newindex|call|tostring|len|eq|lt|le|add|sub|mul|div|idiv|mod|pow|unm|concat|gc|close|mode|name|metatable|pairs|band|bor|bxor|bnot|shl|shr)\b/,
  judge: ({ mention: { place, start }, text }) =>
    place === "comment" && /---\s*@/.test(lineBefore(text, start)) ? "possible" : undefined,
};
