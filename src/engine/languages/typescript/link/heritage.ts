/** `class Oven extends Device<Heat> implements Warm`: what a class or an interface is built on. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { declarationsOf, typeOf } from "./evaluate.ts";
import { augmentationsNamed, exportsNamed } from "./modules.ts";
import type { Node } from "./node.ts";
import { apparent } from "./resolve.ts";
import { type Bindings, type ClassLike, substitute, type Type, type TypeOf } from "./types.ts";

/** Binds a class's or interface's type parameters, and its `this`. */
export function bindingsOf(declaration: ClassLike, { typeArguments }: TypeOf<"instance">, receiver: Type): Bindings {
  const { typeParameters, self } = declaration.term;
  return (parameter) => {
    if (parameter.unit !== declaration.unit) return undefined;
    return parameter.ref === self ? receiver : typeArguments[typeParameters.indexOf(parameter.ref)];
  };
}

/** The types that an instance extends, and with `implemented` also those that it implements. */
export function basesOf(type: TypeOf<"instance">, receiver: Type = type, implemented = false): Type[] {
  const bases: Type[] = [];
  for (const declaration of type.declarations) {
    const { term } = declaration;
    const refs = implemented && term.kind === "class" ? [...term.bases, ...term.implemented] : term.bases;
    const bindings = bindingsOf(declaration, type, receiver);
    for (const ref of refs) bases.push(substitute(typeOf(declaration.at(ref)), bindings));
  }
  return bases;
}

/** `type` seen as an instance of `ancestor`, if it is one. */
export function asInstanceOf(type: Type, ancestor: Node, seen = new Set<Node>()): TypeOf<"instance"> | undefined {
  const own = apparent(type);
  if (own.kind === "instance") {
    const [first] = own.declarations as [ClassLike];
    if (own.declarations.includes(ancestor as ClassLike)) return own;
    if (seen.has(first)) return undefined;
    seen.add(first);
  }
  const bases = own.kind === "instance" ? basesOf(own, own, true) : own.kind === "intersection" ? own.parts : [];
  for (const base of bases) {
    const found = Lazy.step(undefined, () => asInstanceOf(base, ancestor, seen));
    if (found) return found;
  }
  return undefined;
}

/** What other files merge into a class or interface with `declare module`. */
export function augmentationsOf(declaration: ClassLike): Node[] {
  const name = declaration.term.name;
  return augmentationsNamed(name, declaration.unit.program)
    .filter(({ module }) => exportsNamed(module, name).some((each) => declarationsOf(each).includes(declaration)))
    .flatMap(({ added }) => added.flatMap(declarationsOf));
}
