/** `class Oven extends Device { heat = 0; warm() {} }` */
import type { Class, ClassElement, Span } from "oxc-parser";
import { NOTHING, type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { readAnnotation, readHeritage, readTypeArguments, readTypeParameters, selfParameter } from "./annotations.ts";
import type { Tag } from "./doc-comments.ts";
import { documentedOr, readDocType, readTemplates, readTypeBefore, tagOf } from "./doc-types.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { TYPE, VALUE } from "./hoisting.ts";
import { readMethod, ShapeBuilder } from "./members.ts";
import { inNewScope, type NodePlace } from "./place.ts";
import { readDecorators, readUse } from "./uses.ts";

/** Returns the declaration. */
export function readClassDeclaration(node: Class, at: NodePlace, span: Span, exported: boolean): Ref {
  const declaration = at.file.add({ kind: "unknown" });
  const name = node.id ? at.scope.define(node.id, VALUE | TYPE, declaration).ref : declaration;
  readClass(node, declaration, name, { ...at, owner: classSymbol(node, declaration, at, span, exported) });
  return declaration;
}

export function readClassExpression(node: Class, outer: NodePlace): Ref {
  const { file } = outer;
  const declaration = file.add({ kind: "unknown" });
  const at = inNewScope(outer);
  const holder = file.holders.get(node);
  if (node.id) {
    at.scope.declare(node.id.name, VALUE | TYPE);
    at.scope.define(node.id, VALUE | TYPE, declaration);
    if (holder === undefined) at.owner = classSymbol(node, declaration, at, node, false);
  }
  readClass(node, declaration, declaration, at);
  return declaration;
}

function classSymbol({ id, body, decorators }: Class, declaration: Ref, at: NodePlace, span: Span, exported: boolean) {
  const start = Math.min(span.start, decorators[0]?.start ?? span.start);
  const head = { name: id?.name ?? "default", nameStart: id?.start ?? span.start, bodyStart: body.start };
  return at.file.symbol(declaration, { ...head, kind: "class", start, end: span.end, parent: at.owner, exported });
}

/** `name` stands for the class together with whatever is merged into it. */
function readClass(node: Class, declaration: Ref, name: Ref, outer: NodePlace): void {
  const { file } = outer;
  readDecorators(node.decorators, outer);
  const at: NodePlace = { ...inNewScope(outer), isTopLevel: false };
  const tags = file.docs.before(outer.owner?.kind === "class" ? outer.owner : node);
  const typeParameters = [...readTemplates(tags, at), ...readTypeParameters(node.typeParameters, at)];
  const superclass = node.superClass ? readUse(node.superClass, "inherits", at) : UNKNOWN;
  const bases = node.superClass
    ? [file.add({ kind: "instance", maker: superclass, typeArguments: readBaseArguments(node, tags, at) })]
    : [];
  const implemented = [
    ...(node.implements ?? []).map((clause) => readHeritage(clause, at)),
    ...tags.filter(({ kind }) => kind === "implements").map((tag) => readDocType(tag, at)),
  ];
  const self = selfParameter(name, typeParameters, at);
  const instance = new ShapeBuilder(at, [...bases, ...implemented], self);
  const statics = new ShapeBuilder(at, node.superClass ? [superclass] : [], name);
  const label = node.id?.name ?? "default";
  const term: TermOf<"class"> = {
    kind: "class",
    name: label,
    typeParameters,
    self,
    bases,
    shape: instance.ref,
    statics: statics.ref,
    superclass,
    implemented,
  };
  file.terms[declaration] = term;

  const inInstance = { ...at, self: { value: self, base: bases[0], superclass, members: instance.members } };
  const inStatic = { ...at, self: { value: name, base: superclass } };
  for (const element of node.body.body) {
    if (element.type === "StaticBlock") at.file.read.body(element.body, inNewScope(inStatic));
    else if (element.type === "MethodDefinition" && element.kind === "constructor")
      readElement(element, statics, inInstance);
    else if (element.static) readElement(element, statics, inStatic);
    else readElement(element, instance, inInstance);
  }
}

function readBaseArguments({ superTypeArguments }: Class, tags: readonly Tag[], at: NodePlace): Ref[] {
  const documented = at.file.get(readDocType(tagOf(tags, "extends"), at), "reference");
  return documented?.typeArguments ?? readTypeArguments(superTypeArguments, at);
}

function readElement(node: Exclude<ClassElement, { type: "StaticBlock" }>, shape: ShapeBuilder, at: NodePlace): void {
  if (node.type === "TSIndexSignature") {
    shape.setIndex(readAnnotation(node.typeAnnotation, at));
    return;
  }
  const isVisible = node.accessibility !== "private" && node.key.type !== "PrivateIdentifier";
  const isMethod = "kind" in node;
  const kind = isMethod ? "method" : (kindOfValue(node.value, "method") ?? "field");
  const member = shape.add(node, at, kind, isVisible && at.owner?.exported === true);
  readDecorators(node.decorators, member.at);
  if (isMethod) {
    readMethod(member, node.kind, node.value);
    return;
  }
  const type = node.typeAnnotation ? readAnnotation(node.typeAnnotation, member.at) : undefined;
  const documented = readTypeBefore(node, member.at);
  const value = node.value ? readHeldValue(node.value, member.ref, at, type ?? documented, at.self) : NOTHING;
  // A field with neither takes the type of what is assigned to it.
  member.term.type = type ?? documentedOr(documented, value === NOTHING ? at.file.untyped(member.term) : value, at);
}
