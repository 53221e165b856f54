import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  arityOf,
  bindParameters,
  define,
  enterType,
  type TypeParameter,
  variable,
  withTypeParameters,
} from "../../resolve/extract/declarations.ts";
import { callOverloaded, constructOverloaded } from "../../resolve/extract/overloads.ts";
import { type Binding, CONSTRUCTOR, FOREIGN, MANY, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotationsOf } from "../jvm/annotations.ts";
import { inject, isInjected, offerBean } from "../jvm/beans.ts";
import { dotted, enterPackage, importPath } from "../jvm/packages.ts";
import { bindFacade } from "../jvm/properties.ts";
import { argumentsFrom } from "./calls.ts";
import { bindVariable, isType, parameterOf, parametersOf, roleOf, typeIn, variableIn } from "./variables.ts";

const isExported = (file: Collector, node: Syntax) => !file.isLocal && !node.hasModifier("private");
const isFilePrivate = (file: Collector, node: Syntax) => file.scope.kind === "namespace" && node.hasModifier("private");
const typeParametersOf = (node: Syntax): TypeParameter[] =>
  (node.ofType("type_parameters")?.children ?? []).map((one) => ({
    name: one.ofType("type_identifier"),
    bounds: one.children.filter(isType),
  }));
const specifiersOf = (node: Syntax) => node.allOfType("delegation_specifier").flatMap((one) => one.last ?? []);
const argumentsOf = (node: Syntax) => argumentsFrom(node.ofType("value_arguments")?.children ?? []);

/** The grammar leaves an accessor on a line of its own beside its property. This moves each into its property. */
export function withAccessors(body: Syntax | undefined): Syntax | undefined {
  const members: Syntax[] = [];
  for (const member of body?.children.splice(0) ?? []) {
    const property = /^[gs]etter$/.test(member.type) ? members.at(-1) : undefined;
    (property?.type === "property_declaration" ? property.children : members).push(member);
  }
  for (const member of members) body?.children.push(member);
  return body;
}

export const basesOf = (file: Collector, node: Syntax): Ref[] =>
  specifiersOf(node).map((specifier) => file.visit(isType(specifier) ? specifier : typeIn(specifier), "type"));

/** Reads the constructor calls and delegates among the base types, which see the constructor's parameters. */
export function initialiseBases(file: Collector, node: Syntax, bases: Ref[]): void {
  for (const [index, specifier] of specifiersOf(node).entries()) {
    if (specifier.type === "explicit_delegation") file.visit(specifier.last);
    if (specifier.type === "constructor_invocation") {
      const name = specifier.first?.allOfType("type_identifier").at(-1) ?? specifier;
      constructOverloaded(file, bases[index] ?? UNKNOWN, argumentsOf(specifier), name);
    }
  }
}

function kindOf(node: Syntax): SymbolKind {
  return node.has("interface") ? "interface" : node.has("enum") ? "enum" : "class";
}

const defineType: Statement = (file, node) => {
  const [named, body, kind] = [
    node.ofType("type_identifier"),
    node.ofType("class_body", "enum_class_body"),
    kindOf(node),
  ];
  const name = named ?? node.spanning(node.start, node.start);
  const declared = { node, name, label: named?.text ?? "Companion", kind, body, exported: isExported(file, node) };
  const header = () => ({ bases: [...basesOf(file, node), ...(kind === "enum" ? [FOREIGN] : [])] });
  const binding = { private: isFilePrivate(file, node) };
  const { value } = define(file, { ...declared, binding, header, typeParameters: typeParametersOf(node) }, (itself) => {
    const self = enterType(file, itself);
    if (node.type === "object_declaration") file.scope.companions = [self];
    // `Job { }` makes an instance of a `fun interface`. The grammar was not shown the first word.
    if (
      kind === "interface" &&
      /\bfun +interface +$/.test(node.spanning(Math.max(0, name.start - 20), name.start).text)
    ) {
      file.bind({ name: CONSTRUCTOR, role: "function", value: UNKNOWN, arity: { least: 1, most: 1 } });
    }
    file.visit(node.ofType("modifiers"));
    offerBean(file, annotationsOf(node), itself, [name, ...specifiersOf(node)]);
    definePrimaryConstructor(file, node.ofType("primary_constructor"));
    initialiseBases(file, node, file.scope.bases ?? []);
    file.visitAll(withAccessors(body)?.children);
  });
  if (node.type !== "companion_object") return;
  const companion = file.instance(value);
  file.scope.companions = [companion];
  file.open(companion);
};

