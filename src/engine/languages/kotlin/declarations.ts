import type { SymbolKind } from "../../model/graph.ts";
import { dotted, enterPackage, importPath } from "../jvm/packages.ts";
import { callWith, construct } from "../tree-sitter/extract/calls.ts";
import type { Collector, Statement } from "../tree-sitter/extract/collector.ts";
import {
  anonymousType,
  arityOf,
  bindParameters,
  define,
  enterType,
  type TypeParameter,
  variable,
  withTypeParameters,
} from "../tree-sitter/extract/declarations.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { type Binding, CONSTRUCTOR, FOREIGN, MANY, type Ref, UNKNOWN } from "../tree-sitter/facts.ts";
import { bindVariable, isType, parameterOf, parametersOf, roleOf, typeIn, variableIn } from "./variables.ts";

const isExported = (file: Collector, node: Syntax) => !file.isLocal && !node.hasModifier("private");
const isFilePrivate = (file: Collector, node: Syntax) => file.scope.kind === "namespace" && node.hasModifier("private");
const typeParametersOf = (node: Syntax): TypeParameter[] =>
  (node.ofType("type_parameters")?.children ?? []).map((one) => ({
    name: one.ofType("identifier"),
    bounds: one.children.filter(isType),
  }));
const specifiersOf = (node: Syntax) =>
  node.ofType("delegation_specifiers")?.children.flatMap((one) => one.last ?? []) ?? [];
const argumentsOf = (node: Syntax | undefined) => node?.ofType("value_arguments")?.children ?? [];

export const basesOf = (file: Collector, node: Syntax): Ref[] =>
  specifiersOf(node).map((specifier) => file.visit(isType(specifier) ? specifier : typeIn(specifier), "type"));

/** Reads the constructor calls and delegates among the base types, which see the constructor's parameters. */
export function initialiseBases(file: Collector, node: Syntax, bases: Ref[]): void {
  for (const [index, specifier] of specifiersOf(node).entries()) {
    if (specifier.type === "explicit_delegation") file.visit(specifier.last);
    if (specifier.type === "constructor_invocation") {
      construct(file, bases[index] ?? UNKNOWN, argumentsOf(specifier), specifier);
    }
  }
}

function kindOf(node: Syntax): SymbolKind {
  return node.has("interface") ? "interface" : node.hasModifier("enum") ? "enum" : "class";
}

const defineType: Statement = (file, node) => {
  const [named, body, kind] = [node.get("name"), node.ofType("class_body", "enum_class_body"), kindOf(node)];
  const name = named ?? node.spanning(node.start, node.start);
  const declared = { node, name, label: named?.text ?? "Companion", kind, body, exported: isExported(file, node) };
  const header = () => ({ bases: [...basesOf(file, node), ...(kind === "enum" ? [FOREIGN] : [])] });
  const binding = { private: isFilePrivate(file, node) };
  const { value } = define(file, { ...declared, binding, header, typeParameters: typeParametersOf(node) }, (itself) => {
    enterType(file, itself);
    file.visit(node.ofType("modifiers"));
    definePrimaryConstructor(file, node.ofType("primary_constructor"));
    initialiseBases(file, node, file.scope.bases ?? []);
    file.visitAll(body?.children);
  });
  if (node.type !== "companion_object") return;
  const companion = file.instance(value);
  file.scope.companions = [companion];
  file.open(companion);
};

/** It has no symbol, but is bound so that its calls are not taken for those of a secondary constructor. */
function definePrimaryConstructor(file: Collector, node: Syntax | undefined): void {
  if (!node) return;
  const parameters = (node.ofType("class_parameters")?.children ?? []).map((one) => {
    const parameter = { ...parameterOf(file, one), optional: one.has("="), variadic: one.hasModifier("vararg") };
    const { name, role, type, optional, variadic } = parameter;
    const value = variadic ? file.add("builtin", "list", [type]) : type;
    if (optional) file.visit(one.last);
    if (!name || !(one.has("val") || one.has("var"))) file.local(name, value, undefined, role);
    else variable(file, { node: one, name, kind: "field", exported: isExported(file, one) }, () => value, { role });
    return parameter;
  });
  file.bind({ name: CONSTRUCTOR, role: "function", value: UNKNOWN, arity: arityOf(parameters) });
}

/** Makes the current scope that of an extension, if a receiver type stands before `name`. */
function enterReceiver(file: Collector, node: Syntax, name: Syntax): Partial<Binding> {
  const type = typeIn(node);
  if (!type || type.start > name.start) return {};
  const receiver = file.visit(type, "type");
  file.scope.target = receiver;
  file.bind({ name: "this", role: "value", value: receiver });
  file.open(receiver, type.end);
  return { role: "extension", receiver };
}

