import type { Node, TSConditionalType, TSMappedType, TSSignature, TSTypeParameter } from "oxc-parser";
import { EXTERNAL, NOTHING, newShape, type Ref, UNKNOWN } from "../terms.ts";
import { readAnnotation, readName, readTypeArguments, reference } from "./annotations.ts";
import { readSignature } from "./functions.ts";
import { TYPE, VALUE } from "./hoisting.ts";
import { readLiteral } from "./literals.ts";
import { readMethod, ShapeBuilder } from "./members.ts";
import { inNewScope, type NodePlace } from "./place.ts";
import { stringIn } from "./syntax.ts";

/** Records the uses in a type and returns its term. With `hasSymbols`, the members of a type literal are symbols. */
export function readType(node: Node, at: NodePlace, hasSymbols = false): Ref {
  const { file } = at;
  switch (node.type) {
    case "TSTypeReference": {
      const name = readName(node.typeName, TYPE, "references", at);
      const type = reference(name, readTypeArguments(node.typeArguments, at), at);
      if (file.occurrences) noteKeys(node.typeArguments?.params ?? [], type, at);
      return type;
    }
    case "TSUnionType":
      return file.union(node.types.map((part) => readType(part, at, hasSymbols)));
    case "TSIntersectionType":
      return file.share({ kind: "intersection", parts: node.types.map((part) => readType(part, at, hasSymbols)) });
    case "TSFunctionType":
      return file.add({ kind: "function", signatures: [readSignature(node, at)] });
    case "TSConstructorType":
      return file.add({ ...newShape(at.owner?.name ?? ""), constructs: [readSignature(node, at)] });
    case "TSTypeLiteral":
      return readSignatures(node.members, new ShapeBuilder(at, []), at, hasSymbols);
    case "TSArrayType":
      return file.share({ kind: "array", operand: readType(node.elementType, at) });
    case "TSTupleType":
      return file.share({ kind: "tuple", parts: node.elementTypes.map((part) => readType(part, at)) });
    case "TSNamedTupleMember":
      return readType(node.elementType, at);
    case "TSOptionalType":
      return readType(node.typeAnnotation, at);
    case "TSRestType":
      return file.share({ kind: "spread", operand: readType(node.typeAnnotation, at) });
    case "TSTypeOperator": {
      const operand = readType(node.typeAnnotation, at);
      return node.operator === "keyof" ? file.share({ kind: "keyof", operand }) : operand;
    }
    case "TSIndexedAccessType": {
      const object = readType(node.objectType, at);
      const key = node.indexType.type === "TSLiteralType" ? node.indexType.literal : undefined;
      if (key && file.occurrences)
        file.occurs(key, file.share({ kind: "member", name: stringIn(key) ?? "", receiver: object }));
      return file.share({ kind: "indexed", object, key: readType(node.indexType, at) });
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
      return file.share({ kind: "primitive", name: "string", literal: undefined });
    default:
      return readKeyword(node.type, at);
  }
}

/** The strings in `Pick<Oven, "heat" | "door">`, which a rename may have to follow. */
function noteKeys(typeArguments: Node[], owner: Ref, { file }: NodePlace): void {
  for (const [index, argument] of typeArguments.entries()) {
    for (const part of argument.type === "TSUnionType" ? argument.types : [argument]) {
      if (part.type !== "TSLiteralType") continue;
      file.flows(part.literal, UNKNOWN, file.add({ kind: "argumentOf", owner, position: String(index) }));
    }
  }
}

function readKeyword(keyword: Node["type"], { file }: NodePlace): Ref {
  switch (keyword) {
    case "TSStringKeyword":
    case "TSNumberKeyword":
    case "TSBooleanKeyword":
    case "TSBigIntKeyword":
    case "TSSymbolKeyword":
      return file.share({
        kind: "primitive",
        name: keyword.slice("TS".length, -"Keyword".length).toLowerCase(),
        literal: undefined,
      });
    case "TSNeverKeyword":
    case "TSNullKeyword":
    case "TSUndefinedKeyword":
    case "TSVoidKeyword":
      return NOTHING;
    default:
      return UNKNOWN;
  }
}

function readConditional(node: TSConditionalType, at: NodePlace): Ref {
  const checked = readType(node.checkType, at);
  const inner = inNewScope(at);
  const parameters: Ref[] = [];
  const pattern = readType(node.extendsType, { ...inner, inferred: { scope: inner.scope, parameters } });
  return at.file.add({
    kind: "conditional",
    checked,
    pattern,
    inferred: parameters,
    whenTrue: readType(node.trueType, inner),
    whenFalse: readType(node.falseType, at),
  });
}

function readInferred({ name, constraint }: TSTypeParameter, at: NodePlace): Ref {
  if (!at.inferred) return UNKNOWN;
  const parameter = at.inferred.scope.declareTypeParameter(name, constraint ? readType(constraint, at) : UNKNOWN);
  at.inferred.parameters.push(parameter);
  return parameter;
}

function readMapped(node: TSMappedType, outer: NodePlace): Ref {
  const at = inNewScope(outer);
  const key = at.scope.declareTypeParameter(node.key, readType(node.constraint, outer));
  const renamed = node.nameType && readType(node.nameType, at);
  return at.file.add({
    kind: "mapped",
    key,
    template: node.typeAnnotation ? readType(node.typeAnnotation, at) : UNKNOWN,
    renamed,
  });
}

/** Reads the body of an interface or a type literal into a shape. */
export function readSignatures(nodes: TSSignature[], shape: ShapeBuilder, at: NodePlace, hasSymbols: boolean): Ref {
  for (const node of nodes) {
    if (node.type === "TSCallSignatureDeclaration") shape.calls.push(readSignature(node, at));
    else if (node.type === "TSConstructSignatureDeclaration") shape.constructs.push(readSignature(node, at));
    else if (node.type === "TSIndexSignature") shape.setIndex(readAnnotation(node.typeAnnotation, at));
    else if (node.type === "TSMethodSignature")
      readMethod(shape.add(node, at, hasSymbols ? "method" : undefined), node.kind, node);
    else {
      const isMethod = node.typeAnnotation?.typeAnnotation.type === "TSFunctionType";
      const member = shape.add(node, at, hasSymbols ? (isMethod ? "method" : "field") : undefined);
      member.term.type = readAnnotation(node.typeAnnotation, member.at);
    }
  }
  return shape.ref;
}
