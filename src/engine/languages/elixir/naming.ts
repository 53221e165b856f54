import { words } from "../../base/words.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

const isModuleName = (name: string) => /^[A-Z]/.test(name);

export const naming: Naming = {
  keywords: words(`after alias and case catch cond def defmacro defmodule defp do else end false fn for if import in nil
    not or quote receive require rescue true try unless unquote use when with`),
  identifier: /^([A-Z]\w*|[\p{Ll}\p{Lo}_]\p{ID_Continue}*[?!]?)$/u,
  suffix: "[?!](?!=)",
  keyMarks: /^@|\/\d+$/,
  reflects: true,
  overrideMark: /@impl\s+(?!false)/,
  hooks: {
    overridable: /^def(macro)?\s/,
    plainDecorators: /./,
    conventions: [{ by: "Mix", file: /(^|\/)mix\.exs$/, name: /^(project|application|cli)$/ }],
  },
  calledByName:
    /^def\w* (__\w+__|sigil_\w+|init|child_spec|start_link|handle_(call|cast|info|continue)|terminate|code_change)(?![\w?!])/,
  // `iex>` begins an example that runs as a test.
  judge: ({ mention: { place, start }, text }) =>
    place === "string" && /^\s*(iex|\.\.\.)(\(\d+\))?>/.test(lineBefore(text, start)) ? "possible" : undefined,
  // A delegate calls the function of its own name.
  otherSpellings: ({ name, kind }) =>
    kind === "function" ? `\\bdefdelegate[ (]+${name.replace("?", "\\?")}(?![\\w?!])` : undefined,
  objection({ name, signature }, newName) {
    if (signature.startsWith("defdelegate") && !/\bas:/.test(signature))
      return `It delegates by its name. Add "as: :${name}" to it first.`;
    return isModuleName(name) === isModuleName(newName)
      ? undefined
      : "A capital at the start is what makes a name a module's. Keep the case of the first letter.";
  },
};
