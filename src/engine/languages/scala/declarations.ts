import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  arityOf,
  bindParameters,
  define,
  enterType,
  type Parameter,
  type TypeParameter,
  typeOr,
  variable,
  withTypeParameters,
} from "../../resolve/extract/declarations.ts";
import { type Binding, CONSTRUCTOR, MANY, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindPattern } from "./patterns.ts";

const KINDS: Record<string, SymbolKind> = {
  class_definition: "class",
  object_definition: "class",
  full_enum_case: "class",
  trait_definition: "interface",
  enum_definition: "enum",
};

/** An indented body takes in the blank lines after it. */
const trimmed = (node: Syntax) => node.spanning(node.start, node.start + node.text.trimEnd().length);
/** `private[shop]` leaves it open to that package. */
const isExported = (file: Collector, node: Syntax) =>
  !file.isLocal && !/\bprivate\b(?!\[(?!this))/.test(node.ofType("modifiers")?.text ?? "");
const isImplicit = (list: Syntax) => list.has("implicit") || list.has("using");

function typeParametersOf(node: Syntax): TypeParameter[] {
  const parts = node.ofType("type_parameters")?.children ?? [];
  return parts.flatMap((part, index) => {
    const name = part.field === "name" ? part : part.get("name");
    const bound = part.ofType("upper_bound") ?? parts[index + 1];
    return name ? { name, bounds: bound?.type === "upper_bound" ? bound.children : [] } : [];
  });
}

export function parameterOf(file: Collector, node: Syntax): Parameter {
  const [type, fallback] = [node.get("type"), node.get("default_value")];
  const variadic = type?.type === "repeated_parameter_type";
  file.visit(fallback);
  return { name: node.get("name"), type: file.visit(type, "type"), optional: fallback !== undefined, variadic };
}

/** A later trait overrides an earlier one. */
export const basesIn = (file: Collector, parts: Syntax[]): Ref[] =>
  file
    .visitAll(
      parts.filter(({ type }) => /type/.test(type)),
      "type",
    )
    .reverse();

/** The types in `A with B`, `A & B` or `A | B`, however they are grouped. */
export function partsOf(type: Syntax): Syntax[] {
  const isGroup =
    /^(compound|infix)_type$/.test(type.type) || (type.type === "tuple_type" && type.children.length === 1);
  return isGroup ? type.children.flatMap(partsOf) : [type];
}

function defineFields(file: Collector, node: Syntax): void {
  const lists = node.allOfType("class_parameters").map((list) =>
    list.allOfType("class_parameter").map((one) => {
      const parameter = parameterOf(file, one);
      const { name, type, variadic } = parameter;
      const value = variadic ? file.add("builtin", "list", [type]) : type;
      const isField = node.has("case") || node.type === "full_enum_case" || one.has("val") || one.has("var");
      if (!name || !isField) file.local(name, value);
      else variable(file, { node: one, name, kind: "field", exported: isExported(file, one) }, () => value);
      return parameter;
    }),
  );
  // The primary constructor has no symbol, but its calls must not be taken for those of an auxiliary one.
  file.bind({ name: CONSTRUCTOR, role: "function", value: UNKNOWN, arity: arityOf(lists[0] ?? []) });
}

const defineType: Statement = (file, node) => {
  const [name, body, kind = "class"] = [node.get("name"), node.get("body"), KINDS[node.type]];
  if (!name) return;
  const declared = { node: trimmed(node), name, kind, body, exported: isExported(file, node) };
  const enumeration = node.type === "full_enum_case" ? [file.lookUp("this", "value", name)] : [];
  const header = () => ({ bases: [...basesIn(file, node.inside("extend")), ...enumeration] });
  let typeScope = file.scope;
  const binding = define(file, { ...declared, header, typeParameters: typeParametersOf(node) }, (itself) => {
    typeScope = file.scope;
    enterType(file, itself);
    defineFields(file, node);
    file.visitAll([...node.allOfType("annotation"), ...(node.get("extend")?.allOfType("arguments") ?? [])]);
    file.visitAll(body?.children);
  });
  if (node.type === "object_definition") Object.assign(binding, { role: "value", value: file.instance(binding.value) });
  if (!node.hasModifier("implicit") || node.type !== "class_definition") return;
  // An implicit class lends its methods to the type of its first parameter.
  const [wrapped, ...members] = typeScope.bindings.filter((one) => one.name !== "this" && one.name !== CONSTRUCTOR);
  for (const member of members.filter(({ role }) => role === "function")) {
    file.bind({ ...member, role: "extension", receiver: wrapped?.value });
  }
};

function defineFunction(file: Collector, node: Syntax, extension?: Syntax): void {
  const [name, body] = [node.get("name"), node.get("body")];
  if (!name) return;
  const kind = file.scope.kind === "type" ? "method" : "function";
  const typeParameters = [extension ?? [], node].flat().flatMap(typeParametersOf);
  const found: Partial<Binding> = name.text === "this" ? { name: CONSTRUCTOR } : {};
  const read = (list: Syntax) => list.allOfType("parameter").map((one) => parameterOf(file, one));
  const declared = { node: trimmed(node), name, kind, body, exported: isExported(file, node), typeParameters } as const;
  const binding = define(file, declared, () => {
    const [receiver] = extension?.allOfType("parameters").flatMap(read) ?? [];
    if (receiver) {
      Object.assign(found, { role: "extension", receiver: receiver.type });
      file.scope.target = receiver.type;
      file.local(receiver.name, receiver.type);
    }
    const lists = node.allOfType("parameters");
    const first = lists.find((list) => !isImplicit(list));
    for (const list of lists) if (list !== first) bindParameters(file, read(list));
    const arity = bindParameters(file, first ? read(first) : []);
    // Without a list, arguments go to the result. An override inherits its defaults.
    if (first) found.arity = node.hasModifier("override") ? { least: 0, most: arity?.most ?? MANY } : arity;
    file.visitAll(node.allOfType("annotation"));
    file.scope.returns = typeOr(file, node.get("return_type"), body);
  });
  Object.assign(binding, found);
}

function defineValue(file: Collector, node: Syntax, name: Syntax, read: () => Ref): void {
  const kind = file.scope.kind === "type" ? "field" : "variable";
  if (file.isLocal) file.local(name, read());
  else variable(file, { node: trimmed(node), name, kind, exported: isExported(file, node) }, read);
}

const defineValues: Statement = (file, node) => {
  const pattern = node.get("pattern");
  const read = () => typeOr(file, node.get("type"), node.get("value"));
  if (pattern && !pattern.type.startsWith("identifier")) return bindPattern(file, pattern, read());
  const names = pattern?.first ? pattern.children : pattern ? [pattern] : node.getAll("name");
  for (const name of names) defineValue(file, node, name, read);
};

const defineGiven: Statement = (file, node) => {
  const [name, type, body] = [node.get("name"), node.get("return_type"), node.get("body")];
  const read = () =>
    withTypeParameters(file, typeParametersOf(node), () =>
      file.block(() => {
        const parameters = node.allOfType("parameters").flatMap((list) => list.allOfType("parameter"));
        for (const one of parameters) file.local(one.get("name"), file.visit(one.get("type"), "type"));
        const hasMembers = body?.type.endsWith("template_body");
        return hasMembers ? anonymousType(file, [file.visit(type, "type")], body) : typeOr(file, type, body);
      }),
    );
  if (name) defineValue(file, node, name, read);
  else read();
};

export const DECLARATIONS: Record<string, Statement> = {
  [Object.keys(KINDS).join(" ")]: defineType,
  "function_definition function_declaration": (file, node) => defineFunction(file, node),
  "val_definition var_definition val_declaration var_declaration": defineValues,
  given_definition: defineGiven,
  extension_definition(file, node) {
    for (const method of node.allOfType("function_definition", "function_declaration"))
      defineFunction(file, method, node);
  },
  simple_enum_case(file, node) {
    const name = node.get("name");
    if (name) defineValue(file, node, name, () => file.lookUp("this", "value", name));
  },
  type_definition(file, node) {
    const name = node.get("name");
    if (!name) return;
    variable(file, { node: trimmed(node), name, kind: "type", exported: isExported(file, node) }, () =>
      withTypeParameters(file, typeParametersOf(node), () => file.visit(node.get("type"), "type")),
    );
  },
  self_type(file, node) {
    const [alias, type] = node.children;
    if (alias?.type === "identifier" && alias.text !== "this") file.local(alias, file.lookUp("this", "value", node));
    if (!type) return;
    // Like a base, it is looked up outside the type, whose own members depend on it.
    file.scope.delegates = file.resume(file.scope.parent ?? 0, () => basesIn(file, partsOf(type)));
  },
};
