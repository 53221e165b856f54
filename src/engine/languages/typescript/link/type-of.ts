import { type Ref, UNKNOWN } from "../facts.ts";
import { isJavaScriptFile } from "../file-kinds.ts";
import { expectedArgument, parameterType, resultOf, returnTypeOf } from "./calls.ts";
import { Lazy } from "./lazy.ts";
import { builtin, elementOf, typeOfMember } from "./members.ts";
import { declarationsOf, isTypeOnly } from "./names.ts";
import { narrow } from "./narrowing.ts";
import type { Node, NodeOf } from "./program.ts";
import { resolve } from "./resolve.ts";
import { signaturesOf } from "./signatures.ts";
import {
  bind,
  type ClassLike,
  EXTERNAL_HOLDER,
  EXTERNAL_TYPE,
  intersectionOf,
  later,
  NOTHING_TYPE,
  substitute,
  type Type,
  UNKNOWN_TYPE,
  unionOf,
} from "./types.ts";

/** The type of an expression, or the type that a type's term denotes, with its type parameters still unbound. */
export function typeOf(node: Node): Type {
  node.type ??= new Lazy(UNKNOWN_TYPE, () => typeOfName(node) ?? typeOfStructure(node) ?? typeOfComputation(node));
  return node.type.get();
}

const typesAt = (node: Node, refs: readonly Ref[]): Type[] => refs.map((ref) => typeOf(node.at(ref)));

function typeOfName(node: Node): Type | undefined {
  const { term } = node;
  switch (term[0]) {
    case "binding":
    case "qualified":
    case "forward":
      return typeOfDeclarations(declarationsOf(node));
    case "global": {
      const declarations = declarationsOf(node).filter((each) => !isTypeOnly(each));
      return declarations.length > 0 ? typeOfDeclarations(declarationsOf(node)) : EXTERNAL_TYPE;
    }
    case "value":
    case "copy":
      return typeOf(node.at(term[2]));
    case "member":
      return typeOfMember(typeOf(node.at(term[2])), term[1]);
    case "module": {
      const unit = node.unit.imported(term[1]);
      if (unit) return { kind: "module", unit };
      const { tried } = node.unit.program.specifiers.resolve(term[1], node.unit.path);
      // Alike, because an ignored file comes and goes unseen by the index.
      return tried ? UNKNOWN_TYPE : EXTERNAL_TYPE;
    }
    case "required":
      return typeOf(node.at(term[1]));
    default:
      return undefined;
  }
}

/** The value that merged declarations make together, such as a function and the namespace of its name. */
export function typeOfDeclarations(declarations: readonly Node[]): Type {
  const values = declarations.filter((each) => !isTypeOnly(each));
  const classLikes = declarations.filter(isClassLike);
  const types = values.map(
    (node): Type => (node.is("class") ? { kind: "class", node, declarations: classLikes } : typeOf(node)),
  );
  // A constructor function has its prototype.
  const constructors = classLikes.filter(
    ({ unit }) => isJavaScriptFile(unit.path) && !values.some((each) => each.is("class")),
  );
  if (constructors.length > 0) types.push({ kind: "constructor", declarations: constructors });
  return intersectionOf(types);
}

export const isClassLike = (node: Node): node is ClassLike => node.is("class") || node.is("interface");

function typeOfStructure(node: Node): Type | undefined {
  const { term } = node;
  switch (term[0]) {
    case "nothing":
      return NOTHING_TYPE;
    case "external":
    case "predicate":
      return EXTERNAL_TYPE;
    case "primitive":
      return { kind: "primitive", name: term[1], literal: term[2] };
    case "typeParameter":
      return { kind: "parameter", node: node as NodeOf<"typeParameter"> };
    case "class":
      return typeOfDeclarations([node]);
    case "namespace":
      return { kind: "namespace", node: node as NodeOf<"namespace"> };
    case "shape":
    case "function":
    case "mapped":
      return { kind: "object", node: node as NodeOf<"shape"> };
    case "conditional":
    case "indexed":
    case "awaited":
      return { kind: "computed", node: node as NodeOf<"conditional"> };
    case "reference":
      return referencedType(node.at(term[1]), typesAt(node, term[2]));
    case "instance":
      return instanceOf(typeOf(node.at(term[1])), typesAt(node, term[2]));
    case "union":
      return unionOf(typesAt(node, term[1]));
    case "intersection":
      return intersectionOf(typesAt(node, term[1]));
    case "tuple": {
      const parts = typesAt(node, term[1]);
      const isOpen = node.all(term[1]).some((part) => part.is("spread"));
      return isOpen ? builtin("Array", [unionOf(parts)], node) : { kind: "tuple", node, parts };
    }
    case "array":
      return builtin("Array", typesAt(node, [term[1]]), node);
    case "keyof":
      return { kind: "keyof", operand: typeOf(node.at(term[1])) };
    default:
      return undefined;
  }
}

