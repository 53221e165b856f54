/** `oven()` and `new Oven()`: the ways in which a value can be called. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { UNKNOWN } from "../terms.ts";
import { typeOf } from "./evaluate.ts";
import { basesOf, bindingsOf } from "./heritage.ts";
import { externalFrom, instanceWith } from "./instances.ts";
import { elementOf, typeOfMember } from "./members.ts";
import { type Node, type NodeOf, ownMembers } from "./node.ts";
import { apparent, resolve } from "./resolve.ts";
import { type Bindings, bind, substitute, type Type, type TypeOf, UNKNOWN_TYPE } from "./types.ts";

/** One way to call or construct a value. */
export interface Signature {
  /** Missing for a class with no constructor. */
  node?: NodeOf<"signature">;
  typeParameters: readonly Node[];
  /** For the type parameters of what surrounds it. */
  bindings?: Bindings;
  result(bindings: Bindings | undefined): Type;
}

export function signaturesOf(type: Type, use: "call" | "new", receiver: Type = type): readonly Signature[] {
  return Lazy.step([], () => {
    const own = apparent(type);
    switch (own.kind) {
      case "object":
        return declaredSignatures(own.node, use, own.bindings);
      case "instance":
        return [
          ...own.declarations.flatMap((each) =>
            declaredSignatures(each.at(each.term.shape), use, bindingsOf(each, own, receiver)),
          ),
          ...basesOf(own, receiver).flatMap((base) => signaturesOf(base, use, receiver)),
        ];
      case "class":
        return use === "new" ? constructorsOf(own) : [];
      case "constructor":
        return use === "new" ? [{ typeParameters: [], result: () => instanceWith(own.declarations, []) }] : [];
      case "module": {
        const { assigned } = own.unit.facts;
        return assigned === undefined ? [] : signaturesOf(typeOf(own.unit.at(assigned)), use);
      }
      case "union":
      case "intersection":
        return own.parts.flatMap((part) => signaturesOf(part, use));
      default:
        return [];
    }
  });
}

function declaredSignatures(owner: Node, use: "call" | "new", bindings?: Bindings): Signature[] {
  const { term } = owner;
  const refs =
    term.kind === "shape"
      ? term[use === "call" ? "calls" : "constructs"]
      : term.kind === "function" && use === "call"
        ? term.signatures
        : [];
  return (owner.all(refs) as NodeOf<"signature">[]).map((node) => ({
    node,
    typeParameters: node.all(node.term.typeParameters),
    bindings,
    result: (all) => substitute(typeOf(node.at(node.term.returns)), all),
  }));
}

/** A class's constructors are generic in the class's type parameters. */
function constructorsOf({ node, declarations }: TypeOf<"class">): Signature[] {
  const typeParameters = node.all(node.term.typeParameters);
  const result = (bindings?: Bindings) =>
    instanceWith(
      declarations,
      typeParameters.map((each) => substitute(typeOf(each), bindings)),
    );
  const [own] = ownMembers(node.at(node.term.statics) as NodeOf<"shape">, "constructor");
  if (own) return signaturesOf(typeOf(own), "call").map((signature) => ({ ...signature, typeParameters, result }));
  const [baseRef] = node.term.bases;
  const base = baseRef === undefined ? undefined : apparent(typeOf(node.at(baseRef)));
  const inherited = node.term.superclass === UNKNOWN ? [] : signaturesOf(typeOf(node.at(node.term.superclass)), "new");
  if (inherited.length === 0) return [{ typeParameters, result }];
  return inherited.map((signature) => {
    const given = base?.kind === "instance" ? base.typeArguments : [];
    const bindings = bind(signature.typeParameters, (index) => given[index] ?? UNKNOWN_TYPE, signature.bindings);
    return { node: signature.node, typeParameters, bindings, result };
  });
}

/** The declared type of the parameter that takes the argument at `position`. */
export function parameterNode({ node }: Signature, position: number): Node | undefined {
  if (!node) return undefined;
  const { required, optional, rest } = node.term;
  const ref = required[position] ?? optional[position - required.length] ?? rest;
  return ref === null ? undefined : node.at(ref);
}

export function parameterAt(signature: Signature, position: number, bindings = signature.bindings): Type | undefined {
  const declared = parameterNode(signature, position);
  if (!declared || !signature.node) return undefined;
  const type = substitute(typeOf(declared), bindings);
  const inRest = position - fixedCount(signature);
  if (inRest < 0) return type;
  return apparent(type).kind === "tuple" ? typeOfMember(type, String(inRest)) : elementOf(type);
}

export const fixedCount = ({ node }: Signature): number =>
  node ? node.term.required.length + node.term.optional.length : 0;

export function accepts(signature: Signature, count: number): boolean {
  const { node } = signature;
  return !node || (count >= node.term.required.length && (count <= fixedCount(signature) || node.term.rest !== null));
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
