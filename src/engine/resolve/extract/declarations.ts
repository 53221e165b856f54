import { isCallable } from "../../model/graph.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { type Binding, FOREIGN, MANY, NOTHING, type Ref, type Role, type ScopeFacts, UNKNOWN } from "../facts.ts";
import type { Collector, Declared, Handler } from "./collector.ts";
import { store } from "./stores.ts";

export interface TypeParameter {
  name: Syntax | undefined;
  bounds?: Syntax[];
}

export interface Definition extends Declared {
  /** What differs from the usual binding of the name. */
  binding?: Partial<Binding>;
  key?: string;
  typeParameters?: TypeParameter[];
  /** Reads what stands outside the definition's own scope but sees its type parameters, such as the base types. */
  header?(): Partial<ScopeFacts>;
}

/** Declares a function or a type, binds its name, and runs `read` in its scope with an expression for it. */
export function define(file: Collector, definition: Definition, read: (itself: Ref) => void): Binding {
  const { name, label = name.text, key, typeParameters = [], header } = definition;
  const kind = isCallable(definition) ? "function" : "type";
  const binding: Binding = { name: label, role: kind, value: UNKNOWN, ...definition.binding };
  file.bind(binding);
  file.declare(definition, (symbol) =>
    withTypeParameters(file, typeParameters, (names) =>
      file.within({ kind, symbol, key, typeParameters: names, ...header?.() }, (id) => {
        binding.symbol = symbol;
        binding.value = file.add("definition", id);
        read(binding.value);
      }),
    ),
  );
  return binding;
}

export function withTypeParameters<Result>(
  file: Collector,
  parameters: TypeParameter[],
  read: (names?: string[]) => Result,
): Result {
  if (parameters.length === 0) return read();
  return file.block(() => {
    for (const { name, bounds } of parameters) {
      if (!name) continue;
      const value = file.add("generic", name.text, file.either(file.visitAll(bounds, "type")));
      file.bind({ name: name.text, role: "type", value });
    }
    return read(parameters.map(({ name }) => name?.text ?? ""));
  });
}

/** Declares a field, a constant, a variable that outlives a call, or a type alias. */
export function variable(file: Collector, declared: Declared, read: () => Ref, binding?: Partial<Binding>): Ref {
  const { name, label = name.text, kind } = declared;
  return file.declare(declared, (symbol) => {
    const value = read();
    file.bind({ name: label, role: kind === "type" ? "type" : "value", value, symbol, ...binding });
    // A declared type hides which function is the first value.
    const last = file.facts.uses.at(-1);
    if (kind !== "type" && last?.source === symbol && last.value !== value && isRead(file, last.value)) {
      store(file, file.lookUp(binding?.name ?? label, "value", declared.node.spanning(declared.node.end)), last.value);
    }
    return value;
  });
}

function isRead(file: Collector, ref: Ref): boolean {
  const mention = file.expression(ref);
  return mention !== undefined && "want" in mention && mention.want === "value";
}

/** A function without a name. `read` binds its parameters and gives its result. */
export function lambda(file: Collector, read: () => Ref): Ref {
  return file.within({ kind: "function" }, (id) => {
    const { scope } = file;
    scope.returns = read();
    return file.add("definition", id);
  });
}

/** A type without a name, as in `new Base() { ... }`. Gives its one instance. */
export function anonymousType(file: Collector, bases: Ref[], body: Syntax | undefined): Ref {
  return file.within({ kind: "type", bases }, (id) => {
    const self = enterType(file, file.add("definition", id));
    file.visitAll(body?.children);
    return self;
  });
}

/** Binds `this` in the current scope and lets its members be named without it. */
export function enterType(file: Collector, type: Ref): Ref {
  const self = file.instance(type);
  file.bind({ name: "this", role: "value", value: self });
  file.open(self);
  return self;
}

/** The declared type if there is one, else the initialiser's. Both are visited. */
export function typeOr(file: Collector, type: Syntax | undefined, value: Syntax | undefined): Ref {
  const [declared, initial] = [file.visit(type, "type"), file.visit(value)];
  return declared === UNKNOWN ? initial : declared;
}

export interface Parameter {
  name: Syntax | undefined;
  type: Ref;
  optional?: boolean;
  variadic?: boolean;
  role?: Role;
}

/** Gives the current function its parameters, and tells how many arguments it takes. */
export function bindParameters(file: Collector, parameters: Parameter[]): Binding["arity"] {
  file.scope.parameters = parameters.map(({ type }) => type);
  for (const { name, type, variadic, role } of parameters) {
    file.local(name, variadic ? file.add("builtin", "list", [type]) : type, undefined, role);
  }
  return arityOf(parameters);
}

export function arityOf(parameters: Parameter[]): Binding["arity"] {
  const required = parameters.filter(({ optional, variadic }) => !optional && !variadic).length;
  return { least: required, most: parameters.some(({ variadic }) => variadic) ? MANY : parameters.length };
}

export const foreign: Handler = () => FOREIGN;
export const nothing: Handler = () => NOTHING;
export const unknown: Handler = () => UNKNOWN;
export const plainName: Handler = (file, node, want) => file.name(node, want);
export const typeName: Handler = (file, node) => file.instance(file.name(node, "type"));
/** For a node that means what its last child means, such as parentheses. */
export const lastChild: Handler = (file, node, want) => {
  file.visitAll(node.children.slice(0, -1));
  return file.visit(node.last, want);
};
/** For `place = value`, which has that value. */
export const assignment: Handler = (file, node) => {
  const parts = file.visitAll(node.children);
  const value = parts.at(-1) ?? UNKNOWN;
  store(file, parts[0] ?? UNKNOWN, value);
  return value;
};
/** For a node that is a scope, and has the value of its last child. */
export const scoped: Handler = (file, node) => file.block(() => lastChild(file, node, "value"));
/** For a node whose value is foreign though it may hold calls, such as a string with interpolations. */
export const foreignAround: Handler = (file, node) => {
  file.visitAll(node.children);
  return FOREIGN;
};
/** For a node that has the value of one of its branches. Its other children are visited too. */
export const eitherOf =
  (...fields: string[]): Handler =>
  (file, node) =>
    file.block(() => {
      const values = file.visitAll(node.children);
      return file.either(values.filter((_, index) => fields.includes(node.children[index]?.field ?? "")));
    });
export const onlyField =
  (field: string): Handler =>
  (file, node, want) =>
    file.visit(node.get(field), want);
