/** `: Oven`, `<T extends Oven>` and `extends kitchen.Oven`: the places where a type is written or named. */
import type {
  Node,
  TSClassImplements,
  TSInterfaceHeritage,
  TSTypeAnnotation,
  TSTypeParameterDeclaration,
  TSTypeParameterInstantiation,
} from "oxc-parser";
import type { UseRelation } from "../facts.ts";
import { type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { NAMESPACE, TYPE, VALUE } from "./hoisting.ts";
import type { NodePlace } from "./place.ts";

export const readAnnotation = (node: TSTypeAnnotation | null | undefined, at: NodePlace): Ref =>
  node ? at.file.read.type(node.typeAnnotation, at) : UNKNOWN;

export const readTypeArguments = (node: TSTypeParameterInstantiation | null | undefined, at: NodePlace): Ref[] =>
  node ? node.params.map((param) => at.file.read.type(param, at)) : [];

export const readHeritage = (
  { expression, typeArguments }: TSClassImplements | TSInterfaceHeritage,
  at: NodePlace,
): Ref => reference(readName(expression, TYPE, "inherits", at), readTypeArguments(typeArguments, at), at);

export function reference(name: Ref, typeArguments: Ref[], { file }: NodePlace): Ref {
  return file.get(name, "typeParameter") ? name : file.share({ kind: "reference", name, typeArguments });
}

/** Reads `a`, `a.b.c` or `import("x").a` in a type. `root` is the module that a qualifier starts from. */
export function readName(node: Node, meaning: number, relation: UseRelation, at: NodePlace, root?: Ref): Ref {
  const { file } = at;
  let word = node;
  let container = root;
  switch (node.type) {
    case "ThisExpression":
      return at.self?.value ?? UNKNOWN;
    case "TSImportType": {
      const module = file.import(node.source.value, node);
      return node.qualifier
        ? readName(node.qualifier, meaning, relation, at, module)
        : file.share({ kind: "required", module });
    }
    case "TSQualifiedName":
    case "MemberExpression": {
      const left = node.type === "TSQualifiedName" ? node.left : node.object;
      word = node.type === "TSQualifiedName" ? node.right : node.property;
      container = readName(left, meaning === VALUE ? VALUE : NAMESPACE, "references", at, root);
    }
  }
  if (word.type !== "Identifier") return UNKNOWN;
  const { name } = word;
  const ref =
    container === undefined
      ? at.scope.resolve(name, meaning)
      : file.share(
          meaning === VALUE ? { kind: "member", name, receiver: container } : { kind: "qualified", name, container },
        );
  if (meaning !== NAMESPACE && !file.get(ref, "typeParameter")) file.use(relation, ref, at.owner, word);
  file.occurs(word, ref);
  return ref;
}

/** Declares type parameters in the scope of `at`. */
export function readTypeParameters(node: TSTypeParameterDeclaration | null | undefined, at: NodePlace): Ref[] {
  if (!node) return [];
  const refs = node.params.map(({ name }) => at.scope.declareTypeParameter(name));
  node.params.forEach(({ constraint, default: fallback }, index) => {
    const term = at.file.terms[refs[index] as Ref] as TermOf<"typeParameter">;
    if (constraint) term.constraint = at.file.read.type(constraint, at);
    if (fallback) term.fallback = at.file.read.type(fallback, at);
  });
  return refs;
}

/** The `this` of a class or interface is a type parameter, which each member access binds to its receiver. */
export const selfParameter = (name: Ref, typeParameters: Ref[], { file }: NodePlace): Ref =>
  file.add({
    kind: "typeParameter",
    name: "this",
    constraint: file.share({ kind: "reference", name, typeArguments: typeParameters }),
    fallback: UNKNOWN,
  });