/** Reads the declared result type and the body, and gives the result. */
export function readBody(file: Collector, node: Syntax): Ref {
  const after = node.ofType("function_value_parameters")?.end ?? node.start;
  const [type, body] = [
    node.children.find((child) => isType(child) && child.start >= after),
    node.ofType("function_body"),
  ];
  const [declared, computed] = [file.visit(type, "type"), file.visit(body?.last)];
  return type ? declared : body?.has("=") ? computed : FOREIGN;
}

const defineFunction: Statement = (file, node) => {
  const name = node.get("name");
  if (!name) return;
  const [kind, body] = [file.scope.kind === "type" ? "method" : "function", node.ofType("function_body")] as const;
  const declared = { node, name, kind, body, exported: isExported(file, node), typeParameters: typeParametersOf(node) };
  const found: Partial<Binding> = { private: isFilePrivate(file, node) };
  const binding = define(file, declared, () => {
    file.visit(node.ofType("modifiers"));
    Object.assign(found, enterReceiver(file, node, name));
    found.arity = bindParameters(file, parametersOf(file, node));
    // An override inherits its defaults.
    if (node.hasModifier("override")) found.arity = { least: 0, most: found.arity?.most ?? MANY };
    file.scope.returns = readBody(file, node);
  });
  Object.assign(binding, found);
};

const defineConstructor: Statement = (file, node) => {
  const [body, delegation] = [node.ofType("block"), node.ofType("constructor_delegation_call")];
  const start = node.ofType("function_value_parameters")?.start ?? node.start;
  const declared = { node, name: node.spanning(start, start), label: "constructor", kind: "method", body } as const;
  let arity: Binding["arity"];
  const binding = define(
    file,
    { ...declared, exported: isExported(file, node), binding: { name: CONSTRUCTOR } },
    () => {
      arity = bindParameters(file, parametersOf(file, node));
      if (delegation) {
        const [self, given] = [file.lookUp("this", "value", delegation), argumentsOf(delegation)];
        const callee = file.select(delegation.has("super") ? file.add("super", self) : self, CONSTRUCTOR, given.length);
        callWith(file, file.use(callee, delegation), given);
      }
      file.visit(body);
    },
  );
  binding.arity = arity;
};

function readProperty(file: Collector, node: Syntax, initialiser: Syntax | undefined): Ref {
  const [delegate, getter] = [node.ofType("property_delegate")?.last, node.ofType("getter")];
  const [initial, delegated] = [file.visit(initialiser), file.visit(delegate)];
  const computed = getter ? file.block(() => readBody(file, getter)) : UNKNOWN;
  file.visit(node.ofType("setter")?.ofType("function_body"));
  if (delegate?.first?.text === "lazy") return file.add("element", delegated);
  return initialiser ? initial : getter?.last?.has("=") ? computed : UNKNOWN;
}

const defineProperty: Statement = (file, node) => {
  const target = variableIn(node);
  const name = target?.ofType("identifier");
  if (!target) return;
  const next = node.children[node.children.indexOf(target) + 1];
  const initialiser = node.has("=") ? next : undefined;
  if (!name || file.isLocal)
    return bindVariable(file, target, readProperty(file, node, initialiser), node.end, initialiser);

  const type = typeIn(target);
  const binding: Partial<Binding> = { role: roleOf(type ?? initialiser), private: isFilePrivate(file, node) };
  const kind = file.scope.kind === "type" ? "field" : "variable";
  const read = (): Ref => {
    Object.assign(binding, enterReceiver(file, node, name));
    // A call that fits no count keeps an extension property apart from a function of its name.
    if (binding.role === "extension") binding.arity = { least: MANY, most: 0 };
    const [declared, computed] = [file.visit(type, "type"), readProperty(file, node, initialiser)];
    return type ? declared : computed;
  };
  const declared = { node, name, kind, exported: isExported(file, node) } as const;
  variable(file, declared, () => withTypeParameters(file, typeParametersOf(node), () => file.block(read)), binding);
};

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    const header = node.ofType("package_header");
    enterPackage(file, dotted(header?.first?.children ?? []));
    file.visitAll(node.children.filter((child) => child !== header));
  },
  import: (file, node) => importPath(file, node.first?.children ?? [], node.has("*"), node.children[1]),
  "class_declaration object_declaration companion_object": defineType,
  function_declaration: defineFunction,
  secondary_constructor: defineConstructor,
  property_declaration: defineProperty,
  enum_entry(file, node) {
    const [name, body] = [node.ofType("identifier"), node.ofType("class_body")];
    if (!name) return;
    variable(file, { node, name, body, kind: "field", exported: true }, () => {
      const self = file.lookUp("this", "value", name);
      file.visitAll(argumentsOf(node));
      return body ? anonymousType(file, [self], body) : self;
    });
  },
  type_alias(file, node) {
    const name = node.get("type");
    if (!name) return;
    variable(file, { node, name, kind: "type", exported: isExported(file, node) }, () =>
      withTypeParameters(file, typeParametersOf(node), () => file.visit(node.last, "type")),
    );
  },
};
