import { construct } from "../../resolve/extract/calls.ts";
import type { Collector, Handler, Statement } from "../../resolve/extract/collector.ts";
import {
  define,
  enterType,
  type TypeParameter,
  variable,
  withTypeParameters,
} from "../../resolve/extract/declarations.ts";
import { type Binding, CONSTRUCTOR, extensionKey, NEW, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { type Declarator, readParameters, typeOf, unwrap, withoutArguments } from "./declarators.ts";
import { enterFixture, MADE_KEY, madeFunction } from "./macros.ts";
import { along } from "./namespaces.ts";
import { readInitialiser, store } from "./pointers.ts";
import { constIn, qualify } from "./qualifiers.ts";

/** The `template <…>` lines before a declaration, outermost first. */
const templatesOf = new WeakMap<Syntax, Syntax[]>();
/** The name that a `typedef` gives to a struct without one. */
const aliasOf = new WeakMap<Syntax, Syntax>();
const declaredAhead = new WeakMap<Collector, Set<string>>();

const isC = ({ path }: Collector) => path.endsWith(".c");

function typeParametersOf(node: Syntax): TypeParameter[] {
  const parameters = templatesOf.get(node)?.flatMap((template) => template.inside("parameters")) ?? [];
  return parameters.map((one) => ({ name: one.field === "type" ? undefined : one.ofType("type_identifier") }));
}

/** With its `template` lines, and the semicolon that the grammar leaves outside a class. */
function extentOf(file: Collector, node: Syntax): Syntax {
  const following = file.root.spanning(node.end, node.end + 8).text;
  const tail = node.type.endsWith("_specifier") ? (/^\s*;/.exec(following)?.[0].length ?? 0) : 0;
  return node.spanning(templatesOf.get(node)?.[0]?.start ?? node.start, node.end + tail);
}

/** A definition is `static` too if an earlier prototype says so. */
const isStatic = (file: Collector, node: Syntax, name = "") =>
  file.scope.kind === "namespace" &&
  (node.allOfType("storage_class_specifier").some(({ text }) => text === "static") ||
    (isC(file) && file.scope.bindings.some((binding) => binding.private && binding.name === name)));

/** Runs `read` as if inside the class or namespace that is written before a name. */
function qualified(file: Collector, path: Syntax[], read: (qualifier?: string) => void): void {
  const last = path.at(-1);
  if (!last) {
    read();
    return;
  }
  const [owners, qualifier] = [along(file, path), withoutArguments(last).text];
  const target = owners.pop() ?? UNKNOWN;
  file.within({ kind: "extension", key: extensionKey(qualifier), target }, () => {
    enterType(file, target);
    for (const owner of owners.reverse()) file.open(owner);
    const first = file.list.symbols.length;
    read(qualifier);
    // The id keeps only the last qualifier.
    const outer = path.slice(0, -1).map((part) => withoutArguments(part).text);
    const around = file.scopeAt(file.enclosing("namespace") ?? 0).key;
    const symbol = file.list.symbols[first];
    if (symbol && outer.length > 0) symbol.namespace = [around, ...outer].filter(Boolean).join(".");
  });
}

function readInitialisers(file: Collector, node: Syntax): void {
  for (const { first, last } of node.ofType("field_initializer_list")?.children ?? []) {
    if (first?.type === "field_identifier") file.name(first, last?.children.length ?? 0);
    file.visit(last);
  }
}

/** A macro such as `TEST(Suite, Name) { … }` reads as a function without a result. */
function defineByMacro(file: Collector, node: Syntax, macro: Syntax, signature: Syntax): void {
  const [given, body] = [signature.inside("parameters"), node.get("body")];
  const itself = file.name(macro, given.length);
  if (!body) return;
  const made = madeFunction(file, macro, given);
  const { name = macro, label = signature.text.replace(/\s+/g, "") } = made ?? {};
  const binding = { private: made?.isStatic || isStatic(file, node, label) };
  const { value } = define(
    file,
    { node, name, label, body, kind: "function", exported: !binding.private, binding },
    () => {
      if (!made) enterFixture(file, macro, given);
      file.visit(body);
    },
  );
  if (made) return;
  file.within({ kind: "block", key: MADE_KEY }, () => {
    for (const [index, { text }] of given.entries()) {
      file.bind({ name: text, role: "function", value, receiver: index > 0 ? itself : undefined });
    }
  });
}

function defineFunction(file: Collector, node: Syntax, declarator: Declarator): void {
  const { path, name, signature } = declarator;
  if (!name) return;
  if (signature && path.length === 0 && file.scope.kind !== "type" && !node.get("type")) {
    defineByMacro(file, node, name, signature);
    return;
  }
  const [body, isPrivate] = [node.get("body") ?? node.ofType("try_statement"), isStatic(file, node, name.text)];
  const owner = file.scope.kind === "type" ? file.list.symbols[file.scope.symbol ?? -1]?.name : undefined;
  qualified(file, path, (qualifier) => {
    const kind = qualifier !== undefined || file.scope.kind === "type" ? "method" : "function";
    const label = name.type === "operator_cast" ? `operator ${name.get("type")?.text}` : name.text;
    const bound = label === (qualifier ?? owner) ? CONSTRUCTOR : label;
    const declared = { node: extentOf(file, node), name, label, body, qualifier, exported: !isPrivate };
    const binding = { name: bound, weak: !body, private: isPrivate };
    const self = constIn(signature) && qualify(file, file.lookUp("this", "value", name), "const");
    let arity: Binding["arity"];
    define(file, { ...declared, kind, binding, typeParameters: typeParametersOf(node) }, () => {
      if (self !== "") file.bind({ name: "this", role: "value", value: self });
      const result = file.visit(signature?.ofType("trailing_return_type") ?? node.get("type"), "type");
      file.scope.returns = typeOf(file, result, node, declarator);
      arity = readParameters(file, signature);
      readInitialisers(file, node);
      file.visit(body);
    }).arity = arity;
  });
}

/** The value of a variable, given the type written before it. */
function initialise(file: Collector, node: Syntax, type: Ref, declarator: Declarator): Ref {
  const { name, signature, isArray, marks, value = node.get("value") ?? node.get("default_value") } = declarator;
  const storeHere = (stored: Syntax | undefined) =>
    name && !file.isLocal && store(file, stored, name.text, () => file.lookUp(name.text, "value", name));
  // Inside a function `T x(a)` is far more often a variable than the prototype that it also spells.
  const given = signature?.inside("parameters").flatMap((one) => one.get("type") ?? []);
  const isBuilt =
    !isC(file) && (value ? /^(argument|initializer)_list$/.test(value.type) : file.isLocal) && !marks && !isArray;
  if (value?.type === "initializer_list") {
    if (isBuilt && name) file.use(file.select(type, NEW, value.children.length), name);
    readInitialiser(file, value, type, isArray ? storeHere : undefined);
  } else if (isBuilt && type !== UNKNOWN) construct(file, type, given ?? value?.children ?? [], name ?? node);
  else {
    const initial = file.visit(value);
    storeHere(value);
    if (type === UNKNOWN) {
      const kept = marks ? initial : file.derive("copy", [initial]);
      return constIn(node) ? qualify(file, kept, "const") : kept;
    }
  }
  return typeOf(file, type, node, declarator);
}

export function bindLocal(file: Collector, name: Syntax | undefined, value: Ref, from: number): void {
  if (name?.type !== "structured_binding_declarator") file.local(name, value, from);
  else for (const [index, part] of name.children.entries()) file.local(part, file.add("part", value, index), from);
}

const declaration: Statement = (file, node) => {
  const [written, declarators] = [node.get("type"), node.getAll("declarator").map(unwrap)];
  // A type that is defined here must be read once, and as a sibling of the variables.
  const shared = written?.get("body") || declarators.length === 0 ? file.visit(written, "type") : undefined;
  for (const declarator of declarators) {
    const { path, name, signature } = declarator;
    const read = () => initialise(file, node, shared ?? file.visit(written, "type"), declarator);
    if (file.isLocal || !name) bindLocal(file, name, read(), name?.end ?? node.end);
    else if (signature) defineFunction(file, node, declarator);
    else {
      const binding = { private: isStatic(file, node), weak: node.first?.text === "extern" || path.length > 0 };
      qualified(file, path, (qualifier) => {
        const kind = file.scope.kind === "namespace" ? "variable" : "field";
        variable(file, { node, name, kind, qualifier, exported: !binding.private }, read, binding);
      });
    }
  }
};

function readEnumerators(file: Collector, node: Syntax, self: Ref): void {
  for (const member of node.get("body")?.allOfType("enumerator") ?? []) {
    const name = member.get("name");
    if (name) variable(file, { node: member, name, kind: "field", exported: true }, () => self);
  }
}

/** `class Name;` promises a type that this file may never see. Outside a namespace, any `struct Name` does the same. */
function declareAhead(file: Collector, node: Syntax, name: Syntax | undefined): void {
  if (name?.type !== "type_identifier") return;
  const isAlone = !file.isLocal && /^\s*;/.test(node.spanning(node.end, node.end + 8).text);
  const scope = isAlone ? file.scopeId : (file.enclosing("namespace") ?? 0);
  if (!isAlone && file.scopeAt(scope).key !== "") return;
  const declared = declaredAhead.get(file) ?? new Set();
  if (declared.has(`${scope} ${name.text}`)) return;
  declaredAhead.set(file, declared.add(`${scope} ${name.text}`));
  const binding = { name: name.text, role: "type", value: file.add("builtin", name.text, []), weak: true } as const;
  const owner = isAlone && file.scope.kind === "type" ? file.list.symbols[file.scope.symbol ?? -1] : undefined;
  if (!owner) file.bind(binding, scope);
  else {
    // Outside the class's own list, where its fields would find the promise and not `struct Owner::Name { … }`.
    const target = file.add("definition", scope);
    file.within({ kind: "extension", key: extensionKey(owner.name), target }, () => file.bind(binding));
  }
}

const typeDefinition: Handler = (file, node) => {
  const [written, body] = [node.get("name") ?? aliasOf.get(node), node.get("body")];
  if (!body) {
    declareAhead(file, node, written);
    return file.visit(written, "type");
  }
  const [{ path, name }, kind] = [unwrap(written), node.type === "enum_specifier" ? "enum" : "class"] as const;
  if (!name) {
    if (kind === "enum") readEnumerators(file, node, UNKNOWN);
    else file.visitAll(body.children);
    return UNKNOWN;
  }
  const bases = node.ofType("base_class_clause")?.children.filter(({ type }) => type !== "access_specifier");
  const header = () => ({ bases: file.visitAll(bases, "type") });
  let self = UNKNOWN;
  qualified(file, path, (qualifier) => {
    const outer = file.scopeId;
    const declared = { node: extentOf(file, node), name, kind, body, qualifier, exported: !file.isLocal };
    // A specialisation gives way to the template itself.
    const binding = { weak: written?.type === "template_type" };
    define(file, { ...declared, header, binding, typeParameters: typeParametersOf(node) }, (itself) => {
      self = enterType(file, itself);
      if (kind === "class") return void file.visitAll(body.children);
      readEnumerators(file, node, self);
      if (node.has("class") || node.has("struct")) return;
      for (const member of file.scope.bindings) if (member.name !== "this") file.bind(member, outer);
    });
  });
  return self;
};

const alias: Statement = (file, node) => {
  const type = node.get("type");
  const names = (node.get("name") ? node.getAll("name") : node.getAll("declarator")).flatMap(
    (one) => unwrap(one).name ?? [],
  );
  if (type?.get("body") && names[0] && (type.get("name") ?? names[0]).text === names[0].text)
    aliasOf.set(type, names[0]);
  const shared = type?.get("body") ? file.visit(type, "type") : undefined;
  for (const name of names.slice(type && aliasOf.has(type) ? 1 : 0)) {
    // `typedef struct S S;` only lets C name the struct without its keyword.
    if (type?.get("name")?.text === name.text && type.type.endsWith("_specifier")) {
      file.visit(type, "type");
      continue;
    }
    const { marks = "" } =
      node
        .getAll("declarator")
        .map(unwrap)
        .find((one) => one.name === name) ?? {};
    const aliased = () => shared ?? withTypeParameters(file, typeParametersOf(node), () => file.visit(type, "type"));
    const read = () => (marks ? qualify(file, aliased(), marks) : aliased());
    variable(file, { node: extentOf(file, node), name, kind: "type", exported: !file.isLocal }, read);
  }
};

export const TYPE_DEFINITIONS: Record<string, Handler> = {
  "class_specifier struct_specifier union_specifier enum_specifier": typeDefinition,
};

export const DECLARATIONS: Record<string, Statement> = {
  template_declaration(file, node) {
    if (node.last) templatesOf.set(node.last, [...(templatesOf.get(node) ?? []), node]);
    file.visit(node.last);
  },
  function_definition: (file, node) => defineFunction(file, node, unwrap(node.get("declarator"))),
  "declaration field_declaration": declaration,
  "type_definition alias_declaration": alias,
  friend_declaration: (file, node) => void file.visit(node.ofType("function_definition")),
};
