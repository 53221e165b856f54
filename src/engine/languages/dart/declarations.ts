/**
 *     class Well extends Source with Logs { final Pump pump; Well.dry(this.pump); }
 *     extension on Pump { void prime() {} }
 *
 * A getter and its setter are one field.
 */
import { callWith } from "../../resolve/extract/calls.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { bindParameters, define, enterType, variable, withTypeParameters } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, type Binding, CONSTRUCTOR, type Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { fold } from "./fold.ts";
import { readLibrary } from "./libraries.ts";
import { constructorOf, functionType, parametersOf, typeIn, typeOf, typeParametersOf } from "./types.ts";

/** The members of a class that hold its mixins and its superclass, but not its interfaces. */
export const EXTENDS = "<extends>";

const isExported = (file: Collector, name: Syntax) => !file.isLocal && !name.text.startsWith("_");
const isMember = (file: Collector) => file.scope.kind === "type";
const typesIn = (node: Syntax | undefined) => node?.allOfType("type") ?? [];
const selfOf = (file: Collector, at: Syntax) => file.lookUp("this", "value", at);

const defineType: Statement = (file, node) => {
  const head = node.ofType("mixin_application_class") ?? node;
  const [name, body] = [head.ofType("identifier"), node.ofType("class_body", "enum_body")];
  if (!name) return;
  const parent = head.ofType("superclass", "mixin_application") ?? node;
  // The last mixin is looked at first, and all of them before the superclass.
  const inherited = [...typesIn(parent.ofType("mixins")).reverse(), ...typesIn(parent)];
  const written = [...inherited, ...typesIn(node.ofType("interfaces"))];
  const kind = node.type === "enum_declaration" ? "enum" : "class";
  const header = () => ({ bases: file.visitAll(written, "type") });
  define(
    file,
    { node, name, kind, body, header, exported: isExported(file, name), typeParameters: typeParametersOf(head) },
    (itself) => {
      enterType(file, itself);
      // What a mixin is `on` comes from the class that uses it.
      const count = node.type === "mixin_declaration" ? 0 : inherited.length;
      for (const value of file.scope.bases?.slice(0, count) ?? []) file.bind({ name: EXTENDS, role: "value", value });
      file.visitAll([...node.allOfType("annotation"), ...(body?.children ?? [])]);
    },
  );
};

const defineExtension: Statement = (file, node) => {
  const [library, name] = [file.scopeId, node.get("name")];
  const read = (receiver: Ref) => {
    file.bind({ name: "this", role: "value", value: receiver });
    file.open(receiver, node.get("body")?.start);
    file.visitAll(node.inside("body"));
    for (const binding of file.scope.bindings.slice(1)) file.bind({ ...binding, role: "extension", receiver }, library);
  };
  const typeParameters = typeParametersOf(node);
  if (!name)
    return withTypeParameters(file, typeParameters, () =>
      file.within({ kind: "type" }, (id) => {
        file.open(file.add("definition", id));
        read(typeOf(file, node));
      }),
    );
  define(
    file,
    { node, name, kind: "class", body: node.get("body"), exported: isExported(file, name), typeParameters },
    (itself) => {
      file.open(itself);
      read(typeOf(file, node));
    },
  );
};

/** `super.named(a)` or `this(a)`, after a constructor's colon. */
const delegation: Statement = (file, node) => {
  const [owner, name, given] = [node.ofType("super", "this"), node.ofType("identifier"), node.ofType("arguments")];
  if (!owner || !given) return void file.visitAll(node.children);
  const type = file.visit(owner);
  const callee = name ? file.member(type, name, ANY_COUNT) : file.use(file.select(type, CONSTRUCTOR, ANY_COUNT), owner);
  callWith(file, callee, given.children);
};

