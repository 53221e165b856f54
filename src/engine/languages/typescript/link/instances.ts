/** The types that declarations make: `Oven` as a value, `Oven<Bread>` as a type, and the built-in `Array<T>`. */

import { UNKNOWN } from "../terms.ts";
import { declarationsOf, typeOf } from "./evaluate.ts";
import { builtinsNamed } from "./modules.ts";
import { isClassLike, isTypeOnly, type Node, type NodeOf } from "./node.ts";
import {
  bind,
  type ClassLike,
  EXTERNAL_HOLDER,
  EXTERNAL_TYPE,
  intersectionOf,
  later,
  substitute,
  type Type,
  type TypeOf,
  UNKNOWN_TYPE,
  unionOf,
} from "./types.ts";

/** The value that merged declarations make together, such as a function and the namespace of its name. */
export function typeOfDeclarations(declarations: readonly Node[]): Type {
  const values = declarations.filter((each) => !isTypeOnly(each));
  const classLikes = declarations.filter(isClassLike);
  const types = values.map(
    (node): Type => (node.is("class") ? { kind: "class", node, declarations: classLikes } : typeOf(node)),
  );
  // A constructor function has its prototype.
  const constructors = classLikes.filter(({ unit }) => unit.isJavaScript && !values.some((each) => each.is("class")));
  if (constructors.length > 0) types.push({ kind: "constructor", declarations: constructors });
  return intersectionOf(types);
}

/** What another package makes of these types or values. */
export const externalFrom = (inputs: readonly Type[]): Type =>
  inputs.every((input) => input === EXTERNAL_TYPE || input.kind === "primitive" || input.kind === "nothing")
    ? EXTERNAL_TYPE
    : EXTERNAL_HOLDER;

export function instanceWith(declarations: readonly ClassLike[], typeArguments: readonly Type[]): Type {
  return { kind: "instance", declarations, typeArguments: withDefaults(declarations[0] as ClassLike, typeArguments) };
}

export function withDefaults(
  declaration: NodeOf<"class" | "interface" | "alias">,
  given: readonly Type[],
): readonly Type[] {
  if (given.length >= declaration.term.typeParameters.length) return given;
  const parameters = declaration.all(declaration.term.typeParameters) as NodeOf<"typeParameter">[];
  const all = [...given];
  const bindings = bind(parameters, (index) => all[index] ?? UNKNOWN_TYPE);
  for (const parameter of parameters.slice(given.length)) {
    // A default may name the type that it belongs to.
    all.push(
      parameter.term.fallback === UNKNOWN
        ? UNKNOWN_TYPE
        : later(() => substitute(typeOf(parameter.at(parameter.term.fallback)), bindings)),
    );
  }
  return all;
}

export function builtin(name: string, typeArguments: readonly Type[], near: Node): Type {
  const [binding] = builtinsNamed(name, near.unit.program);
  return { kind: "instance", declarations: declarationsOf(binding as Node).filter(isClassLike), typeArguments };
}

export const arrayOf = (tuple: TypeOf<"tuple">): Type => builtin("Array", [unionOf(tuple.parts)], tuple.node);
