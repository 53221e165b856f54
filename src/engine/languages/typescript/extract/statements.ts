import type { ForInStatement, ForOfStatement, IfStatement, Node, SwitchStatement, TryStatement } from "oxc-parser";
import { readAnnotation } from "./annotations.ts";
import { readAssignedPattern } from "./assignments.ts";
import { readDeclaration } from "./declarations.ts";
import { readExpression } from "./expressions.ts";
import { namesIn, VALUE } from "./hoisting.ts";
import { assuming, assumingEqual } from "./narrowing.ts";
import { bindPattern } from "./patterns.ts";
import type { NodePlace } from "./place.ts";
import { readVariables } from "./variables.ts";

/** Reads the statements of a function, in the scope of its parameters. */
export function readBody(statements: readonly Node[], at: NodePlace): void {
  at.scope.hoist(statements);
  at.scope.hoistVariables(statements);
  readInOrder(statements, at);
}

function readInOrder(statements: readonly Node[], start: NodePlace): void {
  let at = start;
  for (const node of statements) {
    readStatement(node, at);
    if (node.type === "IfStatement" && !node.alternate && exits(node.consequent)) at = assuming(node.test, false, at);
  }
}

function inBlock(statements: readonly Node[], outer: NodePlace): NodePlace {
  const at = { ...outer, scope: outer.scope.child(), isTopLevel: false };
  at.scope.hoist(statements);
  return at;
}

const EXITS = new Set(["ReturnStatement", "ThrowStatement", "BreakStatement", "ContinueStatement"]);

function exits(node: Node | undefined): boolean {
  if (node?.type === "BlockStatement") return exits(node.body.at(-1));
  return node !== undefined && EXITS.has(node.type);
}

export function readStatement(node: Node, at: NodePlace): void {
  switch (node.type) {
    case "ExpressionStatement":
      readExpression(node.expression, at);
      break;
    case "ReturnStatement":
      if (node.argument) {
        const value = readExpression(node.argument, at, at.returns?.expected);
        at.returns?.values.push(value);
      }
      break;
    case "ThrowStatement":
      readExpression(node.argument, at);
      break;
    case "BlockStatement":
      readInOrder(node.body, inBlock(node.body, at));
      break;
    case "IfStatement":
      readIf(node, at);
      break;
    case "SwitchStatement":
      readSwitch(node, at);
      break;
    case "TryStatement":
      readTry(node, at);
      break;
    case "ForInStatement":
    case "ForOfStatement":
      readIteration(node, at);
      break;
    case "ForStatement": {
      const inner = inBlock(node.init ? [node.init] : [], at);
      if (node.init?.type === "VariableDeclaration") readStatement(node.init, inner);
      else if (node.init) readExpression(node.init, inner);
      for (const part of [node.test, node.update]) if (part) readExpression(part, inner);
      readStatement(node.body, inner);
      break;
    }
    case "WhileStatement":
      readExpression(node.test, at);
      readStatement(node.body, assuming(node.test, true, at));
      break;
    case "DoWhileStatement":
      readStatement(node.body, at);
      readExpression(node.test, at);
      break;
    case "WithStatement":
      readExpression(node.object, at);
      readStatement(node.body, at);
      break;
    case "LabeledStatement":
      readStatement(node.body, at);
      break;
    default:
      readDeclaration(node, at, node, false);
  }
}

function readIf(first: IfStatement, outer: NodePlace): void {
  let at = outer;
  let node: Node | null = first;
  for (; node?.type === "IfStatement"; node = node.alternate) {
    readExpression(node.test, at);
    readStatement(node.consequent, assuming(node.test, true, at));
    if (node.alternate) at = assuming(node.test, false, at);
  }
  if (node) readStatement(node, at);
}

function readSwitch({ discriminant, cases }: SwitchStatement, outer: NodePlace): void {
  readExpression(discriminant, outer);
  const at = inBlock(
    cases.flatMap(({ consequent }) => consequent),
    outer,
  );
  let reaching: (Node | null)[] = [];
  for (const { test, consequent } of cases) {
    if (test) readExpression(test, at);
    reaching.push(test);
    if (consequent.length === 0) continue;
    const values = reaching.filter((value) => value !== null);
    readInOrder(consequent, values.length === reaching.length ? assumingEqual(discriminant, values, true, at) : at);
    if (exits(consequent.at(-1))) reaching = [];
  }
}

function readTry({ block, handler, finalizer }: TryStatement, outer: NodePlace): void {
  readStatement(block, outer);
  if (handler) {
    const at = inBlock([], outer);
    for (const name of namesIn(handler.param)) at.scope.declare(name, VALUE);
    if (handler.param) bindPattern(handler.param, readAnnotation(handler.param.typeAnnotation, at), at);
    readStatement(handler.body, at);
  }
  if (finalizer) readStatement(finalizer, outer);
}

function readIteration(node: ForInStatement | ForOfStatement, outer: NodePlace): void {
  const { file } = outer;
  const { left } = node;
  const collection = readExpression(node.right, outer);
  let value = file.share(
    node.type === "ForOfStatement"
      ? { kind: "element", operand: collection }
      : { kind: "primitive", name: "string", literal: undefined },
  );
  if (node.type === "ForOfStatement" && node.await) value = file.share({ kind: "awaited", operand: value });
  const at = inBlock([left], outer);
  if (left.type === "VariableDeclaration") readVariables(left, at, left, false, value);
  else readAssignedPattern(left, value, at);
  readStatement(node.body, at);
}
