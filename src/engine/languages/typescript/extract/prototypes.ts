/** `Oven.prototype.warm = function () {}`: classes as JavaScript wrote them before `class`. */

import type { CallExpression, Node } from "oxc-parser";
import { newShape, UNKNOWN } from "../terms.ts";
import { selfParameter } from "./annotations.ts";
import { VALUE } from "./hoisting.ts";
import { pathOf } from "./narrowing.ts";
import type { NodePlace, Self } from "./place.ts";
import type { Binding } from "./scope.ts";
import { isNamed, keyName } from "./syntax.ts";

/** The instance side of a constructor function, or what is added to a class's. It merges like an interface. */
export function prototypeOf(name: string, binding: Binding, at: NodePlace): NonNullable<Binding["prototype"]> {
  if (!binding.prototype) {
    const { file } = at;
    const prototype = { name, members: [], bases: [], self: selfParameter(binding.ref, [], at) };
    const shape = file.add(newShape(name, prototype.members));
    binding.declarations.push(
      file.add({ kind: "interface", name, typeParameters: [], self: prototype.self, bases: prototype.bases, shape }),
    );
    binding.prototype = prototype;
  }
  return binding.prototype;
}

export function prototypeNamedBy(node: Node, at: NodePlace): Binding["prototype"] {
  if (node.type !== "MemberExpression" || keyName(node.property, node.computed) !== "prototype") return undefined;
  return prototypeOfVariable(node.object, at);
}

function prototypeOfVariable(node: Node, at: NodePlace): Binding["prototype"] {
  if (node.type !== "Identifier" || !at.file.isJavaScript) return undefined;
  const binding = at.scope.find(node.name, VALUE);
  return binding && prototypeOf(node.name, binding, at);
}

/** Reads `util.inherits(Child, Parent)`. */
export function readInheritance({ callee, arguments: [child, parent] }: CallExpression, at: NodePlace): void {
  if (!child || !parent || !isNamed(callee.type === "MemberExpression" ? callee.property : callee, "inherits")) return;
  const superclass = pathOf(parent, at);
  prototypeOfVariable(child, at)?.bases.push(at.file.add({ kind: "instance", maker: superclass, typeArguments: [] }));
  const [declaration = UNKNOWN] =
    at.file.get(pathOf(child, at), "binding")?.declarations.filter((ref) => at.file.symbolOf(ref)) ?? [];
  const symbol = at.file.symbolOf(declaration);
  if (symbol) at.file.use("inherits", superclass, symbol, parent);
}

/** In JavaScript a function with a capital letter is taken for a constructor. */
export function constructorSelf(name: string, binding: Binding, at: NodePlace): Self | undefined {
  if (!at.file.isJavaScript || !/^\p{Lu}/u.test(name)) return undefined;
  const { self, members } = prototypeOf(name, binding, at);
  return { value: self, members };
}
