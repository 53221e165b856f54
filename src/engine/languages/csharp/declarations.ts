/**
 *     public partial class Signup(Mailer mailer) : Form { public Pump Pump { get; } }
 *     static class Pumps { static void Prime(this Pump pump) { } }
 */
import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import {
  arityOf,
  bindParameters,
  define,
  enterType,
  type Parameter,
  variable,
  withTypeParameters,
} from "../../resolve/extract/declarations.ts";
import { type Arguments, callOverloaded, constructOverloaded } from "../../resolve/extract/overloads.ts";
import { type Binding, CONSTRUCTOR, FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { CONVERSION } from "./conversions.ts";
import { extensionsKey, NAMESPACES, namespaceOf } from "./namespaces.ts";
import { identifierOf, typeParametersOf, withCount } from "./types.ts";
import { expecting, readVariables } from "./variables.ts";

/** The name under which an indexer is bound. */
export const INDEXER = "this[]";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  struct_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
};

const hasModifier = (node: Syntax, word: string) => node.allOfType("modifier").some(({ text }) => text === word);
const readAttributes = (file: Collector, node: Syntax) => file.visitAll(node.allOfType("attribute_list"));
export const argumentsOf = (node: Syntax | undefined): Syntax[] =>
  node?.ofType("argument_list", "attribute_argument_list")?.children.flatMap((one) => one.last ?? one) ?? [];

export function callOf(node: Syntax): Arguments {
  const named = node.ofType("argument_list")?.children.findIndex((one) => one.has(":")) ?? -1;
  return { given: argumentsOf(node), positional: named < 0 ? undefined : named };
}

/** A class's members are private unless they say otherwise, and an interface's are public. */
function isExported(file: Collector, node: Syntax): boolean {
  const owner = file.list.symbols[file.scope.symbol ?? -1];
  if (file.isLocal || hasModifier(node, "file")) return false;
  return owner?.kind !== "class" || ["public", "internal", "protected"].some((word) => hasModifier(node, word));
}

export function parametersOf(file: Collector, list: Syntax | undefined): Parameter[] {
  const plain = (list?.allOfType("parameter") ?? []).map((one): Parameter => {
    readAttributes(file, one);
    if (one.has("=") && one.last !== one.get("name")) file.visit(one.last);
    return { name: one.get("name"), type: file.visit(one.get("type"), "type"), optional: one.has("=") };
  });
  if (!list?.has("params")) return plain;
  return [
    ...plain,
    { name: list.get("name"), type: file.add("element", file.visit(list.get("type"), "type")), variadic: true },
  ];
}

/** A record's parameters are properties. A class's are only seen by its members. */
function definePrimaryConstructor(file: Collector, node: Syntax, list: Syntax): void {
  const parameters = parametersOf(file, list);
  for (const [index, { name, type }] of parameters.entries()) {
    if (!name || node.type !== "record_declaration")
      file.bind({ name: name?.text ?? "", role: "value", value: type, weak: true });
    else variable(file, { node: list.children[index] ?? name, name, kind: "field", exported: true }, () => type);
  }
  file.bind({ name: CONSTRUCTOR, role: "function", value: UNKNOWN, arity: arityOf(parameters) });
}

const defineType: Statement = (file, node) => {
  const [name, body, kind = "class"] = [node.get("name"), node.get("body"), KINDS[node.type]];
  if (!name) return;
  const [typeParameters, baseList] = [typeParametersOf(node), node.ofType("base_list")];
  const bound = withCount(name.text, typeParameters.length);
  const key = hasModifier(node, "partial") ? `partial ${file.scope.key ?? namespaceOf(file)} ${bound}` : undefined;
  const written = baseList?.children.filter(({ type }) => type !== "argument_list") ?? [];
  const header = () => ({
    bases: kind === "enum" ? [FOREIGN] : written.map((one) => file.visit(one.get("type") ?? one, "type")),
  });
  const binding = { name: bound, private: hasModifier(node, "file") };
  define(
    file,
    { node, name, kind, body, key, header, binding, typeParameters, exported: isExported(file, node) },
    (itself) => {
      enterType(file, itself);
      readAttributes(file, node);
      const [list, [base]] = [node.ofType("parameter_list"), written];
      if (list) definePrimaryConstructor(file, node, list);
      const call = [baseList, base].find((one) => one?.ofType("argument_list"));
      if (call && base)
        constructOverloaded(
          file,
          file.scope.bases?.[0] ?? UNKNOWN,
          callOf(call),
          identifierOf(base.get("type") ?? base),
        );
      file.visitAll(body?.children);
    },
  );
};

/** Binds a static method a second time, as the receiver sees it: without its first parameter. */
function offerExtension(file: Collector, name: string, parameters: Parameter[]): void {
  const [{ symbol, typeParameters, returns }, [first, ...rest]] = [file.scope, parameters];
  const [receiver, key] = [first?.type, extensionsKey(namespaceOf(file))];
  const scope = {
    kind: "function",
    symbol,
    typeParameters,
    returns,
    target: receiver,
    parameters: rest.map(({ type }) => type),
  } as const;
  file.within({ kind: "block", key }, () => {
    const enter = () => file.within(scope, (id) => file.add("definition", id));
    // As around any generic function, a block stands between it and the scope that binds it.
    const value = typeParameters ? file.block(enter) : enter();
    file.bind({ name, role: "extension", value, symbol, receiver, arity: arityOf(rest) });
  });
}

