/** `oven.heat = 200`, which in JavaScript often declares something: `exports.warm = ...`, `this.heat = ...`. */

import type { AssignmentExpression, MemberExpression, Node } from "oxc-parser";
import type { SymbolKind } from "../../../model/graph.ts";
import { NOTHING, newShape, type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { documentedOr, readTypeBefore } from "./doc-types.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { VALUE } from "./hoisting.ts";
import { ownModule } from "./literals.ts";
import { forgetNarrowing, pathOf } from "./narrowing.ts";
import { readObject } from "./objects.ts";
import { readKeyOf } from "./patterns.ts";
import type { NodePlace, Self } from "./place.ts";
import { prototypeNamedBy } from "./prototypes.ts";
import { store } from "./stores.ts";
import { bodyStartOf, isComputedName, isNamed, keyName, requiredBy, unwrap } from "./syntax.ts";
import { isModuleExports, isSymbolKey } from "./uses.ts";

/** Where `owner.name = value` declares a member. */
interface Owner {
  members: Ref[];
  self: Self;
  functionKind: SymbolKind;
  /** Goes before the member's name in its id. */
  qualifier?: string;
  isModule?: boolean;
}

export function readAssignment(node: AssignmentExpression, at: NodePlace): Ref {
  const { left, right } = node;
  if (left.type === "ObjectPattern" || left.type === "ArrayPattern") {
    const value = at.file.read.expression(right, at);
    readAssignedPattern(left, value, at);
    return value;
  }
  const declared =
    left.type === "MemberExpression" && node.operator === "=" ? readDeclaring(node, left, at) : undefined;
  if (declared !== undefined) return declared;

  const path = pathOf(left, at);
  const binding = left.type === "Identifier" ? at.scope.find(left.name, VALUE) : undefined;
  const target = at.file.read.expression(left, {
    ...at,
    narrowing: left.type === "Identifier" ? undefined : at.narrowing,
  });
  // The type of an untyped variable comes from this value, so it cannot be the value's context.
  const assignments = binding?.assignments;
  const value = at.file.read.expression(right, at, assignments ? UNKNOWN : target);
  assignments?.push(value);
  store(at.file, target, value);
  forgetNarrowing(path, at);
  return value;
}

export function readAssignedPattern(node: Node | null, value: Ref, at: NodePlace): void {
  if (node?.type === "ArrayPattern") for (const element of node.elements) readAssignedPattern(element, UNKNOWN, at);
  else if (node?.type === "ObjectPattern") {
    for (const property of node.properties) {
      const isRest = property.type === "RestElement";
      readAssignedPattern(isRest ? property : property.value, isRest ? value : readKeyOf(property, value, at), at);
    }
  } else if (node?.type === "AssignmentPattern") {
    readAssignedPattern(node.left, value, at);
    at.file.read.expression(node.right, at);
  } else if (node?.type === "RestElement") readAssignedPattern(node.argument, value, at);
  else if (node) {
    at.file.read.expression(node, at);
    if (node.type === "Identifier") at.scope.find(node.name, VALUE)?.assignments?.push(value);
  }
}

/** Reads an assignment that declares something, as JavaScript often does. Returns nothing for any other. */
function readDeclaring(node: AssignmentExpression, left: MemberExpression, at: NodePlace): Ref | undefined {
  if (isModuleExports(left, at)) return readModuleExports(node, at);
  const name = keyName(left.property, left.computed);
  if (name === undefined || (isComputedName(name) && !isSymbolKey(left.property, at))) return undefined;
  if (left.object.type === "ThisExpression") return readField(node, left, name, at);
  const prototype = prototypeNamedBy(left, at);
  if (prototype) {
    at.file.read.expression(left.object, at);
    const { right } = node;
    const self = { value: prototype.self, members: prototype.members };
    const isLiteral = right.type === "ObjectExpression";
    const value = isLiteral ? readObject(right, at, UNKNOWN, self) : at.file.read.expression(right, at);
    prototype.bases.push(value);
    return value;
  }
  const owner = ownerOf(left.object, at);
  if (!owner || (isComputedName(name) && !owner.self.members)) return undefined;
  if (!(owner.isModule || at.isTopLevel || kindOfValue(node.right, "method"))) return undefined;
  at.file.read.expression(left.object, at);
  return declareMember(node, left.property, name, owner, at);
}

/** `this.name = value` types a field that has no type, and in JavaScript declares one. */
function readField(node: AssignmentExpression, left: MemberExpression, name: string, at: NodePlace): Ref | undefined {
  const { file, self } = at;
  if (!self?.members) return undefined;
  const field = self.members.map((member) => file.get(member, "value")).find((term) => term?.name === name);
  const assignments = field && file.untypedFields.get(field);
  if (!field && file.isJavaScript) {
    return declareMember(node, left.property, name, { members: self.members, self, functionKind: "method" }, at);
  }
  if (!assignments) return undefined;
  const place = file.read.expression(left, at);
  const value = file.read.expression(node.right, at);
  store(file, place, value);
  assignments.push(value);
  return value;
}

function ownerOf(node: Node, at: NodePlace): Owner | undefined {
  const { file } = at;
  if (isModuleExports(node, at) || (isNamed(node, "exports") && !at.scope.find("exports", VALUE))) {
    file.isCommonJs = true;
    return { members: file.exports, self: { value: ownModule(at) }, functionKind: "function", isModule: true };
  }
  const prototype = file.isJavaScript ? prototypeNamedBy(node, at) : undefined;
  if (prototype) {
    const { members, self, name } = prototype;
    return { members, self: { value: self, members }, functionKind: "method", qualifier: name };
  }
  if (node.type !== "Identifier") return undefined;
  // TypeScript allows new members only on functions, and both only next to the declaration.
  const binding = at.scope.bindings?.get(node.name);
  const isFunction = binding?.declarations.some((ref) => file.symbolOf(ref)?.kind === "function");
  if (!binding || !(file.isJavaScript || isFunction)) return undefined;
  if (!binding.statics) {
    binding.statics = [];
    binding.declarations.push(file.add(newShape(node.name, binding.statics)));
  }
  return { members: binding.statics, self: { value: binding.ref }, functionKind: "method", qualifier: node.name };
}

function declareMember(node: AssignmentExpression, key: Node, name: string, owner: Owner, at: NodePlace): Ref {
  const { file } = at;
  const { start, end, right } = node;
  const isCopy = owner.isModule && pathOf(right, at) !== UNKNOWN;
  const term: TermOf<"value" | "copy"> = isCopy
    ? { kind: "copy", name, target: UNKNOWN }
    : { kind: "value", name, type: UNKNOWN };
  const declaration = file.add(term);
  owner.members.push(declaration);
  if (isComputedName(name)) at.file.read.expression(key, at);
  else if (file.occurrences)
    file.occurs(key, declaration, { relatives: [file.share({ kind: "member", name, receiver: owner.self.value })] });
  const isConstant =
    owner.isModule && !isCopy && right.type !== "AssignmentExpression" && right.type !== "UnaryExpression";
  const kind = kindOfValue(right, owner.functionKind) ?? (isConstant ? "variable" : undefined);
  if (kind) {
    const head = { name, kind, start, end, nameStart: key.start, bodyStart: bodyStartOf(right) };
    file.symbol(declaration, {
      ...head,
      parent: at.owner,
      qualifier: owner.qualifier,
      exported: owner.isModule === true,
    });
  }
  const documented = readTypeBefore(node, at);
  const value = readHeldValue(right, declaration, at, documented, owner.self);
  if (!isCopy) store(file, file.share({ kind: "member", name, receiver: owner.self.value }), value);
  if (term.kind === "copy") term.target = value;
  else term.type = documentedOr(documented, value === NOTHING ? file.untyped(term) : value, at);
  return value;
}

function readModuleExports({ right, start, end }: AssignmentExpression, at: NodePlace): Ref {
  const { file } = at;
  file.isCommonJs = true;
  const value = unwrap(right);
  const specifier = requiredBy(value);
  if (specifier !== undefined) file.wildcards.push(specifier);
  const kind = kindOfValue(value, "function");
  if (!kind) {
    const assigned = at.file.read.expression(right, at);
    const { members = [], spreads = [] } = file.get(assigned, "shape") ?? {};
    if (members.length === 0 || spreads.length > 0) file.assigned = assigned;
    else for (const member of members) file.exports.push(asExport(member, at));
    return assigned;
  }
  const id = "id" in value && value.id?.type === "Identifier" ? value.id : undefined;
  const term: TermOf<"value"> = { kind: "value", name: id?.name ?? "default", type: UNKNOWN };
  file.assigned = file.add(term);
  const head = { name: term.name, kind, start, end, nameStart: id?.start ?? start, bodyStart: bodyStartOf(value) };
  file.symbol(file.assigned, { ...head, parent: at.owner, exported: true });
  term.type = readHeldValue(right, file.assigned, at, UNKNOWN);
  return file.assigned;
}

/** In `module.exports = { a: b }`, `a` is another name for `b`. */
function asExport(member: Ref, { file }: NodePlace): Ref {
  const { name = "", type: value = UNKNOWN } = file.get(member, "value") ?? {};
  if (file.get(value, "binding") || file.get(value, "member") || file.get(value, "required")) {
    file.terms[member] = { kind: "copy", name, target: value };
  }
  return member;
}
