/** `function warm<T>(oven: Oven, ...trays: T[]): T {}`, in every form that a function takes. */

import type {
  Function as FunctionNode,
  Node,
  ParamPattern,
  Span,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
} from "oxc-parser";
import { NOTHING, type Ref, UNKNOWN } from "../terms.ts";
import { readAnnotation, readTypeParameters } from "./annotations.ts";
import { NO_TAGS, type Tag } from "./doc-comments.ts";
import {
  documentedOr,
  readDocParameter,
  readDocType,
  readTemplates,
  readTypeBefore,
  tagOf,
  typeIn,
} from "./doc-types.ts";
import { namesIn, VALUE } from "./hoisting.ts";
import { enterInlineHandler } from "./inline-handlers.ts";
import { promiseOf } from "./literals.ts";
import { bindPattern } from "./patterns.ts";
import type { NodePlace, Self } from "./place.ts";
import { constructorSelf } from "./prototypes.ts";
import { type FunctionLiteral, isNamed } from "./syntax.ts";
import { readDecorators } from "./uses.ts";

/** A function, or a signature in a type. */
interface Callable extends Partial<Pick<FunctionLiteral, "body" | "async" | "generator">> {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
}

interface Parameters {
  required: Ref[];
  optional: Ref[];
  rest: Ref | null;
  receiver: Ref;
}

/** Reads a function's head and body and returns its signature. `expected` is the function type that types its parameters. */
export function readSignature(node: Callable, outer: NodePlace, expected: Ref = UNKNOWN, tags = NO_TAGS): Ref {
  const { file } = outer;
  const at: NodePlace = { ...outer, scope: outer.scope.child(), isTopLevel: false };
  const typeParameters = tags.length > 0 ? readTemplates(tags, at) : readTypeParameters(node.typeParameters, at);
  const documentedSelf = tags.length > 0 ? readDocType(tagOf(tags, "this"), at) : UNKNOWN;
  if (documentedSelf !== UNKNOWN) at.self = { value: documentedOr(documentedSelf, at.self?.value ?? UNKNOWN, at) };
  const { required, optional, rest, receiver } = readParameters(node, at, expected, tags);
  const written = node.returnType?.typeAnnotation ?? typeIn(tagOf(tags, "returns"));
  const declared = written && readReturnType(node, written, at);
  const inferred = node.body ? readFunctionBody(node, at, declared, expected) : UNKNOWN;
  const isGuard = written?.type === "TSTypePredicate";
  const returns = documentedOr(declared ?? UNKNOWN, isGuard ? UNKNOWN : inferred, at);
  return file.add({ kind: "signature", typeParameters, required, optional, rest, returns, receiver });
}

function readParameters({ params, body }: Callable, at: NodePlace, expected: Ref, tags: readonly Tag[]): Parameters {
  const { file } = at;
  const found: Parameters = { required: [], optional: [], rest: null, receiver: UNKNOWN };
  const isBound = Boolean(body) || params.some(({ type }) => type === "TSParameterProperty");
  if (isBound) for (const param of params) for (const name of namesIn(param)) at.scope.declare(name, VALUE);
  for (const param of params) {
    if (param.decorators?.length) readDecorators(param.decorators, at);
    const pattern = param.type === "TSParameterProperty" ? param.parameter : param;
    const annotation = pattern.type === "AssignmentPattern" ? pattern.left.typeAnnotation : pattern.typeAnnotation;
    const position = found.required.length + found.optional.length;
    const type =
      file.isJavaScript && body ? documentedType(pattern, position, tags, at) : readAnnotation(annotation, at);
    if (isNamed(pattern, "this")) {
      found.receiver = type;
      at.self = { value: type };
      continue;
    }
    let value = type;
    if (!annotation && expected !== UNKNOWN && pattern.type !== "RestElement") {
      value = documentedOr(type, file.add({ kind: "parameterOf", owner: expected, position: String(position) }), at);
      file.contextualParameters++;
    }
    if (isBound) bindPattern(pattern, value, at, { isDeclared: Boolean(annotation) });
    else if (pattern.type === "Identifier") at.scope.declareLazily(pattern.name, type);
    if (pattern.type === "RestElement") found.rest = type;
    else if (pattern.type === "AssignmentPattern" || pattern.optional) found.optional.push(type);
    else {
      // A default before a required parameter cannot be left out.
      if (found.optional.length > 0) found.required.push(...found.optional.splice(0));
      found.required.push(type);
    }
    if (param.type === "TSParameterProperty") declareParameterProperty(param, at);
  }
  return found;
}

function documentedType(pattern: Node, position: number, tags: readonly Tag[], at: NodePlace): Ref {
  const target = pattern.type === "AssignmentPattern" ? pattern.left : pattern;
  const isPattern = target.type === "ObjectPattern" || target.type === "ArrayPattern";
  const type = readDocParameter(tags, isPattern ? undefined : namesIn(target)[0], position, at);
  if (type === UNKNOWN) return readTypeBefore(pattern, at);
  // `@param {...T} rest` is written for one element, and `@param {T[]} rest` for all.
  return pattern.type === "RestElement" && !at.file.get(type, "array")
    ? at.file.share({ kind: "array", operand: type })
    : type;
}

