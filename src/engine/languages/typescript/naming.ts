/** The rules for names in TypeScript and JavaScript, and in the components that embed them. */

import { words } from "../../base/words.ts";
import { type CodeSymbol, isMember } from "../../model/graph.ts";
import { mayLookUp, type Naming } from "../api/naming.ts";
import { isComponentFile } from "./file-kinds.ts";
import { hooks } from "./hooks.ts";

const RESERVED = words(`arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`);
const RESERVED_FOR_TYPES = words(
  "any bigint boolean infer keyof never number object readonly string symbol unique unknown",
);
const RESERVED_FOR_MEMBERS = words("constructor prototype __proto__");

function isReserved(symbol: CodeSymbol, newName: string): boolean {
  if (isMember(symbol)) return RESERVED_FOR_MEMBERS.has(newName);
  const isType = symbol.kind !== "function" && symbol.kind !== "variable";
  return RESERVED.has(newName) || (isType && RESERVED_FOR_TYPES.has(newName));
}

export const naming: Naming = {
  // A member may be named like any keyword.
  keywords: new Set(),
  identifier: /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  sharedMembers: "all",
  overrideMark: /\boverride\s/,
  calledByName: /^(\w+ )*(toString|toJSON|valueOf)\(/,
  hooks,
  judge({ mention: { place, string = "" }, symbol }) {
    // Any string may be a key, as in `oven[key]`.
    if (place === "string") return isMember(symbol) && mayLookUp(string, symbol) ? "possible" : "unrelated";
    // The rest are labels, the parameters of signatures, and the tags and attributes of HTML.
    if (place === "unread") return "unrelated";
    return symbol.exported || isMember(symbol) ? undefined : "unrelated";
  },
  objection(symbol, newName) {
    const { name, kind, file, start } = symbol;
    if (kind === "class" && start === 0 && isComponentFile(file))
      return `"${name}" is named after its file. Move ${file} and update its imports instead.`;
    if (name === (isMember(symbol) ? "constructor" : "default"))
      return `"${name}" is not a name that can be changed. Rename a named declaration instead.`;
    if (name.startsWith("#") !== newName.startsWith("#"))
      return `Only a private name starts with "#". Give one that starts as "${name}" does.`;
    return isReserved(symbol, newName) ? `"${newName}" is a reserved word. Choose another name.` : undefined;
  },
};
