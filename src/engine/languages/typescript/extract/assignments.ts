import type { AssignmentExpression, CallExpression, MemberExpression, Node } from "oxc-parser";
import type { SymbolKind } from "../../../model/graph.ts";
import { NOTHING, type Ref, type TermOf, UNKNOWN } from "../facts.ts";
import { requiredBy } from "./calls.ts";
import { documentedOr, readTypeBefore } from "./doc-types.ts";
import { isModuleExports, isSymbolKey, ownModule, readExpression } from "./expressions.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { forgetNarrowing, pathOf } from "./narrowing.ts";
import { readObject } from "./objects.ts";
import { readKeyOf } from "./patterns.ts";
import type { Place, Self } from "./place.ts";
import { type Binding, VALUE } from "./scope.ts";
import { bodyStartOf, isComputedName, isNamed, keyName, unwrap } from "./syntax.ts";
import { selfParameter } from "./types.ts";

/** Where `owner.name = value` declares a member. */
interface Owner {
  members: Ref[];
  self: Self;
  functionKind: SymbolKind;
  /** Goes before the member's name in its id. */
  qualifier?: string;
  isModule?: boolean;
}

export function readAssignment(node: AssignmentExpression, at: Place): Ref {
  const { left, right } = node;
  if (left.type === "ObjectPattern" || left.type === "ArrayPattern") {
    const value = readExpression(right, at);
    readAssignedPattern(left, value, at);
    return value;
  }
  const declared =
    left.type === "MemberExpression" && node.operator === "=" ? readDeclaring(node, left, at) : undefined;
  if (declared !== undefined) return declared;

  const path = pathOf(left, at);
  const binding = left.type === "Identifier" ? at.scope.find(left.name, VALUE) : undefined;
  const target = readExpression(left, { ...at, narrowing: left.type === "Identifier" ? undefined : at.narrowing });
  // The type of an untyped variable comes from this value, so it cannot be the value's context.
  const assignments = binding?.assignments;
  const value = readExpression(right, at, assignments ? UNKNOWN : target);
  assignments?.push(value);
  forgetNarrowing(path, at);
  return value;
}

export function readAssignedPattern(node: Node | null, value: Ref, at: Place): void {
  if (node?.type === "ArrayPattern") for (const element of node.elements) readAssignedPattern(element, UNKNOWN, at);
  else if (node?.type === "ObjectPattern") {
    for (const property of node.properties) {
      const isRest = property.type === "RestElement";
      readAssignedPattern(isRest ? property : property.value, isRest ? value : readKeyOf(property, value, at), at);
    }
  } else if (node?.type === "AssignmentPattern") {
    readAssignedPattern(node.left, value, at);
    readExpression(node.right, at);
  } else if (node?.type === "RestElement") readAssignedPattern(node.argument, value, at);
  else if (node) {
    readExpression(node, at);
    if (node.type === "Identifier") at.scope.find(node.name, VALUE)?.assignments?.push(value);
  }
}

/** Reads an assignment that declares something, as JavaScript often does. Returns nothing for any other. */
function readDeclaring(node: AssignmentExpression, left: MemberExpression, at: Place): Ref | undefined {
  if (isModuleExports(left, at)) return readModuleExports(node, at);
  const name = keyName(left.property, left.computed);
  if (name === undefined || (isComputedName(name) && !isSymbolKey(left.property, at))) return undefined;
  if (left.object.type === "ThisExpression") return readField(node, left, name, at);
  const prototype = prototypeNamedBy(left, at);
  if (prototype) {
    readExpression(left.object, at);
    const { right } = node;
    const self = { value: prototype.self, members: prototype.members };
    const isLiteral = right.type === "ObjectExpression";
    const value = isLiteral ? readObject(right, at, UNKNOWN, self) : readExpression(right, at);
    prototype.bases.push(value);
    return value;
  }
  const owner = ownerOf(left.object, at);
  if (!owner || (isComputedName(name) && !owner.self.members)) return undefined;
  if (!(owner.isModule || at.isTopLevel || kindOfValue(node.right, "method"))) return undefined;
  readExpression(left.object, at);
  return declareMember(node, left.property, name, owner, at);
}

/** `this.name = value` types a field that has no type, and in JavaScript declares one. */
function readField(node: AssignmentExpression, left: MemberExpression, name: string, at: Place): Ref | undefined {
  const { file, self } = at;
  if (!self?.members) return undefined;
  const field = self.members.map((member) => file.get(member, "value")).find((term) => term?.[1] === name);
  const assignments = field && file.untypedFields.get(field);
  if (!field && file.isJavaScript) {
    return declareMember(node, left.property, name, { members: self.members, self, functionKind: "method" }, at);
  }
  if (!assignments) return undefined;
  readExpression(left, at);
  const value = readExpression(node.right, at);
  assignments.push(value);
  return value;
}

