import type { ArrayExpression, Expression, Node } from "oxc-parser";
import { EXTERNAL, NOTHING, type Ref, UNKNOWN } from "../terms.ts";
import { readTypeArguments } from "./annotations.ts";
import { readAssignment } from "./assignments.ts";
import { readCall } from "./calls.ts";
import { readClassExpression } from "./classes.ts";
import { readDocType } from "./doc-types.ts";
import { readFunctionExpression } from "./functions.ts";
import { readJsx } from "./jsx.ts";
import { promiseOf, readLiteral } from "./literals.ts";
import { assuming, narrowed } from "./narrowing.ts";
import { readObject } from "./objects.ts";
import type { NodePlace } from "./place.ts";
import { isNamed, stringIn } from "./syntax.ts";
import { readType } from "./types.ts";
import { readUse } from "./uses.ts";

const MAX_TUPLE = 8;

/** Records the uses and symbols in an expression and returns its term. `expected` is the type that its context asks for. */
export function readExpression(node: Node, at: NodePlace, expected: Ref = UNKNOWN): Ref {
  const { file } = at;
  const cast = file.docs.takeCast(node);
  if (cast) {
    const type = readDocType(cast, at);
    readExpression(node, at, type);
    return type;
  }
  switch (node.type) {
    case "Identifier":
    case "MemberExpression":
      return file.flows(node, readUse(node, "references", at), expected);
    case "Literal":
      return file.flows(node, readLiteral(node, at), expected);
    case "ThisExpression":
      return file.flows(node, narrowed(at.self?.value ?? UNKNOWN, at), expected);
    case "Super":
      return at.self?.base ?? UNKNOWN;
    case "CallExpression":
    case "NewExpression":
    case "TaggedTemplateExpression":
      return file.flows(node, readCall(node, at, expected), expected);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return readFunctionExpression(node, at, expected);
    case "ClassExpression":
      return readClassExpression(node, at);
    case "ObjectExpression":
      return file.flows(node, readObject(node, at, expected), expected);
    case "ArrayExpression":
      return readArray(node, at, expected);
    case "AssignmentExpression":
      return readAssignment(node, at);
    case "JSXElement":
    case "JSXFragment":
      return readJsx(node, at);
    case "ImportExpression":
      return promiseOf(readDynamicImport(node.source, at), at);
    case "AwaitExpression":
      return file.share({ kind: "awaited", operand: readExpression(node.argument, at, expected) });
    case "SpreadElement":
      return file.share({ kind: "spread", operand: readExpression(node.argument, at) });
    case "ChainExpression":
    case "TSNonNullExpression":
    case "JSXExpressionContainer":
    case "JSXSpreadChild":
      return readExpression(node.expression, at, expected);
    case "TSInstantiationExpression":
      readTypeArguments(node.typeArguments, at);
      return readExpression(node.expression, at);
    case "TSAsExpression":
    case "TSTypeAssertion":
    case "TSSatisfiesExpression": {
      const target = node.typeAnnotation;
      if (target.type === "TSTypeReference" && isNamed(target.typeName, "const")) {
        return readExpression(node.expression, at, expected);
      }
      const type = readType(target, at);
      const value = readExpression(node.expression, at, type);
      return node.type === "TSSatisfiesExpression" ? value : type;
    }
    default:
      return readOperation(node, at, expected);
  }
}

function readOperation(node: Node, at: NodePlace, expected: Ref): Ref {
  const { file } = at;
  switch (node.type) {
    case "ConditionalExpression":
      readExpression(node.test, at);
      return file.union([
        readExpression(node.consequent, assuming(node.test, true, at), expected),
        readExpression(node.alternate, assuming(node.test, false, at), expected),
      ]);
    case "LogicalExpression": {
      const left = readExpression(node.left, at, expected);
      const inRight = node.operator === "??" ? at : assuming(node.left, node.operator === "&&", at);
      const right = readExpression(node.right, inRight, expected);
      return node.operator === "&&" ? right : file.union([left, right]);
    }
    case "BinaryExpression": {
      // A long concatenation is a deep tree on its left side.
      const operands: Node[] = [];
      let left: Node = node;
      for (; left.type === "BinaryExpression"; left = left.left) operands.push(left.right);
      for (const operand of [left, ...operands.reverse()]) readExpression(operand, at);
      return EXTERNAL;
    }
    case "SequenceExpression":
      return node.expressions.map((each) => readExpression(each, at)).at(-1) ?? UNKNOWN;
    case "TemplateLiteral":
      for (const each of node.expressions) readExpression(each, at);
      return file.share({ kind: "primitive", name: "string", literal: undefined });
    case "UnaryExpression":
    case "UpdateExpression":
      readExpression(node.argument, at);
      return node.operator === "void" ? NOTHING : EXTERNAL;
    case "YieldExpression":
      if (node.argument) readExpression(node.argument, at);
      return UNKNOWN;
    case "PrivateIdentifier":
      file.occurs(node, file.share({ kind: "member", name: `#${node.name}`, receiver: at.self?.value ?? UNKNOWN }));
      return EXTERNAL;
    case "MetaProperty":
      return EXTERNAL;
    default:
      return UNKNOWN;
  }
}

function readArray({ elements }: ArrayExpression, at: NodePlace, expected: Ref): Ref {
  const { file } = at;
  const each = expected === UNKNOWN ? UNKNOWN : file.share({ kind: "element", operand: expected });
  const parts = elements.map((element) => (element ? readExpression(element, at, each) : NOTHING));
  if (parts.length === 0) return file.share({ kind: "array", operand: NOTHING });
  if (parts.length <= MAX_TUPLE) return file.share({ kind: "tuple", parts });
  const isData = elements.every((element) => element?.type === "Literal");
  return file.share({ kind: "array", operand: isData ? EXTERNAL : file.union(parts) });
}

function readDynamicImport(source: Expression, at: NodePlace): Ref {
  const specifier = stringIn(source);
  if (specifier !== undefined) return at.file.import(specifier, source);
  readExpression(source, at);
  return UNKNOWN;
}
