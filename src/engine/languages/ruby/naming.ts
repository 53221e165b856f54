import { words } from "../../base/words.ts";
import { anyOf } from "../api/hooks.ts";
import type { Naming } from "../api/naming.ts";

const isConstant = (name: string) => /^\p{Lu}/u.test(name);

export const naming: Naming = {
  keywords:
    words(`BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module
    next nil not or redo rescue retry return self super then true undef unless until when while yield`),
  identifier: /^[\p{ID_Start}_]\p{ID_Continue}*[?!]?$/u,
  suffix: "[?!](?!=)",
  reflects: true,
  sharedMembers: "all",
  hooks: {
    plainBases: anyOf("Object Comparable"),
    conventions: [
      { by: "Minitest", file: /(_test\.rb$|(^|\/)test_)/, name: /^test_/, isForm: true },
      {
        by: "Rails, which finds its file, table or routes by it",
        file: /(^|\/)(app|db\/migrate)\//,
        kinds: ["class", "module"],
      },
    ],
  },
  calledByName:
    /^def (self\.)?((?<=self\.)(name|new)|initialize(_copy)?|to_(s|str|a|ary|h|hash|i|proc)|inspect|hash|eql\?|method_missing|respond_to_missing\?|included|extended|inherited|prepended|coerce)(?![\w?!])/,
  libraryMethods: { Enumerable: "each", Test: "setup teardown", StandardError: "message" },
  otherSpellings: ({ name, kind }) =>
    (kind === "method" || kind === "field") && /^\w+$/.test(name)
      ? `\\bfind_(\\w+_)?by_(\\w+_and_)?${name}(_and_\\w+)?\\b`
      : undefined,
  objection: ({ name, kind }, newName) =>
    kind !== "method" && kind !== "function" && isConstant(name) !== isConstant(newName)
      ? "A capital at the start is what makes a name a constant. Keep the case of the first letter."
      : undefined,
};