function declareParameterProperty(param: ParamPattern, at: NodePlace): void {
  const [name = ""] = namesIn(param);
  const binding = at.scope.find(name, VALUE);
  if (!binding || !at.self) return;
  at.self.members?.push(...binding.declarations);
  const declared = at.file.occurrences?.findLast(({ ref }) => ref === binding.ref);
  if (declared) declared.relatives = [at.file.share({ kind: "member", name, receiver: at.self.value })];
}

function readReturnType({ params }: Callable, type: Node, at: NodePlace): Ref {
  if (type.type !== "TSTypePredicate") return at.file.read.type(type, at);
  const asserted = readAnnotation(type.typeAnnotation, at);
  const subject = type.parameterName;
  const named = params.filter((param) => !isNamed(param, "this"));
  const position = subject.type === "Identifier" ? named.findIndex((param) => isNamed(param, subject.name)) : "this";
  return type.asserts ? NOTHING : at.file.share({ kind: "predicate", position: String(position), type: asserted });
}

/** Returns the inferred return type. */
function readFunctionBody(
  { body, async, generator, returnType }: Callable,
  at: NodePlace,
  declared: Ref | undefined,
  context: Ref,
): Ref {
  const { file } = at;
  let expected = declared ?? (context === UNKNOWN ? UNKNOWN : file.add({ kind: "returnOf", operand: context }));
  if (async && expected !== UNKNOWN) expected = file.share({ kind: "awaited", operand: expected });
  const values: Ref[] = [];
  at.returns = { values, expected };
  if (body?.type === "BlockStatement") at.file.read.body(body.body, at);
  else if (body) values.push(at.file.read.expression(body, at, expected));
  if (returnType || generator) return UNKNOWN;
  const value = values.length === 0 ? NOTHING : file.union(values);
  return async ? promiseOf(file.share({ kind: "awaited", operand: value }), at) : value;
}

/** `self` is given for a method; an arrow function keeps the `this` around it. */
export function readFunctionExpression(node: FunctionLiteral, at: NodePlace, expected: Ref, self?: Self): Ref {
  const { file } = at;
  const signatures: Ref[] = [];
  const value = file.add({ kind: "function", signatures });
  const inner = node.type === "ArrowFunctionExpression" ? at : { ...at, self: self ?? expectedSelf(expected, at) };
  if (node.id) nameFunctionExpression(node, value, inner);
  const holder = file.symbolOf(file.holders.get(node) ?? UNKNOWN);
  const own = file.docs.before(node);
  signatures.push(
    readSignature(
      node,
      enterInlineHandler(node, value, inner),
      expected,
      own.length > 0 || !holder ? own : file.docs.before(holder),
    ),
  );
  return value;
}

const expectedSelf = (expected: Ref, { file }: NodePlace): Self | undefined =>
  expected === UNKNOWN ? undefined : { value: file.add({ kind: "parameterOf", owner: expected, position: "this" }) };

/** The name of `function name() {}` as a value is visible only inside it. */
function nameFunctionExpression(node: FunctionLiteral, value: Ref, at: NodePlace): void {
  const { file, owner } = at;
  if (!node.id) return;
  const { name, start: nameStart } = node.id;
  at.scope = at.scope.child();
  const binding = at.scope.declare(name, VALUE);
  const holder = file.holders.get(node);
  const declaration = file.add(
    holder === undefined ? { kind: "value", name, type: value } : { kind: "copy", name, target: holder },
  );
  at.scope.define(node.id, VALUE, declaration);
  if (holder !== undefined) return;
  const { start, end, body } = node;
  const symbol = { name, nameStart, start, end, bodyStart: body?.start, parent: owner, exported: false };
  at.owner = file.symbol(declaration, { ...symbol, kind: "function" });
  at.self = constructorSelf(name, binding, at) ?? at.self;
}

/** Returns the declaration. Overloads share one, which has their signatures and not the implementation's. */
export function readFunctionDeclaration(node: FunctionNode, at: NodePlace, span: Span, exported: boolean): Ref {
  const { file } = at;
  const name = node.id?.name ?? "default";
  const binding = at.scope.bindings?.get(name) ?? at.scope.declare(name, VALUE);
  const overloaded = binding.overloads;
  const signatures = overloaded?.signatures ?? [];
  const declaration =
    overloaded?.declaration ?? file.add({ kind: "value", name, type: file.add({ kind: "function", signatures }) });
  const { start, end } = span;
  const nameStart = node.id?.start ?? start;
  const head = { name, nameStart, start, end, bodyStart: node.body?.start, parent: at.owner, exported };
  const owner = file.symbolOf(declaration) ?? file.symbol(declaration, { ...head, kind: "function" });
  if (overloaded) file.list.extend(owner, end);
  else binding.declarations.push(declaration);
  if (node.id) file.occurs(node.id, binding.ref);
  binding.overloads = node.body ? undefined : { declaration, signatures };

  const inner = { ...at, owner, self: constructorSelf(name, binding, at), narrowing: undefined };
  const signature = readSignature(node, inner, readTypeBefore(span, inner), file.docs.before(span));
  if (!overloaded || !node.body) signatures.push(signature);
  return declaration;
}
