/** The rules for names in Elixir. */
import { words } from "../../base/words.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { lineBefore, type Naming, type Question } from "../api/naming.ts";

const isModuleName = (name: string) => /^[A-Z]/.test(name);

/** `Shop.Cart` in `defmodule Shop.Cart.Item` and in `Shop.Cart.Item.new()`: the modules under a module go with it. */
function judgeOuterPart({ mention: { nodes, start }, symbol, text }: Question): "use" | "unrelated" | undefined {
  const [alias, list, call] = nodes;
  const end = start + symbol.name.length;
  if (alias?.type !== "alias" || end === alias.end || !isModuleName(symbol.name)) return undefined;
  const definesModule = (node?: Syntax) =>
    node?.type === "call" && /^def(module|protocol)$/.test(node.first?.text ?? "");
  const isDefined = list?.first === alias && definesModule(call);
  const around = isDefined ? nodes.slice(3).filter(definesModule).reverse() : [];
  const path = [...around.map((node) => node.ofType("arguments")?.first?.text), text.slice(alias.start, end)].join(".");
  if (path === symbol.id.slice(symbol.file.length + 1)) return isDefined || start > alias.start ? "use" : undefined;
  return isDefined ? "unrelated" : undefined;
}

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
  judge(question) {
    const { mention, text } = question;
    if (mention.place !== "string") return judgeOuterPart(question);
    // `iex>` begins an example that runs as a test.
    return /^\s*(iex|\.\.\.)(\(\d+\))?>/.test(lineBefore(text, mention.start)) ? "possible" : undefined;
  },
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