function typeOfComputation(node: Node): Type {
  const { term } = node;
  switch (term[0]) {
    case "call":
    case "new":
      return resultOf(node as NodeOf<"call">);
    case "contextual":
      return typeOf(node.at(term[1]));
    case "element":
    case "spread":
      return elementOf(typeOf(node.at(term[1])));
    case "argumentOf":
      return expectedArgument(node.at(term[1]) as NodeOf<"call">, Number(term[2]));
    case "parameterOf":
      return parameterType(typeOf(node.at(term[1])), term[2]);
    case "returnOf":
      return returnTypeOf(typeOf(node.at(term[1])));
    case "narrowed":
      return narrow(node as NodeOf<"narrowed">);
    case "first":
      for (const choice of node.all(term[1])) if (isKnown(typeOf(choice))) return typeOf(choice);
      return UNKNOWN_TYPE;
    default:
      return UNKNOWN_TYPE;
  }
}

const isKnown = (type: Type): boolean => !["unknown", "nothing"].includes(resolve(type).kind);

function referencedType(name: Node, typeArguments: readonly Type[]): Type {
  const declarations = declarationsOf(name);
  const classLikes = declarations.filter(isClassLike);
  if (classLikes.length > 0) return instanceWith(classLikes, typeArguments);
  const alias = declarations.find((each) => each.is("alias"));
  if (alias) return { kind: "alias", node: alias, typeArguments: withDefaults(alias, typeArguments) };
  const [first] = declarations;
  const isDocumented = isJavaScriptFile(name.unit.path);
  if (first?.is("value")) return isDocumented ? instanceOf(typeOf(first), typeArguments) : typeOf(first);
  if (first?.is("namespace")) return EXTERNAL_TYPE;
  // Doc comments often name a class of the project that their file does not import.
  const isExternal = first ? typeOf(first) === EXTERNAL_TYPE : !isDocumented && rootOf(name).is("global");
  return isExternal ? externalFrom(typeArguments) : UNKNOWN_TYPE;
}

const rootOf = (name: Node): Node => (name.is("qualified") ? rootOf(name.at(name.term[2])) : name);

/** What another package makes of these types or values. */
export const externalFrom = (inputs: readonly Type[]): Type =>
  inputs.every((input) => input === EXTERNAL_TYPE || input.kind === "primitive" || input.kind === "nothing")
    ? EXTERNAL_TYPE
    : EXTERNAL_HOLDER;

export function instanceWith(declarations: readonly ClassLike[], typeArguments: readonly Type[]): Type {
  return { kind: "instance", declarations, typeArguments: withDefaults(declarations[0] as ClassLike, typeArguments) };
}

function withDefaults(declaration: NodeOf<"class" | "interface" | "alias">, given: readonly Type[]): readonly Type[] {
  if (given.length >= declaration.term[2].length) return given;
  const parameters = declaration.all(declaration.term[2]) as NodeOf<"typeParameter">[];
  const all = [...given];
  const bindings = bind(parameters, (index) => all[index] ?? UNKNOWN_TYPE);
  for (const parameter of parameters.slice(given.length)) {
    // A default may name the type that it belongs to.
    all.push(
      parameter.term[3] === UNKNOWN
        ? UNKNOWN_TYPE
        : later(() => substitute(typeOf(parameter.at(parameter.term[3])), bindings)),
    );
  }
  return all;
}

/** The type of what `new` makes of a value of type `maker`. */
export function instanceOf(maker: Type, typeArguments: readonly Type[]): Type {
  const type = resolve(maker);
  if (type.kind === "class" || type.kind === "constructor") return instanceWith(type.declarations, typeArguments);
  if (type.kind === "external") return externalFrom(typeArguments);
  const own = type.kind === "intersection" ? type.parts.find(({ kind }) => kind === "class") : undefined;
  if (own) return instanceOf(own, typeArguments);
  const [signature] = signaturesOf(type, "new");
  return signature
    ? signature.result(
        bind(signature.typeParameters, (index) => typeArguments[index] ?? UNKNOWN_TYPE, signature.bindings),
      )
    : UNKNOWN_TYPE;
}
