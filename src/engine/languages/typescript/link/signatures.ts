import { UNKNOWN } from "../facts.ts";
import { basesOf, bindingsOf } from "./heritage.ts";
import { Lazy } from "./lazy.ts";
import { elementOf, typeOfMember } from "./members.ts";
import { ownMembers } from "./modules.ts";
import type { Node, NodeOf } from "./program.ts";
import { apparent } from "./resolve.ts";
import { instanceWith, typeOf } from "./type-of.ts";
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
            declaredSignatures(each.at(each.term[5]), use, bindingsOf(each, own, receiver)),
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
    term[0] === "shape" ? term[use === "call" ? 3 : 4] : term[0] === "function" && use === "call" ? term[1] : [];
  return (owner.all(refs) as NodeOf<"signature">[]).map((node) => ({
    node,
    typeParameters: node.all(node.term[1]),
    bindings,
    result: (all) => substitute(typeOf(node.at(node.term[5])), all),
  }));
}

/** A class's constructors are generic in the class's type parameters. */
function constructorsOf({ node, declarations }: TypeOf<"class">): Signature[] {
  const typeParameters = node.all(node.term[2]);
  const result = (bindings?: Bindings) =>
    instanceWith(
      declarations,
      typeParameters.map((each) => substitute(typeOf(each), bindings)),
    );
  const [own] = ownMembers(node.at(node.term[6]) as NodeOf<"shape">, "constructor");
  if (own) return signaturesOf(typeOf(own), "call").map((signature) => ({ ...signature, typeParameters, result }));
  const [baseRef] = node.term[4];
  const base = baseRef === undefined ? undefined : apparent(typeOf(node.at(baseRef)));
  const inherited = node.term[7] === UNKNOWN ? [] : signaturesOf(typeOf(node.at(node.term[7])), "new");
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
  const [, , required, optional, rest] = node.term;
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

export const fixedCount = ({ node }: Signature): number => (node ? node.term[2].length + node.term[3].length : 0);

export function accepts(signature: Signature, count: number): boolean {
  const { node } = signature;
  return !node || (count >= node.term[2].length && (count <= fixedCount(signature) || node.term[4] !== null));
}
