/** `const Node* node`. A value's `qualifier` is "const" if it is so, then its stars and ampersands: "const*". */
import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callResult, indexInto } from "../../resolve/link/calls.ts";
import { elementOf } from "../../resolve/link/containers.ts";
import { instanceMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation, Query } from "../../resolve/link/rules.ts";
import { mapOptions, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The member that stands for what a pointer, smart pointer or iterator points at. */
export const POINTEE = "operator->";

export const isConst = ({ qualifier = "" }: Value): boolean => qualifier.startsWith("const");
const starsOf = (qualifier = "") => qualifier.replace(/[^*]/g, "");
export const pointerDepth = ({ qualifier }: Value): number => starsOf(qualifier).length;

export const qualify = (file: Collector, type: Ref, qualifier: string): Ref =>
  type === UNKNOWN ? type : file.derive("qualified", [type], qualifier);

export const constIn = (node: Syntax | undefined): string =>
  node?.children.some(({ type, text }) => type === "type_qualifier" && text === "const") ? "const" : "";

const dereferenced = (pointer: Value): Value => ({
  ...pointer,
  via: undefined,
  qualifier: pointer.qualifier?.replace("*", ""),
});

export function pointeeOf(resolver: Resolver, owner: Value, query: Query): Value {
  if (pointerDepth(owner) > 0) return dereferenced(owner);
  if (owner.kind === "foreign") {
    if (!/(_ptr|optional|iterator)$/.test(owner.name) && owner.name !== "list") return { ...owner, via: undefined };
    return elementOf(resolver, owner);
  }
  const operator = owner.kind === "instance" && instanceMember(resolver, owner, query);
  // A pointer that a template gave has lost its star, so without the operator this is one.
  if (!operator) return { ...owner, via: undefined };
  return mapOptions(callResult(resolver, operator, { args: () => [], from: query.from }), dereferenced);
}

export const QUALIFIERS: Record<string, Derivation> = {
  qualified: (resolver, [type], { name, from }) =>
    mapOptions(resolver.evaluate(from.file, type), (option) => {
      // An alias may bring a `const` and stars of its own.
      const own = option.qualifier?.replace(/&/g, "") ?? "";
      return {
        ...option,
        qualifier:
          (name.startsWith("const") || isConst(option) ? "const" : "") + starsOf(own) + name.replace("const", ""),
      };
    }),
  /** `auto copy = value;` is not `const`, though what a pointer points at stays so. */
  copy: (resolver, [value], { from }) =>
    mapOptions(resolver.evaluate(from.file, value), (option) =>
      pointerDepth(option) > 0 ? option : { ...option, qualifier: "" },
    ),
  subscript: (resolver, [list], { from }) =>
    mapOptions(resolver.evaluate(from.file, list), (option) =>
      pointerDepth(option) > 0 ? dereferenced(option) : indexInto(resolver, option, from),
    ),
};
