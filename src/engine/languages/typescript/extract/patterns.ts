/** `{ heat, trays: [first] = [] }` as a variable or a parameter. */
import type { BindingIdentifier, Node, ObjectPattern, Span } from "oxc-parser";
import type { Ref } from "../terms.ts";
import { VALUE } from "./hoisting.ts";
import type { NodePlace } from "./place.ts";
import { isComputedName, keyName } from "./syntax.ts";

interface Options {
  /** The value's type is written out, so a default adds nothing to it. */
  isDeclared?: boolean;
  /** Given when the variables are symbols. */
  statement?: Span & { exported: boolean };
  /** The variables are constants, and so other names for the members that they are taken from. */
  isConstant?: boolean;
}

/** Declares the variables of a pattern that receives `value`. */
export function bindPattern(pattern: Node | null, value: Ref, at: NodePlace, options: Options = {}): void {
  const { file } = at;
  switch (pattern?.type) {
    case "Identifier":
      bindName(pattern, value, at, options);
      break;
    case "AssignmentPattern": {
      const fallback = at.file.read.expression(pattern.right, at, value);
      const type = options.isDeclared ? value : file.share({ kind: "first", choices: [value, fallback] });
      bindPattern(pattern.left, type, at, { ...options, isConstant: false });
      break;
    }
    case "RestElement":
      bindPattern(pattern.argument, value, at, { ...options, isConstant: false });
      break;
    case "ArrayPattern":
      pattern.elements.forEach((element, index) => {
        const part =
          element?.type === "RestElement"
            ? value
            : file.share({ kind: "member", name: String(index), receiver: value });
        bindPattern(element, part, at, { ...options, isConstant: false });
      });
      break;
    case "ObjectPattern":
      bindProperties(pattern as ObjectPattern, value, at, options);
  }
}

function bindProperties({ properties }: ObjectPattern, value: Ref, at: NodePlace, options: Options): void {
  for (const property of properties) {
    if (property.type === "RestElement") bindPattern(property, value, at, options);
    else bindPattern(property.value, readKeyOf(property, value, at), at, options);
  }
}

/** The member of `value` that a property of a pattern takes. */
export function readKeyOf(
  property: { key: Node; computed: boolean; shorthand: boolean },
  value: Ref,
  at: NodePlace,
): Ref {
  const { key, computed, shorthand } = property;
  const name = keyName(key, computed);
  if (name === undefined || isComputedName(name))
    return at.file.share({ kind: "indexed", object: value, key: at.file.read.expression(key, at) });
  const member = at.file.share({ kind: "member", name, receiver: value });
  at.file.use("references", member, at.owner, key);
  at.file.occurs(key, member, { isShorthandKey: shorthand });
  return member;
}

function bindName(id: BindingIdentifier, value: Ref, at: NodePlace, { statement, isConstant }: Options): void {
  const { name } = id;
  const declaration = at.file.add(
    isConstant ? { kind: "copy", name, target: value } : { kind: "value", name, type: value },
  );
  at.scope.define(id, VALUE, declaration);
  if (!statement) return;
  at.file.symbol(declaration, { ...statement, name, nameStart: id.start, kind: "variable", parent: at.owner });
}
