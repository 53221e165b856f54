/** `const oven = new Oven(), { warm } = require("./oven")` */
import type { BindingIdentifier, Node, Span, VariableDeclaration, VariableDeclarator } from "oxc-parser";
import { NOTHING, type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { readAnnotation } from "./annotations.ts";
import { documentedOr, readTypeBefore } from "./doc-types.ts";
import { readExpression } from "./expressions.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { VALUE } from "./hoisting.ts";
import { bindPattern } from "./patterns.ts";
import type { NodePlace } from "./place.ts";
import { constructorSelf } from "./prototypes.ts";
import { bodyStartOf, requiredBy, unwrap } from "./syntax.ts";
import { isModuleExports } from "./uses.ts";

/** `iterated` is the value of the variable in the head of a loop. */
export function readVariables(
  node: VariableDeclaration,
  at: NodePlace,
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
  at: NodePlace,
  statement: Span & { exported: boolean },
): void {
  const { file } = at;
  const { name } = id;
  const term: TermOf<"value"> = { kind: "value", name, type: UNKNOWN };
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
    value = file.add({ kind: "union", parts: binding.assignments });
  }
  term.type = type ?? documentedOr(documented, value, at);
}

/** Whether the expression is `module.exports = x`, perhaps further down a chain of assignments. */
export const assignsModuleExports = (node: Node | null, at: NodePlace): boolean =>
  node?.type === "AssignmentExpression" && (isModuleExports(node.left, at) || assignsModuleExports(node.right, at));