/** It has no symbol, but is bound so that its calls are not taken for those of a secondary constructor. */
function definePrimaryConstructor(file: Collector, node: Syntax | undefined): void {
  if (!node) return;
  const parameters = node.allOfType("class_parameter").map((one) => {
    const parameter = { ...parameterOf(file, one), optional: one.has("="), variadic: one.hasModifier("vararg") };
    const { name, role, type, optional, variadic } = parameter;
    const value = variadic ? file.add("builtin", "list", [type]) : type;
    if (optional) file.visit(one.last);
    if (!name || !one.ofType("binding_pattern_kind")) file.local(name, value, undefined, role);
    else variable(file, { node: one, name, kind: "field", exported: isExported(file, one) }, () => value, { role });
    return parameter;
  });
  if (isInjected(file, annotationsOf(node), true)) inject(file, parameters);
  const signature = { kind: "function" as const, parameters: parameters.map(({ type }) => type) };
  const value = file.within(signature, (id) => file.add("definition", id));
  file.bind({ name: CONSTRUCTOR, role: "function", value, arity: arityOf(parameters) });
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
  const name = node.ofType("simple_identifier");
  if (!name) return;
  const [kind, body] = [file.scope.kind === "type" ? "method" : "function", node.ofType("function_body")] as const;
  const declared = { node, name, kind, body, exported: isExported(file, node), typeParameters: typeParametersOf(node) };
  const found: Partial<Binding> = { private: isFilePrivate(file, node) };
  const binding = define(file, declared, (itself) => {
    file.visit(node.ofType("modifiers"));
    Object.assign(found, enterReceiver(file, node, name));
    const [parameters, annotations] = [parametersOf(file, node), annotationsOf(node)];
    found.arity = bindParameters(file, parameters);
    offerBean(file, annotations, itself, node.children.filter(isType).slice(-1));
    if (isInjected(file, annotations, false)) inject(file, parameters);
    // An override inherits its defaults.
    if (node.hasModifier("override")) found.arity = { least: 0, most: found.arity?.most ?? MANY };
    file.scope.returns = readBody(file, node);
  });
  Object.assign(binding, found);
};

const defineConstructor: Statement = (file, node) => {
  const [body, delegation] = [node.ofType("statements"), node.ofType("constructor_delegation_call")];
  const start = node.ofType("function_value_parameters")?.start ?? node.start;
  const declared = { node, name: node.spanning(start, start), label: "constructor", kind: "method", body } as const;
  let arity: Binding["arity"];
  const binding = define(
    file,
    { ...declared, exported: isExported(file, node), binding: { name: CONSTRUCTOR } },
    () => {
      arity = bindParameters(file, parametersOf(file, node));
      if (delegation) {
        const [self, call] = [file.lookUp("this", "value", delegation), argumentsOf(delegation)];
        const callee = file.select(
          delegation.has("super") ? file.add("super", self) : self,
          CONSTRUCTOR,
          call.given.length,
        );
        callOverloaded(file, file.use(callee, delegation), call);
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
  const name = target?.ofType("simple_identifier");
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
    if (isInjected(file, annotationsOf(node), false)) inject(file, [{ name, type: declared }]);
    return type ? declared : computed;
  };
  const declared = {
    node: node.spanning(node.start, Math.max(node.end, node.last?.end ?? 0)),
    name,
    kind,
    exported: isExported(file, node),
  } as const;
  variable(file, declared, () => withTypeParameters(file, typeParametersOf(node), () => file.block(read)), binding);
};

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    const header = node.ofType("package_header");
    enterPackage(file, dotted(header?.first?.children ?? []));
    withAccessors(node);
    file.visitAll(node.children.filter((child) => child !== header));
    bindFacade(file, node);
  },
  import_header: (file, node) =>
    importPath(
      file,
      node.first?.children ?? [],
      node.last?.type === "wildcard_import",
      node.ofType("import_alias")?.first,
    ),
  "class_declaration object_declaration companion_object": defineType,
  function_declaration: defineFunction,
  secondary_constructor: defineConstructor,
  property_declaration: defineProperty,
  enum_entry(file, node) {
    const [name, body] = [node.ofType("simple_identifier"), withAccessors(node.ofType("class_body"))];
    if (!name) return;
    variable(file, { node, name, body, kind: "field", exported: true }, () => {
      const self = file.lookUp("this", "value", name);
      file.visitAll(argumentsOf(node).given);
      return body ? anonymousType(file, [self], body) : self;
    });
  },
  type_alias(file, node) {
    const name = node.ofType("type_identifier");
    if (!name) return;
    variable(file, { node, name, kind: "type", exported: isExported(file, node) }, () =>
      withTypeParameters(file, typeParametersOf(node), () => file.visit(node.last, "type")),
    );
  },
};
