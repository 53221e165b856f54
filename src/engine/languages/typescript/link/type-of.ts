/** The type of each kind of term. */

import type { Ref } from "../terms.ts";
import { expectedArgument, parameterType, resultOf, returnTypeOf } from "./calls.ts";
import { declarationsOf, typeOf } from "./evaluate.ts";
import { builtin, externalFrom, instanceWith, typeOfDeclarations, withDefaults } from "./instances.ts";
import { elementOf, typeOfMember } from "./members.ts";
import { isImplicit } from "./names.ts";
import { narrow } from "./narrowing.ts";
import { isClassLike, isTypeOnly, type Node, type NodeOf } from "./node.ts";
import { isKnown } from "./resolve.ts";
import { instanceOf } from "./signatures.ts";
import { EXTERNAL_TYPE, intersectionOf, NOTHING_TYPE, type Type, UNKNOWN_TYPE, unionOf } from "./types.ts";

export const findType = (node: Node): Type => typeOfName(node) ?? typeOfStructure(node) ?? typeOfComputation(node);

const typesAt = (node: Node, refs: readonly Ref[]): Type[] => refs.map((ref) => typeOf(node.at(ref)));

function typeOfName(node: Node): Type | undefined {
  const { term } = node;
  switch (term.kind) {
    case "binding":
    case "qualified":
    case "forward":
      return typeOfDeclarations(declarationsOf(node));
    case "global": {
      const declarations = declarationsOf(node).filter((each) => !isTypeOnly(each));
      if (declarations.length > 0) return typeOfDeclarations(declarationsOf(node));
      return isImplicit(node) ? UNKNOWN_TYPE : EXTERNAL_TYPE;
    }
    case "value":
      return typeOf(node.at(term.type));
    case "copy":
      return typeOf(node.at(term.target));
    case "member":
      return typeOfMember(typeOf(node.at(term.receiver)), term.name);
    case "module": {
      const unit = node.unit.imported(term.specifier);
      if (unit) return { kind: "module", unit };
      const { tried } = node.unit.program.specifiers.resolve(term.specifier, node.unit.path);
      // Alike, because an ignored file comes and goes unseen by the index.
      return tried ? UNKNOWN_TYPE : EXTERNAL_TYPE;
    }
    case "required":
      return typeOf(node.at(term.module));
    default:
      return undefined;
  }
}

function typeOfStructure(node: Node): Type | undefined {
  const { term } = node;
  switch (term.kind) {
    case "nothing":
      return NOTHING_TYPE;
    case "external":
    case "predicate":
      return EXTERNAL_TYPE;
    case "primitive":
      return { kind: "primitive", name: term.name, literal: term.literal };
    case "typeParameter":
      return { kind: "parameter", node: node as NodeOf<"typeParameter"> };
    case "class":
      return typeOfDeclarations([node]);
    case "namespace":
      return { kind: "namespace", node: node as NodeOf<"namespace"> };
    case "shape":
    case "function":
    case "mapped":
      return { kind: "object", node: node as NodeOf<"shape">, bindings: undefined };
    case "conditional":
    case "indexed":
    case "awaited":
      return { kind: "computed", node: node as NodeOf<"conditional">, bindings: undefined };
    case "reference":
      return referencedType(node.at(term.name), typesAt(node, term.typeArguments));
    case "instance":
      return instanceOf(typeOf(node.at(term.maker)), typesAt(node, term.typeArguments));
    case "union":
      return unionOf(typesAt(node, term.parts));
    case "intersection":
      return intersectionOf(typesAt(node, term.parts));
    case "tuple": {
      const parts = typesAt(node, term.parts);
      const isOpen = node.all(term.parts).some((part) => part.is("spread"));
      return isOpen ? builtin("Array", [unionOf(parts)], node) : { kind: "tuple", node, parts };
    }
    case "array":
      return builtin("Array", typesAt(node, [term.operand]), node);
    case "keyof":
      return { kind: "keyof", operand: typeOf(node.at(term.operand)) };
    default:
      return undefined;
  }
}

function typeOfComputation(node: Node): Type {
  const { term } = node;
  switch (term.kind) {
    case "call":
    case "new":
      return resultOf(node as NodeOf<"call">);
    case "contextual":
      return typeOf(node.at(term.operand));
    case "element":
    case "spread":
      return elementOf(typeOf(node.at(term.operand)));
    case "argumentOf":
      return expectedArgument(node.at(term.owner) as NodeOf<"call">, Number(term.position));
    case "parameterOf":
      return parameterType(typeOf(node.at(term.owner)), term.position);
    case "returnOf":
      return returnTypeOf(typeOf(node.at(term.operand)));
    case "narrowed":
      return narrow(node as NodeOf<"narrowed">);
    case "first":
      for (const choice of node.all(term.choices)) if (isKnown(typeOf(choice))) return typeOf(choice);
      return UNKNOWN_TYPE;
    default:
      return UNKNOWN_TYPE;
  }
}

function referencedType(name: Node, typeArguments: readonly Type[]): Type {
  const declarations = declarationsOf(name);
  const classLikes = declarations.filter(isClassLike);
  if (classLikes.length > 0) return instanceWith(classLikes, typeArguments);
  const alias = declarations.find((each) => each.is("alias"));
  if (alias) return { kind: "alias", node: alias, typeArguments: withDefaults(alias, typeArguments) };
  const [first] = declarations;
  const isDocumented = name.unit.isJavaScript;
  if (first?.is("value")) return isDocumented ? instanceOf(typeOf(first), typeArguments) : typeOf(first);
  if (first?.is("namespace")) return EXTERNAL_TYPE;
  // Doc comments often name a class of the project that their file does not import.
  const isExternal = first ? typeOf(first) === EXTERNAL_TYPE : !isDocumented && rootOf(name).is("global");
  return isExternal ? externalFrom(typeArguments) : UNKNOWN_TYPE;
}

const rootOf = (name: Node): Node => (name.is("qualified") ? rootOf(name.at(name.term.container)) : name);
