import { words } from "../../../base/words.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { IDENTIFIER } from "../extract/syntax.ts";
import { isComponentFile } from "../file-kinds.ts";

const RESERVED = words(`arguments await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`);
const RESERVED_FOR_TYPES = words(
  "any bigint boolean infer keyof never number object readonly string symbol unique unknown",
);
const RESERVED_FOR_MEMBERS = words("constructor prototype __proto__");

/** Why `symbol` cannot be called `newName`, wherever it is used. */
export function objectionTo({ name, kind, file, start }: CodeSymbol, newName: string): string | undefined {
  if (kind === "class" && start === 0 && isComponentFile(file)) {
    return `"${name}" is named after its file. Move ${file} and update its imports instead.`;
  }
  const isPrivate = name.startsWith("#");
  const isMember = kind === "method" || kind === "field";
  if (
    kind === "file" ||
    !IDENTIFIER.test(name.slice(isPrivate ? 1 : 0)) ||
    name === (isMember ? "constructor" : "default")
  ) {
    return `"${name}" is not a name that can be changed. Rename a named declaration instead.`;
  }
  if (newName === name) return `It is already called "${name}". Give a different name.`;
  if (isPrivate && !newName.startsWith("#")) return `"${name}" is a private name. Give one that also starts with "#".`;
  if (!IDENTIFIER.test(newName.slice(isPrivate ? 1 : 0))) {
    return `"${newName}" is not a valid identifier. Use letters, digits, "_" and "$", and do not start with a digit.`;
  }
  const isType = !isMember && kind !== "function" && kind !== "variable";
  const isReserved = isMember
    ? RESERVED_FOR_MEMBERS.has(newName)
    : RESERVED.has(newName) || (isType && RESERVED_FOR_TYPES.has(newName));
  return isReserved ? `"${newName}" is a reserved word. Choose another name.` : undefined;
}
