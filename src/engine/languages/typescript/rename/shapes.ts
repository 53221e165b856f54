/**
 *     const draft = { owed: 1 };   settle(draft);
 *
 * Types match by their members' names. Where a value meets a declared type, the two members are one. Where it meets a
 * type that is not known, it is handed to code that may read the member.
 */
import { parameterType, returnTypeOf } from "../link/calls.ts";
import { declarationsOf, typeOf } from "../link/evaluate.ts";
import { elementOf, memberNodes, typeOfMember } from "../link/members.ts";
import type { Node } from "../link/node.ts";
import { fits } from "../link/relation.ts";
import { alternatives, apparent } from "../link/resolve.ts";
import type { Type } from "../link/types.ts";
import type { Flow } from "./snapshot.ts";
import { declaredIn } from "./ties.ts";

/** How many members, elements and results deep two types are compared. */
const MAX_DEPTH = 3;
const COMPARED_PARAMETERS = ["0", "1", "2"];

export interface Meetings {
  /** Members that are one. */
  pairs: [Node, Node][];
  /** Members of values that leave for a place that does not declare them. */
  handed: { member: Node; flow: Flow }[];
}

const isBuiltin = (type: Type): boolean =>
  type.kind === "tuple" || (type.kind === "instance" && type.declarations[0]?.unit.isBuiltin === true);
const isFunction = (type: Type): boolean => type.kind === "object" && type.node.is("function");
const isOpaque = ({ kind }: Type): boolean => kind === "unknown" || kind === "external";

/** The element of a collection, or the value of a promise or map. */
const contentOf = (type: Type): Type =>
  (type.kind === "instance" ? type.typeArguments.at(-1) : undefined) ?? elementOf(type);

function isSame(one: Type, other: Type): boolean {
  if (one.kind === "object" && other.kind === "object") return one.node === other.node;
  return one.kind === "instance" && other.kind === "instance" && one.declarations[0] === other.declarations[0];
}

/** The pairs of types that meet because `given` meets `wanted`. */
function partsOf(given: Type, wanted: Type): [Type, Type][] {
  if (isBuiltin(given)) return [[contentOf(given), isOpaque(wanted) ? wanted : contentOf(wanted)]];
  if (isOpaque(wanted)) return [];
  if (isFunction(given)) {
    const passed = COMPARED_PARAMETERS.map((at): [Type, Type] => [parameterType(wanted, at), parameterType(given, at)]);
    return [[returnTypeOf(given), returnTypeOf(wanted)], ...passed.filter(([, own]) => !isOpaque(apparent(own)))];
  }
  if (isSame(given, wanted)) {
    const wantedArguments = wanted.kind === "instance" ? wanted.typeArguments : [];
    return given.kind === "instance" ? given.typeArguments.map((each, at) => [each, wantedArguments[at] ?? each]) : [];
  }
  const names = memberNodes(given).map(({ term }) => term.name);
  return names
    .filter((name) => declaredIn(wanted, name).length > 0)
    .map((name) => [typeOfMember(given, name), typeOfMember(wanted, name)]);
}

export function meetingsIn(flows: readonly Flow[], name: string): Meetings {
  const meetings: Meetings = { pairs: [], handed: [] };
  const ownMembers = (type: Type) => declaredIn(type, name).filter(({ unit }) => !unit.isBuiltin);

  function meet(source: Type, target: Type, flow: Flow, depth: number): void {
    const targets = alternatives(target, apparent);
    for (const given of alternatives(source, apparent)) {
      if (isOpaque(given) || given.kind === "primitive") continue;
      const [member] = ownMembers(given);
      for (const wanted of targets.filter((each) => targets.length === 1 || fits(given, each) !== "no")) {
        for (const other of member ? ownMembers(wanted) : []) meetings.pairs.push([member as Node, other]);
        if (member && isOpaque(wanted) && isHandedOver(given, flow)) meetings.handed.push({ member, flow });
        if (depth < MAX_DEPTH) for (const [one, other] of partsOf(given, wanted)) meet(one, other, flow, depth + 1);
      }
    }
  }

  for (const flow of flows) {
    if (flow.key === undefined && flow.node.kind !== "unknown") meet(typeOf(flow.node), typeOf(flow.expected), flow, 0);
  }
  return meetings;
}

/** An object of a class is mostly just held or passed on, unless it is made for the call. */
const isHandedOver = (given: Type, { node }: Flow): boolean =>
  node.is("new") || given.kind === "object" || (given.kind === "instance" && !given.declarations[0]?.is("class"));

/** Whether a value of either type could stand for the other. */
export const mayMatch = (one: Type, other: Type): boolean => fits(one, other) !== "no" || fits(other, one) !== "no";

/** The callee or the written type from which an expected type derives. */
export function sourceOf(expected: Node): Node {
  const { term } = expected;
  if (term.kind === "member") return sourceOf(expected.at(term.receiver));
  if ("operand" in term) return sourceOf(expected.at(term.operand));
  if (term.kind === "reference") return expected.at(term.name);
  const owner = "owner" in term ? expected.at(term.owner) : undefined;
  return owner && "callee" in owner.term ? owner.at(owner.term.callee) : owner ? sourceOf(owner) : expected;
}

/** `UploadModule.registerAsync`, as far as it is made of names. */
export function pathOf(node: Node): string {
  const { term } = node;
  if (term.kind === "narrowed") return pathOf(node.at(term.subject));
  const name = "name" in term && typeof term.name === "string" ? term.name : "";
  const before = term.kind === "member" ? pathOf(node.at(term.receiver)) : "";
  return before ? `${before}.${name}` : name;
}

/** `console.log` and `Object.keys` take any object, and read no member by its name. */
export function takesAnything(source: Node): boolean {
  const isGlobal = source.is("member") && source.at(source.term.receiver).is("global");
  const isBuiltIn = declarationsOf(source).some(({ unit }) => unit.isBuiltin);
  return pathOf(source) !== "JSON.stringify" && (isBuiltIn || (isGlobal && /^(console|Object)\./.test(pathOf(source))));
}
