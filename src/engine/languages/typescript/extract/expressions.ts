import type { ArrayExpression, Expression, MemberExpression, Node } from "oxc-parser";
import { EXTERNAL, NOTHING, type Ref, UNKNOWN, type UseRelation } from "../facts.ts";
import { readAssignment } from "./assignments.ts";
import { readCall, readJsx } from "./calls.ts";
import { readClassExpression } from "./classes.ts";
import { readDocType } from "./doc-types.ts";
import { readFunctionExpression } from "./functions.ts";
import { assuming, narrowed } from "./narrowing.ts";
import { readObject } from "./objects.ts";
import type { Place } from "./place.ts";
import { VALUE } from "./scope.ts";
import { isComputedName, isNamed, keyName, stringIn } from "./syntax.ts";
import { readType, readTypeArguments } from "./types.ts";

/** Longer strings are prose, not keys or tags. */
const MAX_LITERAL = 40;
const MAX_TUPLE = 8;

/** Records the uses and symbols in an expression and returns its term. `expected` is the type that its context asks for. */
export function readExpression(node: Node, at: Place, expected: Ref = UNKNOWN): Ref {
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
      return readUse(node, "references", at);
    case "Literal":
      return readLiteral(node, at);
    case "ThisExpression":
      return narrowed(at.self?.value ?? UNKNOWN, at);
    case "Super":
      return at.self?.base ?? UNKNOWN;
    case "CallExpression":
    case "NewExpression":
    case "TaggedTemplateExpression":
      return readCall(node, at, expected);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return readFunctionExpression(node, at, expected);
    case "ClassExpression":
      return readClassExpression(node, at);
    case "ObjectExpression":
      return readObject(node, at, expected);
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
      return file.share(["awaited", readExpression(node.argument, at, expected)]);
    case "SpreadElement":
      return file.share(["spread", readExpression(node.argument, at)]);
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

function readOperation(node: Node, at: Place, expected: Ref): Ref {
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
      return file.share(["primitive", "string"]);
    case "UnaryExpression":
    case "UpdateExpression":
      readExpression(node.argument, at);
      return node.operator === "void" ? NOTHING : EXTERNAL;
    case "YieldExpression":
      if (node.argument) readExpression(node.argument, at);
      return UNKNOWN;
    case "PrivateIdentifier":
      file.occurs(node, file.share(["member", `#${node.name}`, at.self?.value ?? UNKNOWN]));
      return EXTERNAL;
    case "MetaProperty":
      return EXTERNAL;
    default:
      return UNKNOWN;
  }
}

/** Reads an expression that may name a declaration, and records the use as `relation`. */
export function readUse(node: Node, relation: UseRelation, at: Place): Ref {
  if (node.type === "ChainExpression" || node.type === "TSNonNullExpression")
    return readUse(node.expression, relation, at);
  if (node.type === "MemberExpression") return readMember(node, relation, at);
  if (node.type !== "Identifier") return readExpression(node, at);
  if (node.name === "undefined") return NOTHING;
  const isExports = node.name === "exports" && !at.scope.find(node.name, VALUE);
  const ref = isExports ? ownModule(at) : at.scope.resolve(node.name, VALUE);
  at.file.use(relation, ref, at.owner, node);
  at.file.occurs(node, ref);
  return narrowed(ref, at);
}

/** The file's own `module.exports`. */
export const ownModule = ({ file }: Place): Ref => file.share(["required", file.share(["module", ""])]);

export const isModuleExports = (node: Node, at: Place): boolean =>
  node.type === "MemberExpression" &&
  isNamed(node.object, "module") &&
  keyName(node.property, node.computed) === "exports" &&
  !at.scope.find("module", VALUE);

function readMember(node: MemberExpression, relation: UseRelation, at: Place): Ref {
  if (isModuleExports(node, at)) return ownModule(at);
  const receiver = readExpression(node.object, at);
  const name = keyName(node.property, node.computed);
  if (name === undefined || isComputedName(name)) {
    const indexed = at.file.share(["indexed", receiver, readExpression(node.property, at)]);
    return name === undefined ? indexed : readComputedMember(name, receiver, indexed, relation, node, at);
  }
  const ref = at.file.share(["member", name, receiver]);
  at.file.use(relation, ref, at.owner, node.property);
  at.file.occurs(node.property, ref);
  return narrowed(ref, at);
}

/** A computed key that is held by a local variable varies, so it names no one member. */
export const isSymbolKey = (key: Node, at: Place): boolean =>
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
  at: Place,
): Ref {
  if (!isSymbolKey(node.property, at)) return indexed;
  const member = at.file.share(["member", name, receiver]);
  at.file.use(relation, member, at.owner, node);
  return at.file.share(["first", [member, indexed]]);
}

export function readLiteral({ value }: { value: unknown }, { file }: Place): Ref {
  if (value === null) return NOTHING;
  if (typeof value === "object") return EXTERNAL;
  const literal = String(value);
  return file.share(literal.length > MAX_LITERAL ? ["primitive", typeof value] : ["primitive", typeof value, literal]);
}

function readArray({ elements }: ArrayExpression, at: Place, expected: Ref): Ref {
  const { file } = at;
  const each = expected === UNKNOWN ? UNKNOWN : file.share(["element", expected]);
  const parts = elements.map((element) => (element ? readExpression(element, at, each) : NOTHING));
  if (parts.length === 0) return file.share(["array", NOTHING]);
  if (parts.length <= MAX_TUPLE) return file.share(["tuple", parts]);
  const isData = elements.every((element) => element?.type === "Literal");
  return file.share(["array", isData ? EXTERNAL : file.union(parts)]);
}

function readDynamicImport(source: Expression, at: Place): Ref {
  const specifier = stringIn(source);
  if (specifier !== undefined) return at.file.import(specifier, source);
  readExpression(source, at);
  return UNKNOWN;
}

export const promiseOf = (value: Ref, { file }: Place): Ref =>
  file.share(["reference", file.share(["global", "Promise"]), [value]]);
