import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { variable } from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotation } from "./annotations.ts";
import { passArguments } from "./arguments.ts";
import { defineClass, defineFunction, parameterName, recordResult } from "./definitions.ts";
import { watchSearchPath } from "./search-path.ts";
import { assign, declareOuter, isPublic } from "./targets.ts";

function branch(file: Collector, node: Syntax, read: () => void): void {
  const outer = file.branchEnd;
  file.branchEnd = node.end;
  read();
  file.branchEnd = outer;
}

function bindImport(file: Collector, name: string, value: Ref, statement: Syntax): void {
  file.bind({ name, role: "import", value, from: statement.end, until: file.branchEnd });
}

const importModules: Statement = (file, node) => {
  for (const item of node.getAll("name")) {
    const [path, alias] = [item.get("name") ?? item, item.get("alias")];
    const module = file.imports(file.add("module", path.text), item);
    const top = path.first?.text ?? "";
    bindImport(file, alias?.text ?? top, alias ? module : file.add("module", top), node);
  }
};

const importNames: Statement = (file, node) => {
  const module = file.imports(file.add("module", node.get("module_name")?.text.replace(/\s/g, "") ?? ""), node);
  if (node.ofType("wildcard_import")) file.open(module, node.end);
  for (const item of node.getAll("name")) {
    const name = item.get("name") ?? item;
    bindImport(file, (item.get("alias") ?? name).text, file.imports(file.select(module, name.text, "any"), name), node);
  }
};

/** The names that a true `condition` shows to be of some class. */
function narrowings(condition: Syntax | undefined): [name: Syntax, type: Syntax][] {
  if (condition?.has("and") || condition?.type === "parenthesized_expression")
    return condition.children.flatMap(narrowings);
  const [name, type] = condition?.get("function")?.text === "isinstance" ? condition.inside("arguments") : [];
  return name?.type === "identifier" && type ? [[name, type]] : [];
}

function narrow(file: Collector, condition: Syntax | undefined, until: number | undefined): void {
  if (!condition || !file.isLocal) return;
  for (const [name, type] of narrowings(condition)) {
    const value = file.either((type.type === "tuple" ? type.children : [type]).map((one) => annotation(file, one)));
    file.bind({ name: name.text, role: "value", value, from: condition.end, until, temporary: true });
  }
}

const conditional: Statement = (file, node) => {
  const [condition, consequence] = [node.get("condition"), node.get("consequence")];
  file.visit(condition);
  narrow(file, condition, consequence?.end);
  file.visitAll(node.children.filter((child) => child !== condition));
};

const withStatement: Statement = (file, node) => {
  for (const item of node.ofType("with_clause")?.children ?? []) {
    const pattern = item.ofType("as_pattern");
    const manager = file.visit(pattern?.first ?? item);
    const enter = node.has("async") ? "__aenter__" : "__enter__";
    if (pattern)
      assign(file, pattern.get("alias"), () => file.add("call", file.select(manager, enter, 0), []), {
        from: item.end,
      });
  }
  file.visitAll(node.inside("body"));
};

function bindCaptures(file: Collector, pattern: Syntax): void {
  const isCapture = pattern.type === "identifier" || (pattern.type === "dotted_name" && pattern.children.length === 1);
  if (isCapture) file.local(pattern, UNKNOWN, pattern.end);
  else if (pattern.type !== "dotted_name") {
    const hasLabel = pattern.type === "class_pattern" || pattern.type === "keyword_pattern";
    if (pattern.type === "class_pattern") annotation(file, pattern.first);
    for (const child of pattern.children.slice(Number(hasLabel))) bindCaptures(file, child);
  }
}

export function readModule(file: Collector, readStatements: () => void): void {
  watchSearchPath(file);
  readStatements();
  passArguments(file);
}

export const STATEMENTS: Record<string, Statement> = {
  "<root>": (file, node) => readModule(file, () => file.visitAll(node.children)),
  class_definition: (file, node) => defineClass(file, node),
  function_definition: (file, node) => defineFunction(file, node),
  decorated_definition(file, node) {
    const definition = node.get("definition");
    if (definition) (definition.type === "class_definition" ? defineClass : defineFunction)(file, definition, node);
  },
  type_alias_statement(file, node) {
    const name = parameterName(node.first);
    if (name) variable(file, { node, name, kind: "type", exported: isPublic(name) }, () => annotation(file, node.last));
  },
  import_statement: importModules,
  import_from_statement: importNames,
  "global_statement nonlocal_statement": declareOuter,
  "return_statement yield": recordResult,
  block: (file, node) => branch(file, node, () => file.visitAll(node.children)),
  "if_statement elif_clause": conditional,
  assert_statement(file, node) {
    file.visitAll(node.children);
    narrow(file, node.first, file.branchEnd);
  },
  with_statement: withStatement,
  for_statement(file, node) {
    const [target, iterated] = [node.get("left"), node.get("right")];
    branch(file, node, () => {
      assign(file, target, () => file.add("element", file.visit(iterated)), { from: iterated?.end ?? node.start });
      file.visitAll([...node.inside("body"), ...node.getAll("alternative")]);
    });
  },
  "except_clause case_clause": (file, node) => branch(file, node, () => file.visitAll(node.children)),
  as_pattern: (file, node) =>
    assign(file, node.get("alias"), () => file.instance(file.visit(node.first)), { from: node.end }),
  case_pattern: bindCaptures,
};