function ownerOf(node: Node, at: Place): Owner | undefined {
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
  const binding = at.scope.bindings.get(node.name);
  const isFunction = binding?.declarations.some((ref) => file.symbolOf(ref)?.kind === "function");
  if (!binding || !(file.isJavaScript || isFunction)) return undefined;
  if (!binding.statics) {
    binding.statics = [];
    binding.declarations.push(file.add(["shape", binding.statics, [], [], [], null]));
  }
  return { members: binding.statics, self: { value: binding.ref }, functionKind: "method", qualifier: node.name };
}

function declareMember(node: AssignmentExpression, key: Node, name: string, owner: Owner, at: Place): Ref {
  const { file } = at;
  const { start, end, right } = node;
  const isCopy = owner.isModule && pathOf(right, at) !== UNKNOWN;
  const term: TermOf<"value" | "copy"> = [isCopy ? "copy" : "value", name, UNKNOWN];
  const declaration = file.add(term);
  owner.members.push(declaration);
  if (isComputedName(name)) readExpression(key, at);
  else if (file.occurrences)
    file.occurs(key, declaration, { relatives: [file.share(["member", name, owner.self.value])] });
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
  term[2] = isCopy ? value : documentedOr(documented, value === NOTHING ? file.untyped(term) : value, at);
  return value;
}

function readModuleExports({ right, start, end }: AssignmentExpression, at: Place): Ref {
  const { file } = at;
  file.isCommonJs = true;
  const value = unwrap(right);
  const specifier = requiredBy(value);
  if (specifier !== undefined) file.wildcards.push(specifier);
  const kind = kindOfValue(value, "function");
  if (!kind) {
    const assigned = readExpression(right, at);
    const [, members = [], spreads = []] = file.get(assigned, "shape") ?? [];
    if (members.length === 0 || spreads.length > 0) file.assigned = assigned;
    else for (const member of members) file.exports.push(asExport(member, at));
    return assigned;
  }
  const id = "id" in value && value.id?.type === "Identifier" ? value.id : undefined;
  const term: TermOf<"value"> = ["value", id?.name ?? "default", UNKNOWN];
  file.assigned = file.add(term);
  const head = { name: term[1], kind, start, end, nameStart: id?.start ?? start, bodyStart: bodyStartOf(value) };
  file.symbol(file.assigned, { ...head, parent: at.owner, exported: true });
  term[2] = readHeldValue(right, file.assigned, at, UNKNOWN);
  return file.assigned;
}

/** The instance side of a constructor function, or what is added to a class's. It merges like an interface. */
export function prototypeOf(name: string, binding: Binding, at: Place): NonNullable<Binding["prototype"]> {
  if (!binding.prototype) {
    const { file } = at;
    const prototype = { name, members: [], bases: [], self: selfParameter(binding.ref, [], at) };
    const shape = file.add(["shape", prototype.members, [], [], [], null]);
    binding.declarations.push(file.add(["interface", name, [], prototype.self, prototype.bases, shape]));
    binding.prototype = prototype;
  }
  return binding.prototype;
}

function prototypeNamedBy(node: Node, at: Place): Binding["prototype"] {
  if (node.type !== "MemberExpression" || keyName(node.property, node.computed) !== "prototype") return undefined;
  return prototypeOfVariable(node.object, at);
}

function prototypeOfVariable(node: Node, at: Place): Binding["prototype"] {
  if (node.type !== "Identifier" || !at.file.isJavaScript) return undefined;
  const binding = at.scope.find(node.name, VALUE);
  return binding && prototypeOf(node.name, binding, at);
}

/** Reads `util.inherits(Child, Parent)`. */
export function readInheritance({ callee, arguments: [child, parent] }: CallExpression, at: Place): void {
  if (!child || !parent || !isNamed(callee.type === "MemberExpression" ? callee.property : callee, "inherits")) return;
  const superclass = pathOf(parent, at);
  prototypeOfVariable(child, at)?.bases.push(at.file.add(["instance", superclass, []]));
  const [declaration = UNKNOWN] =
    at.file.get(pathOf(child, at), "binding")?.[2].filter((ref) => at.file.symbolOf(ref)) ?? [];
  const symbol = at.file.symbolOf(declaration);
  if (symbol) at.file.use("inherits", superclass, symbol, parent);
}

/** In `module.exports = { a: b }`, `a` is another name for `b`. */
function asExport(member: Ref, { file }: Place): Ref {
  const [, name = "", value = UNKNOWN] = file.get(member, "value") ?? [];
  if (file.get(value, "binding") || file.get(value, "member") || file.get(value, "required")) {
    file.terms[member] = ["copy", name, value];
  }
  return member;
}

/** Whether the expression is `module.exports = x`, perhaps further down a chain of assignments. */
export const assignsModuleExports = (node: Node | null, at: Place): boolean =>
  node?.type === "AssignmentExpression" && (isModuleExports(node.left, at) || assignsModuleExports(node.right, at));
