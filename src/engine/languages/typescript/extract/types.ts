import type {
  Node,
  TSClassImplements,
  TSConditionalType,
  TSInterfaceHeritage,
  TSMappedType,
  TSSignature,
  TSTypeAnnotation,
  TSTypeParameter,
  TSTypeParameterDeclaration,
  TSTypeParameterInstantiation,
} from "oxc-parser";
import { EXTERNAL, NOTHING, type Ref, type TermOf, UNKNOWN, type UseRelation } from "../facts.ts";
import { readLiteral } from "./expressions.ts";
import { readSignature } from "./functions.ts";
import { readMethod, ShapeBuilder } from "./members.ts";
import { inNewScope, type Place } from "./place.ts";
import { NAMESPACE, TYPE, VALUE } from "./scope.ts";
import { stringIn } from "./syntax.ts";

/** Records the uses in a type and returns its term. With `hasSymbols`, the members of a type literal are symbols. */
export function readType(node: Node, at: Place, hasSymbols = false): Ref {
  const { file } = at;
  switch (node.type) {
    case "TSTypeReference":
      return reference(readName(node.typeName, TYPE, "references", at), readTypeArguments(node.typeArguments, at), at);
    case "TSUnionType":
      return file.union(node.types.map((part) => readType(part, at, hasSymbols)));
    case "TSIntersectionType":
      return file.share(["intersection", node.types.map((part) => readType(part, at, hasSymbols))]);
    case "TSFunctionType":
      return file.add(["function", [readSignature(node, at)]]);
    case "TSConstructorType":
      return file.add(["shape", [], [], [], [readSignature(node, at)], null]);
    case "TSTypeLiteral":
      return readSignatures(node.members, new ShapeBuilder(at, []), at, hasSymbols);
    case "TSArrayType":
      return file.share(["array", readType(node.elementType, at)]);
    case "TSTupleType":
      return file.share(["tuple", node.elementTypes.map((part) => readType(part, at))]);
    case "TSNamedTupleMember":
      return readType(node.elementType, at);
    case "TSOptionalType":
      return readType(node.typeAnnotation, at);
    case "TSRestType":
      return file.share(["spread", readType(node.typeAnnotation, at)]);
    case "TSTypeOperator": {
      const operand = readType(node.typeAnnotation, at);
      return node.operator === "keyof" ? file.share(["keyof", operand]) : operand;
    }
    case "TSIndexedAccessType": {
      const object = readType(node.objectType, at);
      const key = node.indexType.type === "TSLiteralType" ? node.indexType.literal : undefined;
      if (key && file.occurrences) file.occurs(key, file.share(["member", stringIn(key) ?? "", object]));
      return file.share(["indexed", object, readType(node.indexType, at)]);
    }
    case "TSConditionalType":
      return readConditional(node, at);
    case "TSInferType":
      return readInferred(node.typeParameter, at);
    case "TSMappedType":
      return readMapped(node, at);
    case "TSTypeQuery":
      readTypeArguments(node.typeArguments, at);
      return readName(node.exprName, VALUE, "references", at);
    case "TSImportType":
      return reference(readName(node, TYPE, "references", at), readTypeArguments(node.typeArguments, at), at);
    case "TSThisType":
      return at.self?.value ?? UNKNOWN;
    case "TSLiteralType":
      return node.literal.type === "Literal" ? readLiteral(node.literal, at) : EXTERNAL;
    case "TSTemplateLiteralType":
      for (const part of node.types) readType(part, at);
      return file.share(["primitive", "string"]);
    default:
      return readKeyword(node.type, at);
  }
}

function readKeyword(keyword: Node["type"], { file }: Place): Ref {
  switch (keyword) {
    case "TSStringKeyword":
    case "TSNumberKeyword":
    case "TSBooleanKeyword":
    case "TSBigIntKeyword":
    case "TSSymbolKeyword":
      return file.share(["primitive", keyword.slice("TS".length, -"Keyword".length).toLowerCase()]);
    case "TSNeverKeyword":
    case "TSNullKeyword":
    case "TSUndefinedKeyword":
    case "TSVoidKeyword":
      return NOTHING;
    default:
      return UNKNOWN;
  }
}

export const readAnnotation = (node: TSTypeAnnotation | null | undefined, at: Place): Ref =>
  node ? readType(node.typeAnnotation, at) : UNKNOWN;

export const readTypeArguments = (node: TSTypeParameterInstantiation | null | undefined, at: Place): Ref[] =>
  node ? node.params.map((param) => readType(param, at)) : [];