function defineFunction(file: Collector, node: Syntax, head: Syntax, body: Syntax | undefined): void {
  const signature = head.children.find(({ type }) => type.endsWith("_signature")) ?? head;
  // The grammar takes a method without a return type for a constructor.
  const isOwnName = signature.ofType("identifier")?.text === file.list.symbols[file.scope.symbol ?? -1]?.name;
  const [isConstructor, isOperator] = [
    signature.type.includes("constructor") && isOwnName,
    signature.type === "operator_signature",
  ];
  const list = signature.ofType("formal_parameter_list");
  const names = signature.allOfType("identifier").filter(({ start }) => !list || start < list.start);
  const name = isOperator ? operatorIn(signature) : names.at(-1);
  if (!name) return;
  const readRest = () => {
    bindParameters(file, parametersOf(file, list));
    file.visitAll(head.allOfType("initializers", "redirection"));
    const computed = file.visit(body);
    return typeIn(signature) ? typeOf(file, signature) : computed;
  };
  const declared = { node, name, body, exported: isExported(file, name) };
  if (/^[gs]etter/.test(signature.type)) {
    const kind = isMember(file) ? "field" : "variable";
    variable(file, { ...declared, kind, overloads: true }, () => file.block(readRest), { weak: signature.has("set") });
    return;
  }
  const binding: Partial<Binding> = isConstructor && names.length === 1 ? { name: CONSTRUCTOR } : {};
  if (!body && !isConstructor && isMember(file)) binding.weak = true;
  const kind = isMember(file) ? "method" : "function";
  define(file, { ...declared, kind, binding, typeParameters: typeParametersOf(signature) }, () => {
    const redirect = isConstructor ? typeIn(signature) : undefined;
    if (redirect)
      constructorOf(
        file,
        redirect,
        signature.children.find(({ type, start }) => type === "identifier" && start > redirect.start),
      );
    const result = readRest();
    file.scope.returns = isConstructor ? selfOf(file, name) : result;
  });
}

function operatorIn(signature: Syntax): Syntax | undefined {
  const [whole, sign = ""] = /^.*?\boperator\s*([^\s(]+)/s.exec(signature.text) ?? [];
  const end = signature.start + (whole?.length ?? 0);
  return whole ? signature.spanning(end - sign.length, end) : undefined;
}

function defineVariable(file: Collector, node: Syntax, name: Syntax | undefined, value: Syntax | undefined): void {
  const read = () => {
    const [declared, initial] = [typeOf(file, node), file.visit(value)];
    return typeIn(node) ? declared : initial;
  };
  if (!name || file.isLocal) file.local(name, read(), value?.end ?? name?.end);
  else
    variable(file, { node, name, kind: isMember(file) ? "field" : "variable", exported: isExported(file, name) }, read);
}

export const DECLARATIONS: Record<string, Statement> = {
  "<root>": (file, node) => readLibrary(file, fold(node)),
  "class_definition mixin_declaration enum_declaration": defineType,
  extension_declaration: defineExtension,
  function: (file, node) => defineFunction(file, node, node.first ?? node, node.last),
  "function_signature getter_signature setter_signature": (file, node) => defineFunction(file, node, node, undefined),
  declaration(file, node) {
    const list = node.ofType("static_final_declaration_list", "initialized_identifier_list");
    if (!list) return defineFunction(file, node, node, undefined);
    for (const { children } of list.children) defineVariable(file, node, children[0], children[1]);
  },
  initialized_variable_definition(file, node) {
    defineVariable(file, node, node.get("name"), node.get("value"));
    for (const { children } of node.allOfType("initialized_identifier"))
      defineVariable(file, node, children[0], children[1]);
  },
  "initializer_list_entry redirection": delegation,
  field_initializer(file, node) {
    const name = node.ofType("identifier");
    file.member(selfOf(file, node), name, "value");
    if (node.last !== name) file.visit(node.last);
  },
  enum_constant(file, node) {
    const name = node.get("name");
    if (!name) return;
    variable(file, { node, name, kind: "field", exported: true }, () => {
      file.visit(node.ofType("argument_part"));
      return selfOf(file, name);
    });
  },
  type_alias(file, node) {
    const isOldForm = !node.has("=");
    const name = isOldForm ? node.allOfType("type").at(-1) : node.ofType("type");
    if (!name) return;
    const read = () => (isOldForm ? functionType(file, node, "type") : file.visit(node.last, "type"));
    const declared = { node, name, kind: "type", exported: isExported(file, name) } as const;
    variable(file, declared, () => withTypeParameters(file, typeParametersOf(node), read));
  },
};
