import type { Collector } from "../tree-sitter/extract/collector.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { contextOf } from "./context.ts";
import { defineMethod } from "./definitions.ts";

type Directive = (file: Collector, given: Syntax[], node: Syntax) => void;

const literalIn = (node: Syntax | undefined) =>
  node?.type === "string" && node.children.length === 1 && node.first?.type === "string_content" ? node.first.text : "";

const loads =
  (prefix: string): Directive =>
  (file, given, node) => {
    const path = literalIn(given.at(-1));
    if (path) file.imports(file.add("module", prefix + path), node);
    else file.visitAll(given);
  };

/** A later module is searched before an earlier one, and before the superclass. */
const mixesInto =
  (place: "methods" | "classMethods"): Directive =>
  (file, given) => {
    const scope = file.scopeAt(contextOf(file)[place].scope);
    const modules = file.visitAll(given.filter(({ type }) => type !== "self"));
    if (scope.kind === "type") scope.bases = [...modules, ...(scope.bases ?? [])];
    else for (const module of modules) file.open(file.instance(module), given.at(-1)?.end);
  };

const accessors: Directive = (file, given, node) => {
  const { methods } = contextOf(file);
  for (const name of given.filter(({ type }) => type === "simple_symbol")) {
    const label = name.text.slice(1);
    const declared = { node: given.length === 1 ? node : name, name, label };
    defineMethod(file, declared, methods, () => file.select(methods.self, `@${label}`, "value"));
  }
};

/** Calls without a receiver that declare something. */
export const DIRECTIVES = new Map<string, Directive>([
  ["require", loads("")],
  ["autoload", loads("")],
  ["require_relative", loads("./")],
  ["include", mixesInto("methods")],
  ["prepend", mixesInto("methods")],
  ["extend", mixesInto("classMethods")],
  ["attr_reader", accessors],
  ["attr_accessor", accessors],
]);
