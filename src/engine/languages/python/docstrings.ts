import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The namespace whose members are the classes that docstrings name. Such a class is often not imported. */
export const DOCUMENTED = "<documented>";
/** Finds the files that declare a class of this name at their top level. */
export const classKey = (name: string): string => `class ${name}`;
/** The key of a function's result, which no parameter can have. */
export const RESULT = "return";

const MAX_LINE = 200;
const RESULT_HEADING = /^Returns:?$/;
/** Sphinx's two forms, then Google's and NumPy's. */
const PARAMETER_LINES = [
  /^:param (?<type>[^\s:]+) (?<name>\w+):/,
  /^:type (?<name>\w+):(?<type>.+)/,
  /^(?<name>\w+) \((?<type>[^()]+)\):/,
  /^(?<name>\w+) : (?<type>.+)/,
];
const MARKUP = /:(?:py:)?(?:class|obj):|[`~]|, optional\b.*| or None\b/g;
const CLASS_NAME = /^\.?((?:\w+\.)*_?\p{Lu}\w*)$/u;

/** Gives the instance that a function's docstring declares for a parameter or for `RESULT`, if it names one class. */
export function readDocstring(file: Collector, body: Syntax | undefined): (name: string) => Ref {
  const text = body?.first?.first?.type === "string" && body.first.type === "expression_statement" && body.first.text;
  const types = text ? typesIn(text) : undefined;
  return (name) => {
    const className = CLASS_NAME.exec(types?.get(name)?.replace(MARKUP, "").trim() ?? "")?.[1];
    if (!className || className === "None") return UNKNOWN;
    return file.instance(file.select(file.add("namespace", DOCUMENTED), className, "type"));
  };
}

function typesIn(docstring: string): Map<string, string> {
  const lines = docstring
    .replace(/^\w*["']+|["']{1,3}$/g, "")
    .split("\n")
    .map((line) => line.trim().slice(0, MAX_LINE))
    .filter((line) => !/^-+$/.test(line));
  const types = new Map<string, string>();
  for (const [index, line] of lines.entries()) {
    if (line.startsWith(":rtype:")) types.set(RESULT, line.slice(":rtype:".length));
    else if (RESULT_HEADING.test(lines[index - 1] ?? "")) types.set(RESULT, resultIn(line));
    else {
      const { name, type } = PARAMETER_LINES.map((form) => form.exec(line)).find(Boolean)?.groups ?? {};
      if (name && type) types.set(name, type);
    }
  }
  return types;
}

/** NumPy writes `name : Type` or `Type`, and Google `Type: description`. */
const resultIn = (line: string): string => line.replace(/^\w+ : /, "").replace(/:( .*)?$/, "");
