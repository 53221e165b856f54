/** `interface`, `type`, `enum` and `namespace`, and the choice among all declarations. */
import type {
  BindingIdentifier,
  Node,
  Span,
  TSEnumDeclaration,
  TSGlobalDeclaration,
  TSInterfaceDeclaration,
  TSModuleDeclaration,
  TSTypeAliasDeclaration,
} from "oxc-parser";
import type { SymbolKind } from "../../../model/graph.ts";
import type { Ref } from "../terms.ts";
import { readHeritage, readTypeParameters, selfParameter } from "./annotations.ts";
import { readClassDeclaration } from "./classes.ts";
import { readExpression } from "./expressions.ts";
import { readFunctionDeclaration } from "./functions.ts";
import { ANY_MEANING, NAMESPACE, TYPE, VALUE } from "./hoisting.ts";
import { readImportEquals } from "./imports.ts";
import { ShapeBuilder } from "./members.ts";
import { inNewScope, type NodePlace } from "./place.ts";
import { readSignatures, readType } from "./types.ts";
import { readVariables } from "./variables.ts";

/** The statement around a declaration, which may begin with `export`. */
interface Statement extends Span {
  exported: boolean;
}

/** Reads `node` if it is a declaration. `span` is the whole statement. */
export function readDeclaration(node: Node, at: NodePlace, span: Span, exported: boolean): void {
  const statement = { start: span.start, end: span.end, exported };
  switch (node.type) {
    case "VariableDeclaration":
      readVariables(node, at, span, exported);
      break;
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      readFunctionDeclaration(node, at, span, exported);
      break;
    case "ClassDeclaration":
      readClassDeclaration(node, at, span, exported);
      break;
    case "TSInterfaceDeclaration":
      readInterface(node, at, statement);
      break;
    case "TSTypeAliasDeclaration":
      readAlias(node, at, statement);
      break;
    case "TSEnumDeclaration":
      readEnum(node, at, statement);
      break;
    case "TSModuleDeclaration":
      readNamespace(node, at, statement);
      break;
    case "TSImportEqualsDeclaration":
      readImportEquals(node, at);
  }
}

/** Gives the declaration a symbol and returns the place inside it. */
function enter(
  declaration: Ref,
  name: string,
  id: Span,
  kind: SymbolKind,
  statement: Statement,
  at: NodePlace,
  body?: Span,
): NodePlace {
  const head = { ...statement, name, kind, nameStart: id.start, bodyStart: body?.start, parent: at.owner };
  return { ...inNewScope(at), owner: at.file.symbol(declaration, head) };
}

function readInterface(node: TSInterfaceDeclaration, outer: NodePlace, statement: Statement): void {
  const { file } = outer;
  const { id, body } = node;
  const declaration = file.add({ kind: "unknown" });
  const binding = outer.scope.define(id, TYPE, declaration);
  const at = enter(declaration, id.name, id, "interface", statement, outer, body);
  const typeParameters = readTypeParameters(node.typeParameters, at);
  const self = selfParameter(binding.ref, typeParameters, at);
  at.self = { value: self };
  const bases = node.extends.map((clause) => readHeritage(clause, at));
  file.terms[declaration] = {
    kind: "interface",
    name: id.name,
    typeParameters,
    self,
    bases,
    shape: readSignatures(body.body, new ShapeBuilder(at, bases, self), at, true),
  };
}

function readAlias(
  { id, typeParameters, typeAnnotation }: TSTypeAliasDeclaration,
  outer: NodePlace,
  statement: Statement,
): void {
  const declaration = outer.file.add({ kind: "unknown" });
  outer.scope.define(id, TYPE, declaration);
  const body = typeAnnotation.type === "TSTypeLiteral" ? typeAnnotation : undefined;
  const at = enter(declaration, id.name, id, "type", statement, outer, body);
  at.file.terms[declaration] = {
    kind: "alias",
    name: id.name,
    typeParameters: readTypeParameters(typeParameters, at),
    type: readType(typeAnnotation, at, true),
  };
}

function readEnum({ id, body }: TSEnumDeclaration, outer: NodePlace, statement: Statement): void {
  const { file } = outer;
  const shape = new ShapeBuilder(outer, []);
  const declaration = file.add({ kind: "namespace", name: id.name, members: shape.members });
  outer.scope.define(id, ANY_MEANING, declaration);
  const at = enter(declaration, id.name, id, "enum", statement, outer, body);
  for (const { id: key, initializer, start, end } of body.members) {
    const { term, ref } = shape.add({ key, computed: false, start, end }, at, "field");
    term.type = file.share({ kind: "primitive", name: "enum", literal: `${id.name}.${term.name}` });
    at.scope.declare(term.name, VALUE).declarations.push(ref);
    if (initializer) readExpression(initializer, at);
  }
}

function readNamespace(node: TSModuleDeclaration | TSGlobalDeclaration, outer: NodePlace, statement: Statement): void {
  const { file } = outer;
  let at = outer;
  let members: Ref[] = [];
  if (node.global) {
    members = file.globals;
    at = enter(
      file.add({ kind: "namespace", name: "global", members: [] }),
      "global",
      node.id,
      "module",
      statement,
      at,
      node.body,
    );
  } else if (node.id.type === "Literal") {
    const declaration = file.add({ kind: "namespace", name: node.id.value, members });
    file.augmentations.push(declaration);
    at = enter(declaration, `"${node.id.value}"`, node.id, "module", statement, at, node.body);
  } else {
    for (const [depth, id] of partsOf(node.id).entries()) {
      const container = members;
      members = [];
      const declaration = file.add({ kind: "namespace", name: id.name, members });
      if (depth > 0) container.push(at.scope.declare(id.name, VALUE | NAMESPACE).ref);
      at.scope.define(id, VALUE | NAMESPACE, declaration);
      at = enter(declaration, id.name, id, "module", statement, at, node.body);
    }
  }
  const isAmbient = outer.isAmbient || node.declare;
  at.file.read.module(node.body?.body ?? [], { ...at, isTopLevel: true, isAmbient }, members);
}

/** The names in `namespace a.b.c`. */
function partsOf(id: Node): BindingIdentifier[] {
  if (id.type === "TSQualifiedName") return [...partsOf(id.left), id.right];
  return id.type === "Identifier" ? [id as BindingIdentifier] : [];
}
