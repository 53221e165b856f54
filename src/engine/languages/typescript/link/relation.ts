import { Lazy } from "../../../resolve/memo/lazy.ts";
import { asInstanceOf, basesOf } from "./heritage.ts";
import { arrayOf } from "./instances.ts";
import { isDeclared, memberNodes, membersNamed } from "./members.ts";
import { alternatives, apparent, resolve } from "./resolve.ts";
import { signaturesOf } from "./signatures.ts";
import type { ClassLike, Type, TypeOf } from "./types.ts";

export type Verdict = "yes" | "maybe" | "no";

/**
 * A rough test of assignability, enough to choose overloads, branches of conditional types and members of unions. It
 * compares ancestry, the names of members and, with `deep`, the types of members one level down.
 */
export function fits(source: Type, target: Type, deep = true): Verdict {
  return Lazy.step("maybe", () => {
    const wanted = resolve(target);
    if (wanted.kind === "unknown") return "yes";
    const verdicts = alternatives(source).map((each) => fitsOne(each, wanted, deep));
    return verdicts.every((each) => each === verdicts[0]) ? (verdicts[0] ?? "yes") : "maybe";
  });
}

function every<Item>(items: readonly Item[], judge: (item: Item) => Verdict): Verdict {
  let verdict: Verdict = "yes";
  for (const item of items) {
    const each = judge(item);
    if (each === "no") return each;
    if (each === "maybe") verdict = each;
  }
  return verdict;
}

const OPPOSITE = { yes: "no", maybe: "maybe", no: "yes" } as const;
const some = <Item>(items: readonly Item[], judge: (item: Item) => Verdict): Verdict =>
  OPPOSITE[every(items, (item) => OPPOSITE[judge(item)])];

function fitsOne(given: Type, target: Type, deep: boolean): Verdict {
  if (given === target) return "yes";
  const source = apparent(given);
  if (source.kind === "unknown") return "maybe";
  if (source.kind === "union") return fits(source, target, deep);
  switch (target.kind) {
    case "union":
      return some(target.parts, (part) => fits(source, part, deep));
    case "intersection":
      return every(target.parts, (part) => fits(source, part, deep));
    case "nothing":
      return "no";
    case "primitive":
      return fitsPrimitive(source, target);
    case "keyof":
      if (source.kind !== "primitive" || source.literal === undefined) return "maybe";
      return hasMember(target.operand, source.literal);
    case "tuple":
      if (source.kind === "tuple") {
        // The last parts of a tuple may be optional.
        const surplus = source.parts.length - target.parts.length;
        return surplus === 0 ? "yes" : surplus > 0 ? "no" : "maybe";
      }
      return fits(source, arrayOf(target), deep) === "no" ? "no" : "maybe";
    case "instance":
    case "object":
      return source.kind === "external"
        ? "maybe"
        : fitsStructure(source.kind === "tuple" ? arrayOf(source) : source, target, deep);
    default:
      return "maybe";
  }
}

function fitsPrimitive(source: Type, target: TypeOf<"primitive">): Verdict {
  if (source.kind !== "primitive") return ["external", "keyof", "intersection"].includes(source.kind) ? "maybe" : "no";
  if (source.name !== target.name) return source.name === "enum" || target.name === "enum" ? "maybe" : "no";
  if (target.literal === undefined || source.literal === target.literal) return "yes";
  return source.literal === undefined ? "maybe" : "no";
}

function hasMember(type: Type, name: string): Verdict {
  const members = membersNamed(type, name);
  return isDeclared(members) ? "yes" : members.length === 0 ? "no" : "maybe";
}

function fitsStructure(source: Type, target: TypeOf<"instance" | "object">, deep: boolean): Verdict {
  if (target.kind === "instance") {
    const declaration = target.declarations[0] as ClassLike;
    if (asInstanceOf(source, declaration)) return "yes";
    if (declaration.unit.isBuiltin && declaration.term.name !== "PromiseLike") {
      return declaration.term.name.endsWith("Iterable") && hasMember(source, "[Symbol.iterator]") !== "no"
        ? "maybe"
        : "no";
    }
  } else if (target.node.is("mapped")) return source.kind === "primitive" ? "no" : "yes";

  const lacks = (use: "call" | "new") => signaturesOf(target, use).length > 0 && signaturesOf(source, use).length === 0;
  if (lacks("call") || lacks("new")) return "no";
  const members = memberNodes(target);
  const required = members.filter(({ term }) => term.kind !== "value" || !term.isOptional).map(({ term }) => term.name);
  const isBuiltin =
    source.kind === "primitive" || (source.kind === "instance" && source.declarations[0]?.unit.isBuiltin);
  const isFunction = source.kind === "object" && source.node.is("function");
  // Nothing of another sort passes for an object whose members are all optional.
  if (required.length === 0 && members.length > 0 && (isBuiltin || isFunction)) return "no";
  const own = every(required, (name) => {
    const present = hasMember(source, name);
    if (present !== "yes") return isBuiltin && name !== "length" ? "no" : present;
    const [given, wanted] = [source, target].map((type) => membersNamed(type, name)[0]?.type);
    return deep && given && wanted ? fits(given, wanted, false) : present;
  });
  if (own === "no" || target.kind !== "instance") return own;
  const inherited = every(basesOf(target), (base) => fits(source, base, deep));
  return inherited === "yes" ? own : inherited;
}
