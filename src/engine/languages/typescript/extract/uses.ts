/** `oven` and `oven.warm`: expressions that may name a declaration. */
import type { Decorator, MemberExpression, Node } from "oxc-parser";
import type { UseRelation } from "../facts.ts";
import { NOTHING, type Ref, UNKNOWN } from "../terms.ts";
import { VALUE } from "./hoisting.ts";
import { ownModule } from "./literals.ts";
import { narrowed } from "./narrowing.ts";
import type { NodePlace } from "./place.ts";
import { isComputedName, isNamed, keyName, propertiesOf } from "./syntax.ts";

/** Reads an expression that may name a declaration, and records the use as `relation`. */
export function readUse(node: Node, relation: UseRelation, at: NodePlace): Ref {
  if (node.type === "ChainExpression" || node.type === "TSNonNullExpression")
    return readUse(node.expression, relation, at);
  if (node.type === "MemberExpression") return readMember(node, relation, at);
  if (node.type !== "Identifier") return at.file.read.expression(node, at);
  if (node.name === "undefined") return NOTHING;
  const isExports = node.name === "exports" && !at.scope.find(node.name, VALUE);
  const ref = isExports ? ownModule(at) : at.scope.resolve(node.name, VALUE);
  at.file.use(relation, ref, at.owner, node);
  at.file.occurs(node, ref);
  return narrowed(ref, at);
}

function readMember(node: MemberExpression, relation: UseRelation, at: NodePlace): Ref {
  if (isModuleExports(node, at)) return ownModule(at);
  const receiver = at.file.read.expression(node.object, at);
  const name = keyName(node.property, node.computed);
  if (name === undefined || isComputedName(name)) {
    const indexed = at.file.share({
      kind: "indexed",
      object: receiver,
      key: at.file.read.expression(node.property, at),
    });
    return name === undefined ? indexed : readComputedMember(name, receiver, indexed, relation, node, at);
  }
  const ref = at.file.share({ kind: "member", name, receiver });
  at.file.use(relation, ref, at.owner, node.property);
  at.file.occurs(node.property, ref);
  return narrowed(ref, at);
}

/** A computed key that is held by a local variable varies, so it names no one member. */
export const isSymbolKey = (key: Node, at: NodePlace): boolean =>
  key.type === "MemberExpression"
    ? isSymbolKey(key.object, at)
    : key.type === "Identifier" && at.scope.isTopLevel(key.name);

/** `a[key]` is an element, or a member declared as `[key]` where the key is a symbol. */
function readComputedMember(
  name: string,
  receiver: Ref,
  indexed: Ref,
  relation: UseRelation,
  node: MemberExpression,
  at: NodePlace,
): Ref {
  if (!isSymbolKey(node.property, at)) return indexed;
  const member = at.file.share({ kind: "member", name, receiver });
  at.file.use(relation, member, at.owner, node);
  return at.file.share({ kind: "first", choices: [member, indexed] });
}

export const isModuleExports = (node: Node, at: NodePlace): boolean =>
  node.type === "MemberExpression" &&
  isNamed(node.object, "module") &&
  keyName(node.property, node.computed) === "exports" &&
  !at.scope.find("module", VALUE);

export function readDecorators(decorators: readonly Decorator[] | undefined, at: NodePlace): void {
  for (const { expression } of decorators ?? []) {
    at.file.read.expression(expression, at);
    if (expression.type === "CallExpression" && isNamed(expression.callee, "Component")) {
      readInlineTemplate(propertiesOf(expression.arguments[0]).get("template"), at);
    }
  }
}

/** Angular's `template: '<p (click)="save()">'` is not parsed: whatever looks like a call may reach any method of its name. */
function readInlineTemplate(node: Node | undefined, { file, owner }: NodePlace): void {
  if (!node) return;
  for (const { 0: name, index } of file.text.slice(node.start, node.end).matchAll(/(?<![\w$])[\w$]+(?=\()/g)) {
    const word = { type: "Identifier", name, start: node.start + index, end: node.start + index + name.length };
    const method = file.share({ kind: "member", name, receiver: UNKNOWN });
    file.use("calls", method, owner, word);
    file.occurs(word, method);
  }
}
