import type { Collector } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { contextOf, GIVEN_TO_INCLUDER } from "./context.ts";
import { defineAccessors, defineType } from "./definitions.ts";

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
function addBases(file: Collector, place: "methods" | "classMethods", modules: Ref[], from?: number): void {
  const scope = file.scopeAt(contextOf(file)[place].scope);
  if (scope.kind === "type") scope.bases = [...modules, ...(scope.bases ?? [])];
  else for (const module of modules) file.open(file.instance(module), from);
}

const modulesIn = (file: Collector, given: Syntax[]) => file.visitAll(given.filter(({ type }) => type !== "self"));

function giveToIncluder(file: Collector, modules: Ref[]): void {
  for (const value of modules)
    file.bind({ name: GIVEN_TO_INCLUDER, role: "value", value }, contextOf(file).methods.scope);
}

const include: Directive = (file, given, node) => {
  const modules = modulesIn(file, given);
  addBases(file, "methods", modules, node.end);
  const classMethods = modules.map((module) => file.select(module, GIVEN_TO_INCLUDER, "value"));
  addBases(file, "classMethods", classMethods, node.end);
};

const extend: Directive = (file, given, node) => {
  addBases(file, "classMethods", modulesIn(file, given), node.end);
  const isConcern = given[0]?.text.endsWith("ActiveSupport::Concern");
  if (isConcern) giveToIncluder(file, [file.select(contextOf(file).self, "ClassMethods", "value")]);
};

/** A concern's `class_methods do ... end` is its module `ClassMethods`. */
const classMethods: Directive = (file, [block], node) => {
  const written = node.get("method") as Syntax;
  defineType(file, { node, written, label: "ClassMethods", kind: "module", body: block?.get("body") });
};

/** `def self.included(base) = base.extend(ClassMethods)`. Tells whether the call was of that kind. */
export function mixIntoIncluder(file: Collector, node: Syntax, given: Syntax[]): boolean {
  const hook = contextOf(file).method?.name;
  if ((hook !== "included" && hook !== "prepended") || node.get("receiver")?.type !== "identifier") return false;
  const isSent = node.get("method")?.text === "send";
  const [verb, modules] = isSent ? [given[0]?.text.slice(1), given.slice(1)] : [node.get("method")?.text, given];
  if (verb === "extend") giveToIncluder(file, file.visitAll(modules));
  else if (verb === "include") include(file, modules, node);
  return verb === "extend" || verb === "include";
}

/** Calls without a receiver that declare something. */
export const DIRECTIVES = new Map<string, Directive>([
  ["require", loads("")],
  ["autoload", loads("")],
  ["require_relative", loads("./")],
  ["include", include],
  ["prepend", include],
  ["extend", extend],
  ["class_methods", classMethods],
  ["attr_reader", defineAccessors],
  ["attr_accessor", defineAccessors],
]);
