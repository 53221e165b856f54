import type { OpenCall } from "../../languages/api/language.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Scope, SourceFile } from "./source-file.ts";

export type Generics = ReadonlyMap<string, Value>;

export interface Instance {
  kind: "instance";
  scope: Scope;
  args: Value[];
  /** Members are looked for from the first base on. */
  isSuper?: boolean;
}

/** Declared outside the project. `receiver` is what it is a member of. */
export interface Foreign {
  kind: "foreign";
  name: string;
  args: Value[];
  receiver?: Value;
}

/** A function, type or module itself. `generics` holds what its receiver settles. */
export interface Definition {
  kind: "definition";
  scope: Scope;
  generics?: Generics;
}

/** What an expression stands for. `via` is the variable, field or alias that it was read from. */
export type Value = {
  via?: CodeSymbol;
  /** `via` is a method that the mention calls, as when a getter is read like a field. */
  isCalled?: boolean;
  /** A call of the other options may also reach this one. That leaves them certain. */
  isAside?: boolean;
  /** How its type is written, such as `const`, where the language's rules care. */
  qualifier?: string;
} & (
  | Instance
  | Foreign
  | Definition
  | { kind: "namespace"; key: string }
  | { kind: "generic"; name: string; bound: Value }
  | { kind: "union"; options: Value[] }
  /** `reaches`: a call of it may reach any namesake, as on an unknown receiver. `problem`: why an import is broken. */
  | { kind: "unknown"; reaches?: OpenCall["reaches"]; problem?: string }
  | { kind: "nothing" }
);

/** The type parameter that stands for the type of the receiver. */
export const SELF = "Self";
const MAX_OPTIONS = 8;
const MAX_TYPE_DEPTH = 6;

export const UNKNOWN_VALUE: Value = { kind: "unknown" };
export const ANY_METHOD: Value = { kind: "unknown", reaches: "methods" };
/** Stands for the alternatives that were too many to keep. */
export const ANY_CALLABLE: Value = { kind: "unknown", reaches: "callables" };
export const foreignValue = (name = "", args: Value[] = []): Foreign => ({ kind: "foreign", name, args });
export const broken = (problem: string): Value => ({ kind: "unknown", problem });
export const moduleValue = (file: SourceFile | undefined): Value | undefined =>
  file && { kind: "definition", scope: file.scope(0) };

export const optionsOf = (value: Value): Value[] => (value.kind === "union" ? value.options : [value]);

/** Leaves its targets only possible. */
export const doubtful = (value: Value): Value => union([value, UNKNOWN_VALUE]);

export function union(values: Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const options: Value[] = [];
  for (const value of values.some(({ kind }) => kind === "union") ? values.flatMap(optionsOf) : values) {
    if (value.kind === "nothing" || options.some((option) => isSame(option, value))) continue;
    if (options.push(value) > MAX_OPTIONS) return { kind: "union", options: [...options.slice(0, -1), ANY_CALLABLE] };
  }
  if (options.length > 1) return { kind: "union", options };
  return options[0] ?? values[0] ?? UNKNOWN_VALUE;
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.kind === "union" ? union(value.options.map(change)) : change(value);
}

function isSame(a: Value, b: Value, depth = 0): boolean {
  if (a === b) return true;
  if (a.via !== b.via || depth > MAX_TYPE_DEPTH) return false;
  const sameArguments = (x: Value[], y: Value[]) =>
    x.length === y.length && x.every((arg, index) => isSame(arg, y[index] as Value, depth + 1));
  if (a.kind === "instance" && b.kind === "instance") return a.scope === b.scope && sameArguments(a.args, b.args);
  if (a.kind === "foreign" && b.kind === "foreign") return a.name === b.name && sameArguments(a.args, b.args);
  if (a.kind === "definition" && b.kind === "definition") return a.scope === b.scope;
  if (a.kind === "namespace" && b.kind === "namespace") return a.key === b.key;
  if (a.kind === "generic" && b.kind === "generic") return a.name === b.name;
  return a.kind === "unknown" && b.kind === "unknown" && a.reaches === b.reaches;
}

/** A type parameter stands for its bound wherever nothing has settled it. */
export const concrete = (value: Value): Value => (value.kind === "generic" ? concrete(value.bound) : value);

export function substitute(value: Value, generics: Generics | undefined, depth = 0): Value {
  if (!generics?.size) return value;
  if (depth > MAX_TYPE_DEPTH) return UNKNOWN_VALUE;
  const inner = (item: Value) => substitute(item, generics, depth + 1);
  if (value.kind === "generic") return generics.get(value.name) ?? value;
  if (value.kind === "union") return mapOptions(value, inner);
  return "args" in value && value.args.length > 0 ? { ...value, args: value.args.map(inner) } : value;
}

/** Pairs a scope's type parameters with `args`. */
export function genericsOf(scope: Scope, args: Value[]): Map<string, Value> {
  const names = scope.facts.typeParameters ?? [];
  return new Map(args.slice(0, names.length).map((arg, index) => [names[index] as string, arg]));
}

export function instanceOf(type: Value, args: Value[] = []): Value {
  return mapOptions(type, (option) => {
    if (option.kind === "definition" && option.scope.facts.kind === "type") {
      return { kind: "instance", scope: option.scope, args };
    }
    if (option.kind === "foreign" && option.args.length === 0) return foreignValue(option.name, args);
    if (option.kind === "definition" || option.kind === "unknown") return UNKNOWN_VALUE;
    if (option.kind === "instance" && option.args.length === 0) return { ...option, args };
    // An alias with parameters of its own: they are filled in the order in which they appear.
    const open = "args" in option ? option.args.filter((arg) => arg.kind === "generic") : [];
    return substitute(option, new Map(open.slice(0, args.length).map(({ name }, at) => [name, args[at] as Value])));
  });
}

export function classOf(instance: Value): Value {
  return mapOptions(concrete(instance), (option) =>
    option.kind === "instance" ? { kind: "definition", scope: option.scope } : UNKNOWN_VALUE,
  );
}

/** What makes two values the same type or namespace. */
export function identityOf(value: Value): unknown {
  if (value.kind === "instance" || value.kind === "definition") return value.scope.facts.key ?? value.scope;
  if (value.kind === "namespace") return value.key;
  return value.kind === "foreign" ? `foreign ${value.name}` : `kind ${value.kind}`;
}
