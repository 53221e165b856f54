import type { BindingIdentifier, Node, ObjectPattern, Span, VariableDeclaration, VariableDeclarator } from "oxc-parser";
import { NOTHING, type Ref, type TermOf, UNKNOWN } from "../facts.ts";
import { assignsModuleExports } from "./assignments.ts";
import { requiredBy } from "./calls.ts";
import { documentedOr, readTypeBefore } from "./doc-types.ts";
import { readExpression } from "./expressions.ts";
import { constructorSelf } from "./functions.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import type { Place } from "./place.ts";
import { VALUE } from "./scope.ts";
import { bodyStartOf, isComputedName, keyName, unwrap } from "./syntax.ts";
import { readAnnotation } from "./types.ts";

interface Options {
  /** The value's type is written out, so a default adds nothing to it. */
  isDeclared?: boolean;
  /** Given when the variables are symbols. */
  statement?: Span & { exported: boolean };
  /** The variables are constants, and so other names for the members that they are taken from. */
  isConstant?: boolean;
}

/** Declares the variables of a pattern that receives `value`. */
export function bindPattern(pattern: Node | null, value: Ref, at: Place, options: Options = {}): void {
  const { file } = at;
  switch (pattern?.type) {
    case "Identifier":
      bindName(pattern, value, at, options);
      break;
    case "AssignmentPattern": {
      const fallback = readExpression(pattern.right, at, value);
      const type = options.isDeclared ? value : file.share(["first", [value, fallback]]);
      bindPattern(pattern.left, type, at, { ...options, isConstant: false });
      break;
    }
    case "RestElement":
      bindPattern(pattern.argument, value, at, { ...options, isConstant: false });
      break;
    case "ArrayPattern":
      pattern.elements.forEach((element, index) => {
        const part = element?.type === "RestElement" ? value : file.share(["member", String(index), value]);
        bindPattern(element, part, at, { ...options, isConstant: false });
      });
      break;
    case "ObjectPattern":
      bindProperties(pattern as ObjectPattern, value, at, options);
  }
}

function bindProperties({ properties }: ObjectPattern, value: Ref, at: Place, options: Options): void {
  for (const property of properties) {
    if (property.type === "RestElement") bindPattern(property, value, at, options);
    else bindPattern(property.value, readKeyOf(property, value, at), at, options);
  }
}

/** The member of `value` that a property of a pattern takes. */
export function readKeyOf(property: { key: Node; computed: boolean; shorthand: boolean }, value: Ref, at: Place): Ref {
  const { key, computed, shorthand } = property;
  const name = keyName(key, computed);
  if (name === undefined || isComputedName(name)) return at.file.share(["indexed", value, readExpression(key, at)]);
  const member = at.file.share(["member", name, value]);
  at.file.use("references", member, at.owner, key);
  at.file.occurs(key, member, { isShorthandKey: shorthand });
  return member;
}

function bindName(id: BindingIdentifier, value: Ref, at: Place, { statement, isConstant }: Options): void {
  const declaration = at.file.add([isConstant ? "copy" : "value", id.name, value]);
  at.scope.define(id, VALUE, declaration);
  if (!statement) return;
  at.file.symbol(declaration, { ...statement, name: id.name, nameStart: id.start, kind: "variable", parent: at.owner });
}

/** `iterated` is the value of the variable in the head of a loop. */
export function readVariables(
  node: VariableDeclaration,
  at: Place,
  span: Span,
  exported: boolean,
  iterated?: Ref,
): void {
  for (const declarator of node.declarations) {
    const { id, init } = declarator;
    const { start, end } = node.declarations.length === 1 ? span : declarator;
    const statement = { start, end, exported };
    const isImport = isRequired(init);
    if (id.type === "Identifier" && !isImport && iterated === undefined) {
      readVariable(declarator, id, at, statement);
      continue;
    }
    const type = id.typeAnnotation ? readAnnotation(id.typeAnnotation, at) : undefined;
    const value = init ? readExpression(init, at, type) : (iterated ?? UNKNOWN);
    bindPattern(id, type ?? (isImport ? value : documentedOr(readTypeBefore(span, at), value, at)), at, {
      isDeclared: type !== undefined,
      isConstant: isImport || (id.type === "ObjectPattern" && node.kind === "const"),
      statement: at.isTopLevel && (exported || !isImport) ? statement : undefined,
    });
  }
}

/** Whether the value is `require("x")` or a member of it. */
function isRequired(value: Node | null): boolean {
  const node = value && unwrap(value);
  return node?.type === "MemberExpression" ? isRequired(node.object) : node !== null && requiredBy(node) !== undefined;
}

function readVariable(
  { init }: VariableDeclarator,
  id: BindingIdentifier,
  at: Place,
  statement: Span & { exported: boolean },
): void {
  const { file } = at;
  const { name } = id;
  const term: TermOf<"value"> = ["value", name, UNKNOWN];
  const declaration = file.add(term);
  const binding = at.scope.define(id, VALUE, declaration);
  const kind = kindOfValue(init, "function") ?? (at.isTopLevel ? "variable" : undefined);
  const head = { ...statement, name, nameStart: id.start, bodyStart: bodyStartOf(init), parent: at.owner };
  const inner = kind ? { ...at, owner: file.symbol(declaration, { ...head, kind }) } : at;
  const type = id.typeAnnotation ? readAnnotation(id.typeAnnotation, inner) : undefined;
  const self = init?.type === "FunctionExpression" ? constructorSelf(name, binding, at) : undefined;
  const documented = readTypeBefore(statement, inner);
  let value = init ? readHeldValue(init, declaration, at, type ?? documented, self) : NOTHING;
  if (assignsModuleExports(init, at)) file.assigned = binding.ref;
  if (type === undefined && value === NOTHING) {
    binding.assignments ??= [];
    value = file.add(["union", binding.assignments]);
  }
  term[2] = type ?? documentedOr(documented, value, at);
}
