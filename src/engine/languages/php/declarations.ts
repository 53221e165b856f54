/**
 *     class Potter extends Worker { use Tools;
 *       function __construct(private Kiln $kiln) {} }
 *
 * Classes, functions and methods are bound in lower case, and a property with its `$`.
 */

import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Handler, Statement } from "../../resolve/extract/collector.ts";
import { bindParameters, define, lambda, type Parameter, variable } from "../../resolve/extract/declarations.ts";
import { lambdaOrHandler } from "../../resolve/extract/inline-handlers.ts";
import { FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { SELF } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { type Tag, tagsBefore, typeOf } from "./doc-types.ts";
import { classIn, contextOf, enterNamespace, inContext, readUse } from "./names.ts";

/** The member that holds the class which a class extends. */
export const PARENT = "<parent>";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  trait_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
};

const isExported = (node: Syntax) => node.ofType("visibility_modifier")?.text !== "private";
const folded = (name: Syntax) => ({ name: name.text.toLowerCase() });
const typesIn = (file: Collector, list: Syntax | undefined) =>
  (list?.children ?? []).filter(({ type }) => type !== "use_list").map((name) => classIn(file, name));

export function assignedTo(file: Collector, property: string): Ref[] {
  const { assigned = new Map<string, Ref[]>() } = contextOf(file).owner ?? {};
  return assigned.get(property) ?? (assigned.set(property, []).get(property) as Ref[]);
}

/** Reads a class in its own scope, and gives an instance of it. */
export function readClass(file: Collector, node: Syntax, itself: Ref): Ref {
  const [self, members] = [file.instance(itself), node.inside("body")];
  const [parents, interfaces] = ["base_clause", "class_interface_clause"].map((type) =>
    typesIn(file, node.ofType(type)),
  );
  const traits = members.flatMap((member) => (member.type === "use_declaration" ? typesIn(file, member) : []));
  file.scope.bases = [...traits, ...(parents ?? []), ...(interfaces ?? [])];
  const parent = parents?.[0] ?? UNKNOWN;
  if (parent !== UNKNOWN) file.bind({ name: PARENT, role: "value", value: parent });
  const owner = { self, actual: file.add("generic", SELF, self), parent, assigned: new Map() };
  file.visit(node.get("attributes"));
  inContext(file, { owner }, () => file.visitAll(members));
  return self;
}

const defineClass: Statement = (file, node) => {
  const [name, kind = "class"] = [node.get("name"), KINDS[node.type]];
  if (!name) return;
  const definition = { node, name, kind, body: node.get("body"), exported: true, binding: folded(name) };
  file.resume(contextOf(file).scope, () => define(file, definition, (itself) => readClass(file, node, itself)));
};

function defineProperty(file: Collector, node: Syntax, written: Syntax | undefined, read: () => Ref): Ref {
  const name = written?.first;
  if (!name) return UNKNOWN;
  const declared = { node, name, kind: "field", exported: isExported(node) } as const;
  return variable(file, declared, read, { name: `$${name.text}` });
}

function parameterOf(file: Collector, node: Syntax, tags: Tag[]): Parameter {
  const written = node.get("name");
  const name = written?.type === "by_ref" ? written.first : written;
  file.visitAll([...node.getAll("attributes"), ...node.getAll("default_value")]);
  const type = typeOf(
    file,
    node.get("type"),
    tags.findLast(({ tag, variable }) => tag === "param" && variable === name?.text),
  );
  return { name, type, variadic: node.type === "variadic_parameter" };
}

function readFunction(file: Collector, node: Syntax): Ref {
  const tags = tagsBefore(node);
  file.visit(node.get("attributes"));
  bindParameters(
    file,
    node.inside("parameters").map((one) => parameterOf(file, one, tags)),
  );
  const declared = typeOf(
    file,
    node.get("return_type"),
    tags.findLast(({ tag }) => tag === "return"),
  );
  const results: Ref[] = [];
  const last = inContext(file, { results }, () => file.visit(node.get("body")));
  if (declared !== UNKNOWN) return declared;
  return node.type === "arrow_function" ? last : file.either(results);
}

export const closure: Handler = (file, node) => lambdaOrHandler(file, node, () => readFunction(file, node));

const defineFunction: Statement = (file, node) => {
  const name = node.get("name");
  if (!name) return;
  const kind = node.type === "method_declaration" ? "method" : "function";
  const definition = {
    node,
    name,
    kind,
    body: node.get("body"),
    exported: isExported(node),
    binding: folded(name),
  } as const;
  // A function belongs to its namespace wherever it is declared.
  file.resume(kind === "method" ? file.scopeId : contextOf(file).scope, () =>
    define(file, definition, () => {
      file.scope.returns = readFunction(file, node);
    }),
  );
  for (const one of node.inside("parameters").filter(({ type }) => type === "property_promotion_parameter")) {
    defineProperty(file, one, one.get("name"), () => parameterOf(file, one, tagsBefore(node)).type);
  }
};

const defineProperties: Statement = (file, node) => {
  const tag = tagsBefore(node).findLast((one) => one.tag === "var");
  for (const element of node.allOfType("property_element")) {
    defineProperty(file, node, element.get("name"), () => {
      const [type, assigned] = [typeOf(file, node.get("type"), tag), assignedTo(file, element.get("name")?.text ?? "")];
      file.visitAll([...node.getAll("attributes"), ...element.getAll("default_value")]);
      for (const hook of node.ofType("property_hook_list")?.children ?? [])
        lambda(file, () => readFunction(file, hook));
      // The list goes on growing until the class ends.
      return type === UNKNOWN ? file.add("either", assigned) : type;
    });
  }
};

/** `use A, B { A::run insteadof B; B::run as walk; }` */
const adaptTrait: Statement = (file, { type, first, last }) => {
  const [trait, method] = first?.type === "name" ? [undefined, first] : [first?.first, first?.last];
  const name = type === "use_as_clause" ? last : method;
  if (!method || name?.type !== "name") return;
  const owner = trait ? classIn(file, trait) : file.add("super", contextOf(file).owner?.self ?? UNKNOWN);
  file.bind({ ...folded(name), role: "import", value: file.member(owner, method, "any") });
};

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    enterNamespace(file, undefined);
    file.visitAll(node.children);
  },
  namespace_definition(file, node) {
    enterNamespace(file, node.get("name")?.text);
    file.visit(node.get("body"));
  },
  namespace_use_declaration: readUse,
  [Object.keys(KINDS).join(" ")]: defineClass,
  "function_definition method_declaration": defineFunction,
  property_declaration: defineProperties,
  use_declaration: (file, node) => file.visit(node.ofType("use_list")),
  "use_instead_of_clause use_as_clause": adaptTrait,
  const_declaration(file, node) {
    const kind = file.scope.kind === "type" ? "field" : "variable";
    for (const { first: name, last: value } of node.allOfType("const_element")) {
      if (name) variable(file, { node, name, kind, exported: isExported(node) }, () => file.visit(value));
    }
  },
  enum_case(file, node) {
    const name = node.get("name");
    if (name)
      variable(file, { node, name, kind: "field", exported: true }, () => contextOf(file).owner?.self ?? FOREIGN);
  },
};
