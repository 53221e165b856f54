/** `{ heat: 200, warm() {}, ...defaults }` */
import type { ObjectExpression, ObjectMethodProperty, ObjectProperty } from "oxc-parser";
import { type Ref, UNKNOWN } from "../terms.ts";
import { documentedOr, readTypeBefore } from "./doc-types.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { VALUE } from "./hoisting.ts";
import { readMethod, ShapeBuilder } from "./members.ts";
import type { NodePlace, Self } from "./place.ts";
import { isRouter } from "./procedures.ts";
import { store } from "./stores.ts";
import { keyName } from "./syntax.ts";

/** `self` is given when the object is a prototype. */
export function readObject(node: ObjectExpression, at: NodePlace, expected: Ref, self?: Self): Ref {
  const { file } = at;
  const shape = new ShapeBuilder(at, expected === UNKNOWN ? [] : [expected]);
  const lent = file.component === undefined ? undefined : file.lentObjects.get(node);
  if (lent) lent.shape = shape.ref;
  const methodSelf = self ??
    lent?.self ?? {
      value: expected === UNKNOWN ? shape.ref : file.add({ kind: "first", choices: [expected, shape.ref] }),
    };
  for (const property of node.properties) {
    if (property.type === "SpreadElement") shape.spreads.push(at.file.read.expression(property.argument, at));
    else if (property.shorthand) readShorthand(property, shape, at);
    else readProperty(property, shape, at, methodSelf);
  }
  return shape.ref;
}

function readShorthand({ key }: ObjectProperty, shape: ShapeBuilder, at: NodePlace): void {
  const { file } = at;
  const name = keyName(key, false) as string;
  const variable = at.scope.resolve(name, VALUE);
  const member = file.add({ kind: "copy", name, target: variable });
  shape.members.push(member);
  file.use("references", variable, at.owner, key);
  for (const place of shape.overridden(name, at)) store(file, place, variable);
  file.occurs(key, variable);
  if (file.occurrences) file.occurs(key, member, { isShorthandKey: true, relatives: shape.relatives(name, at) });
}

function readProperty(
  property: ObjectProperty | ObjectMethodProperty,
  shape: ShapeBuilder,
  at: NodePlace,
  self: Self,
): void {
  const isMethod = property.method || property.kind !== "init";
  const member = shape.add(property, at, isRouter(property.value) ? "field" : kindOfValue(property.value, "method"));
  const [expected = UNKNOWN] = shape.overridden(member.term.name, at);
  if (isMethod && property.value.type === "FunctionExpression") {
    readMethod({ ...member, at: { ...member.at, self } }, property.kind, property.value, expected);
    return;
  }
  const documented = readTypeBefore(property, member.at);
  const value = readHeldValue(property.value, member.ref, at, documented || expected, self);
  store(at.file, expected, value);
  member.term.type = documentedOr(documented, value, at);
}
