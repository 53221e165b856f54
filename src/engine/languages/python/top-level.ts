/** `def bake(tin): return oven.warm(tin)` declares `bake`, and takes `oven` from its module. */

import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Chain, Statement } from "../api/module-syntax.ts";
import { atLoadOf, readsEnvironment } from "./at-load.ts";
import { parameterName } from "./definitions.ts";

const KNOWS_ITS_FILE = ["__file__", "__name__", "__package__", "globals"];
const SETS_UP_MODULE = /^(pytestmark|(setup|teardown)_(module|function)|(setUp|tearDown)Module)$/;
const SCOPE = /^(function_definition|class_definition|lambda|generator_expression|\w+_comprehension)$/;

export const isImport = ({ type }: Syntax): boolean => /^(future_)?import(_from)?_statement$/.test(type);

export function statementOf(node: Syntax): Statement {
  const uses = new Set<string>();
  const assigns = new Set<string>();
  let importsRelatively = false;
  function visit(each: Syntax, bound: ReadonlySet<string>, isAnnotation: boolean): void {
    const use = (name: string) => bound.has(name) || uses.add(name);
    if (isImport(each)) importsRelatively ||= each.get("module_name")?.text.startsWith(".") ?? false;
    else if (each.type === "identifier") use(each.text);
    else if (each.type === "string_content" && isAnnotation)
      for (const name of each.text.match(/(?<!\.)\b\w+/g) ?? []) use(name);
    else {
      if (each.type === "global_statement") for (const { text } of each.children) assigns.add(text);
      const inner =
        each.type !== "class_definition" && SCOPE.test(each.type) ? new Set([...bound, ...localsOf(each)]) : bound;
      const quotesNames = isAnnotation || each.type === "type" || each.get("left")?.text === "__all__";
      for (const child of each.children) {
        if (isLabel(each, child)) continue;
        // Defaults, annotations and what a comprehension loops over first may name what the body hides.
        const isOutside = child.field === "parameters" || child.field === "return_type";
        if (child === each.ofType("for_in_clause")) visit(child.get("right") ?? child, bound, false);
        visit(child, isOutside ? bound : inner, quotesNames);
      }
    }
  }
  visit(node, new Set(), false);
  for (const name of assigns) uses.add(name);
  const isEntry = node.type === "if_statement" && /^__name__\s*==/.test(node.get("condition")?.text ?? "");
  const knowsItsFile = importsRelatively || KNOWS_ITS_FILE.some((name) => uses.has(name));
  const isBlock =
    node.type.endsWith("_statement") && node.type !== "expression_statement" && node.type !== "type_alias_statement";
  const pin = isBlock ? "is declared inside a block" : knowsItsFile ? "depends on where its file is" : undefined;
  const isConditional = isEntry || node.get("condition")?.text.endsWith("TYPE_CHECKING");
  return {
    start: node.start,
    end: node.end,
    declares: [...new Set(boundBy(node))],
    uses,
    assigns,
    atLoad: atLoadOf(node),
    readsEnvironment: readsEnvironment(node),
    directivesMatter: hasAnnotationsToRead(node) ? "to libraries" : isAnnotated(node) ? "to load" : undefined,
    fixture: fixtureOf(node),
    pin,
    isEntry,
    isConditional,
  };
}

const isAnnotated = (node: Syntax): boolean => node.type === "type" || node.children.some(isAnnotated);

/** The fields of a class, and the parameters of a function that a decorator enters somewhere. */
function hasAnnotationsToRead(node: Syntax): boolean {
  const definition = node.get("definition") ?? node;
  if (definition.type !== "class_definition") return isAnnotated(definition) && atLoadOf(node).registers === true;
  return definition.inside("body").some((member) => member.type === "expression_statement" && isAnnotated(member));
}

function fixtureOf(node: Syntax): Statement["fixture"] {
  if (boundBy(node).some((name) => SETS_UP_MODULE.test(name))) return "always";
  const call = node
    .allOfType("decorator")
    .find(({ first }) => (first?.get("function") ?? first)?.text.endsWith("fixture"));
  const isAutomatic = call?.first?.inside("arguments").some((argument) => argument.get("name")?.text === "autouse");
  return call && (isAutomatic ? "always" : "named");
}

function partsOf(node: Syntax | undefined): Chain["parts"] | undefined {
  if (node?.type === "identifier") return [{ name: node.text, start: node.start, end: node.end }];
  const [left, right] = node?.type === "attribute" ? node.children.map(partsOf) : [];
  return left && right && [...left, ...right];
}

export function chainsIn(node: Syntax, roots: ReadonlySet<string>, parent?: Syntax): Chain[] {
  if (isImport(node)) return [];
  const parts = partsOf(node);
  if (!parts) return node.children.flatMap((child) => (isLabel(node, child) ? [] : chainsIn(child, roots, node)));
  const isAssigned = node.field === "left" && parent?.type.endsWith("assignment");
  return roots.has(parts[0]?.name ?? "") ? [{ parts, isAssigned }] : [];
}

function isLabel({ type }: Syntax, child: Syntax): boolean {
  if (child.field === "attribute" || child.field === "name") return true;
  const isParameter = /^(lambda_)?parameters$|^typed_parameter$/.test(type);
  return isParameter && (child.type === "identifier" || child.type.endsWith("splat_pattern"));
}

function localsOf(scope: Syntax): string[] {
  const parameters = scope.inside("parameters").flatMap((parameter) => parameterName(parameter)?.text ?? []);
  return [...parameters, ...scope.children.filter(({ field }) => field !== "parameters").flatMap(boundBy)];
}

/** The names that a statement binds in the scope that it stands in. */
function boundBy(node: Syntax): string[] {
  if (SCOPE.test(node.type)) return node.getAll("name").map(({ text }) => text);
  if (isImport(node)) return node.getAll("name").map((item) => (item.get("alias") ?? item.first ?? item).text);
  if (node.type === "type_alias_statement") return [parameterName(node.first)?.text ?? ""];
  const assignsLeft = /assignment$|^for_/.test(node.type);
  const target = assignsLeft
    ? node.get("left")
    : node.type === "named_expression"
      ? node.get("name")
      : node.type === "as_pattern"
        ? node.get("alias")
        : undefined;
  return [...targetsIn(target), ...node.children.flatMap(boundBy)];
}

function targetsIn(target: Syntax | undefined): string[] {
  if (!target || target.type === "attribute" || target.type === "subscript") return [];
  return target.type === "identifier" ? [target.text] : target.children.flatMap(targetsIn);
}