/** The words that stand for the name of a member which has none, such as `operator +`. */
function standIn(node: Syntax): Syntax {
  const head = node.spanning(node.allOfType("attribute_list").at(-1)?.end ?? node.start, node.get("parameters")?.start);
  const start = head.start + Math.max(0, head.text.search(/\b(operator|this)\b/));
  return node.spanning(start, head.start + head.text.trimEnd().length);
}

const defineMethod: Statement = (file, node) => {
  const [name = standIn(node), body] = [
    node.get("name"),
    node.get("body") ?? node.get("value") ?? node.get("accessors"),
  ];
  const label = { destructor_declaration: `~${name.text}`, indexer_declaration: INDEXER }[node.type] ?? name.text;
  const isConstructor = node.type === "constructor_declaration";
  const binding: Partial<Binding> = {
    name: isConstructor
      ? hasModifier(node, "static")
        ? "<static>"
        : CONSTRUCTOR
      : node.has("implicit")
        ? CONVERSION
        : label,
    // `void IRunner.Run()` is not called by its name, and `partial void Run();` is only a promise.
    weak: node.ofType("explicit_interface_specifier") !== undefined || (!body && hasModifier(node, "partial")),
  };
  const kind = node.type === "local_function_statement" ? "function" : "method";
  const definition = { node, name, label, kind, body, binding, exported: isExported(file, node) } as const;
  let arity: Binding["arity"];
  define(file, { ...definition, typeParameters: typeParametersOf(node) }, () => {
    readAttributes(file, node);
    file.visitAll(node.ofType("explicit_interface_specifier")?.children, "type");
    const [list, returns] = [node.get("parameters"), file.visit(node.get("returns") ?? node.get("type"), "type")];
    const parameters = parametersOf(file, list);
    file.scope.returns = returns;
    arity = bindParameters(file, parameters);
    if (list?.first && hasModifier(list.first, "this")) offerExtension(file, label, parameters);
    file.visit(node.ofType("constructor_initializer"));
    expecting(file, body, returns);
  }).arity = arity;
};

const defineProperty: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("accessors") ?? node.get("value")];
  if (!name) return;
  const weak = node.ofType("explicit_interface_specifier") !== undefined;
  const read = (): Ref => {
    const type = file.visit(node.get("type"), "type");
    readAttributes(file, node);
    file.within({ kind: "function", returns: type }, () => {
      file.visit(node.get("accessors"));
      expecting(file, node.get("value"), type);
    });
    return type;
  };
  variable(file, { node, name, body, kind: "field", exported: isExported(file, node) }, read, { weak });
};

export const DECLARATIONS: Record<string, Statement> = {
  ...NAMESPACES,
  [Object.keys(KINDS).join(" ")]: defineType,
  "method_declaration constructor_declaration destructor_declaration local_function_statement": defineMethod,
  "operator_declaration conversion_operator_declaration indexer_declaration": defineMethod,
  "property_declaration event_declaration": defineProperty,
  accessor_declaration: (file, node) =>
    file.block(() => {
      const type = file.scopeAt(file.enclosing("function") ?? 0).returns ?? UNKNOWN;
      if (!node.has("get")) file.bind({ name: "value", role: "value", value: type });
      expecting(file, node.get("body"), type);
    }),
  "field_declaration event_field_declaration": (file, node) =>
    readVariables(file, node.ofType("variable_declaration") ?? node, (name, read) =>
      variable(file, { node, name, kind: "field", exported: isExported(file, node) }, () => {
        readAttributes(file, node);
        return read();
      }),
    ),
  variable_declaration: (file, node) => readVariables(file, node, (name, read) => file.local(name, read(), name.end)),
  enum_member_declaration(file, node) {
    const name = node.get("name");
    if (!name) return;
    variable(file, { node, name, kind: "field", exported: true }, () => {
      file.visitAll(node.children.filter((child) => child !== name));
      return file.lookUp("this", "value", name);
    });
  },
  delegate_declaration(file, node) {
    const [name, typeParameters] = [node.get("name"), typeParametersOf(node)];
    if (!name) return;
    const read = () => {
      const parameters = parametersOf(file, node.get("parameters")).map(({ type }) => type);
      return file.add("builtin", "function", [file.visit(node.get("type"), "type"), ...parameters]);
    };
    const declared = { node, name, kind: "type", exported: isExported(file, node) } as const;
    variable(file, declared, () => withTypeParameters(file, typeParameters, read), {
      name: withCount(name.text, typeParameters.length),
    });
  },
  constructor_initializer(file, node) {
    const [self, given] = [file.lookUp("this", "value", node), argumentsOf(node)];
    const callee = file.select(node.has("base") ? file.add("super", self) : self, CONSTRUCTOR, given.length);
    callOverloaded(file, file.use(callee, node), callOf(node));
  },
};
