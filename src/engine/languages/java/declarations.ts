import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  bindParameters,
  define,
  enterType,
  type Parameter,
  type TypeParameter,
  typeOr,
  variable,
} from "../../resolve/extract/declarations.ts";
import { callOverloaded } from "../../resolve/extract/overloads.ts";
import { type Binding, CONSTRUCTOR, FOREIGN, type Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotationsOf } from "../jvm/annotations.ts";
import { inject, isInjected, offerBean } from "../jvm/beans.ts";
import { dotted, enterPackage, importPath } from "../jvm/packages.ts";
import { addLombokMembers } from "./lombok.ts";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  record_declaration: "class",
  enum_declaration: "enum",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
};

const namesIn = (node: Syntax | undefined): Syntax[] =>
  node?.type === "scoped_identifier" ? node.children.flatMap(namesIn) : node ? [node] : [];
const isExported = (file: Collector, node: Syntax) => !file.isLocal && !node.hasModifier("private");
const typeParametersOf = (node: Syntax): TypeParameter[] =>
  node.inside("type_parameters").map((one) => ({
    name: one.ofType("type_identifier"),
    bounds: one.ofType("type_bound")?.children,
  }));

const basesIn = (node: Syntax) => [
  ...node.inside("superclass"),
  ...(node.ofType("super_interfaces", "extends_interfaces")?.first?.children ?? []),
];

export function parameterOf(file: Collector, node: Syntax): Parameter {
  if (node.type !== "spread_parameter") {
    const type = file.visit(node.get("type"), "type");
    return { name: node.get("name"), type: node.get("dimensions") ? file.add("builtin", "array", [type]) : type };
  }
  return { name: node.last?.get("name"), type: file.visit(node.children.at(-2), "type"), variadic: true };
}

const defineType: Statement = (file, node) => {
  const [name, body, kind = "class"] = [node.get("name"), node.get("body"), KINDS[node.type]];
  if (!name) return;
  const header = () => {
    const bases = file.visitAll(basesIn(node), "type");
    return { bases: kind === "enum" ? [...bases, FOREIGN] : bases };
  };
  const exported = isExported(file, node);
  define(file, { node, name, kind, body, exported, header, typeParameters: typeParametersOf(node) }, (itself) => {
    enterType(file, itself);
    file.visit(node.ofType("modifiers"));
    for (const component of node.inside("parameters")) defineComponent(file, component, body);
    offerBean(file, annotationsOf(node), itself, [name, ...basesIn(node)]);
    file.visitAll(body?.children);
    addLombokMembers(file, node, itself);
  });
};

/** A record's component is a field and, unless the body has its own, an accessor. */
function defineComponent(file: Collector, node: Syntax, body: Syntax | undefined): void {
  const { name, type } = parameterOf(file, node);
  if (!name) return;
  file.local(name, type);
  const isAccessor = (method: Syntax) => method.get("name")?.text === name.text && !method.get("parameters")?.first;
  if (body?.allOfType("method_declaration").some(isAccessor)) return;
  define(file, { node, name, kind: "method", exported: true, binding: { arity: { least: 0, most: 0 } } }, () => {
    file.scope.returns = type;
  });
}

const defineMethod: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("body")];
  if (!name) return;
  const binding: Partial<Binding> = node.type.includes("constructor") ? { name: CONSTRUCTOR } : {};
  const declared = { node, name, body, kind: "method", exported: isExported(file, node) } as const;
  let arity: Binding["arity"];
  define(file, { ...declared, binding, typeParameters: typeParametersOf(node) }, (itself) => {
    file.visitAll(node.allOfType("modifiers", "throws"));
    file.scope.returns = file.visit(node.get("type"), "type");
    const list = node.get("parameters")?.allOfType("formal_parameter", "spread_parameter");
    const parameters = list?.map((one) => parameterOf(file, one));
    arity = parameters && bindParameters(file, parameters);
    const annotations = annotationsOf(node);
    offerBean(file, annotations, itself, node.getAll("type"));
    if (isInjected(file, annotations, binding.name === CONSTRUCTOR)) inject(file, parameters ?? []);
    file.visit(body);
  }).arity = arity;
};

const defineVariables: Statement = (file, node) => {
  for (const declarator of node.getAll("declarator")) {
    const name = declarator.get("name");
    const read = (): Ref => {
      file.visit(node.ofType("modifiers"));
      const type = typeOr(file, node.get("type"), declarator.get("value"));
      const isConstructorArgument = node.hasModifier("final") && !declarator.get("value");
      if (!file.isLocal && isInjected(file, annotationsOf(node), isConstructorArgument)) inject(file, [{ name, type }]);
      return declarator.get("dimensions") ? file.add("builtin", "array", [type]) : type;
    };
    if (!name || file.isLocal) file.local(name, read(), declarator.start);
    else variable(file, { node, name, kind: "field", exported: isExported(file, node) }, read);
  }
};

const defineConstant: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("body")];
  if (!name) return;
  variable(file, { node, name, body, kind: "field", exported: true }, () => {
    const self = file.lookUp("this", "value", name);
    const given = node.inside("arguments");
    if (given.length > 0) callOverloaded(file, file.use(file.select(self, CONSTRUCTOR, given.length), name), { given });
    return body ? anonymousType(file, [self], body) : self;
  });
};

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    const header = node.ofType("package_declaration");
    enterPackage(file, dotted(namesIn(header?.last)));
    file.visitAll(node.children.filter((child) => child !== header));
  },
  import_declaration: (file, node) => importPath(file, namesIn(node.first), node.last?.type === "asterisk"),
  [Object.keys(KINDS).join(" ")]: defineType,
  "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration":
    defineMethod,
  "field_declaration constant_declaration local_variable_declaration": defineVariables,
  enum_constant: defineConstant,
  resource(file, node) {
    if (node.get("name")) file.local(node.get("name"), typeOr(file, node.get("type"), node.get("value")));
    else file.visitAll(node.children);
  },
  catch_formal_parameter(file, node) {
    file.local(node.get("name"), file.either(file.visitAll(node.ofType("catch_type")?.children, "type")));
  },
  "type_pattern record_pattern_component": (file, node) =>
    file.local(node.last, file.visit(node.first, "type"), node.start),
};