export const readHeritage = ({ expression, typeArguments }: TSClassImplements | TSInterfaceHeritage, at: Place): Ref =>
  reference(readName(expression, TYPE, "inherits", at), readTypeArguments(typeArguments, at), at);

function reference(name: Ref, typeArguments: Ref[], { file }: Place): Ref {
  return file.get(name, "typeParameter") ? name : file.share(["reference", name, typeArguments]);
}

/** Reads `a`, `a.b.c` or `import("x").a` in a type. `root` is the module that a qualifier starts from. */
export function readName(node: Node, meaning: number, relation: UseRelation, at: Place, root?: Ref): Ref {
  const { file } = at;
  if (node.type === "ThisExpression") return at.self?.value ?? UNKNOWN;
  if (node.type === "TSImportType") {
    const module = file.import(node.source.value, node);
    return node.qualifier ? readName(node.qualifier, meaning, relation, at, module) : file.share(["required", module]);
  }
  const [left, word] =
    node.type === "TSQualifiedName"
      ? [node.left, node.right]
      : node.type === "MemberExpression"
        ? [node.object, node.property]
        : [undefined, node];
  if (word.type !== "Identifier") return UNKNOWN;
  const container = left ? readName(left, meaning === VALUE ? VALUE : NAMESPACE, "references", at, root) : root;
  const ref =
    container === undefined
      ? at.scope.resolve(word.name, meaning)
      : file.share([meaning === VALUE ? "member" : "qualified", word.name, container]);
  if (meaning !== NAMESPACE) file.use(relation, ref, at.owner, word);
  file.occurs(word, ref);
  return ref;
}

/** Declares type parameters in the scope of `at`. */
export function readTypeParameters(node: TSTypeParameterDeclaration | null | undefined, at: Place): Ref[] {
  if (!node) return [];
  const refs = node.params.map(({ name }) => at.scope.declareTypeParameter(name));
  node.params.forEach(({ constraint, default: fallback }, index) => {
    const term = at.file.terms[refs[index] as Ref] as TermOf<"typeParameter">;
    if (constraint) term[2] = readType(constraint, at);
    if (fallback) term[3] = readType(fallback, at);
  });
  return refs;
}

/** The `this` of a class or interface is a type parameter, which each member access binds to its receiver. */
export const selfParameter = (name: Ref, typeParameters: Ref[], { file }: Place): Ref =>
  file.add(["typeParameter", "this", file.share(["reference", name, typeParameters]), UNKNOWN]);

function readConditional(node: TSConditionalType, at: Place): Ref {
  const checked = readType(node.checkType, at);
  const inner = inNewScope(at);
  const parameters: Ref[] = [];
  const pattern = readType(node.extendsType, { ...inner, inferred: { scope: inner.scope, parameters } });
  return at.file.add([
    "conditional",
    checked,
    pattern,
    parameters,
    readType(node.trueType, inner),
    readType(node.falseType, at),
  ]);
}

function readInferred({ name, constraint }: TSTypeParameter, at: Place): Ref {
  if (!at.inferred) return UNKNOWN;
  const parameter = at.inferred.scope.declareTypeParameter(name, constraint ? readType(constraint, at) : UNKNOWN);
  at.inferred.parameters.push(parameter);
  return parameter;
}

function readMapped(node: TSMappedType, outer: Place): Ref {
  const at = inNewScope(outer);
  const key = at.scope.declareTypeParameter(node.key, readType(node.constraint, outer));
  const renamed = node.nameType && readType(node.nameType, at);
  return at.file.add(["mapped", key, node.typeAnnotation ? readType(node.typeAnnotation, at) : UNKNOWN, renamed]);
}

/** Reads the body of an interface or a type literal into a shape. */
export function readSignatures(nodes: TSSignature[], shape: ShapeBuilder, at: Place, hasSymbols: boolean): Ref {
  for (const node of nodes) {
    if (node.type === "TSCallSignatureDeclaration") shape.calls.push(readSignature(node, at));
    else if (node.type === "TSConstructSignatureDeclaration") shape.constructs.push(readSignature(node, at));
    else if (node.type === "TSIndexSignature") shape.setIndex(readAnnotation(node.typeAnnotation, at));
    else if (node.type === "TSMethodSignature")
      readMethod(shape.add(node, at, hasSymbols ? "method" : undefined), node.kind, node);
    else {
      const isMethod = node.typeAnnotation?.typeAnnotation.type === "TSFunctionType";
      const member = shape.add(node, at, hasSymbols ? (isMethod ? "method" : "field") : undefined);
      member.term[2] = readAnnotation(node.typeAnnotation, member.at);
    }
  }
  return shape.ref;
}
