/**
 *     extension Collection { func second() -> Element? {} }
 *     [1, 2].second()
 *
 * What the project adds to a library's type is also a member of the types that conform to it or inherit from it.
 */
import { extensionKey } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import { doubtful, type Foreign, foreignValue, instanceOf, union, type Value } from "../../resolve/link/values.ts";

/** The key under which a file notes each type to which it adds a function of this name. */
export const addedAs = (name: string): string => `added ${name}`;

const table = (rows: Record<string, string>) =>
  Object.entries(rows).flatMap(([names, above]) => names.split(" ").map((name) => [name, above.split(" ")] as const));

/** The standard structs, from which nothing inherits, with the protocols that they always conform to. */
const STRUCTS = new Map(
  table({
    "Array ArraySlice ContiguousArray": "RangeReplaceableCollection MutableCollection RandomAccessCollection",
    "String Substring": "StringProtocol RangeReplaceableCollection",
    "Dictionary Set": "Collection",
    "Int Int8 Int16 Int32 Int64": "FixedWidthInteger SignedInteger",
    "UInt UInt8 UInt16 UInt32 UInt64": "FixedWidthInteger UnsignedInteger",
    "Double Float": "BinaryFloatingPoint",
    Character: "Comparable Hashable",
    Bool: "Hashable",
  }),
);
const PROTOCOLS = new Map(
  table({
    StringProtocol: "BidirectionalCollection Comparable Hashable",
    RandomAccessCollection: "BidirectionalCollection",
    "BidirectionalCollection MutableCollection RangeReplaceableCollection": "Collection",
    Collection: "Sequence",
    "FixedWidthInteger SignedInteger UnsignedInteger": "BinaryInteger",
    BinaryFloatingPoint: "FloatingPoint",
    "BinaryInteger FloatingPoint": "Numeric Comparable Hashable",
    "Comparable Hashable": "Equatable",
    Codable: "Encodable Decodable",
    LocalizedError: "Error",
  }),
);

/** The linker has its own names for a dictionary, and for the result of `map` and its kin. */
const nameOf = ({ name }: Foreign) => (name === "Dict" ? "Dictionary" : name === "list" ? "Array" : name);

/** The name of a standard struct, if `value` is surely one. */
export const structOf = (value: Value): string | undefined =>
  value.kind === "foreign" && !value.receiver && value.name !== "list" && STRUCTS.has(nameOf(value))
    ? nameOf(value)
    : undefined;

const withAbove = (name: string): string[] => [
  name,
  ...(STRUCTS.get(name) ?? PROTOCOLS.get(name) ?? []).flatMap(withAbove),
];

/** The linker takes a slice or a sorted copy for the collection that it came from, so these are not told apart. */
export const isCollection = (value: Value): boolean => withAbove(structOf(value) ?? "").includes("Collection");

function outsideOf(resolver: Resolver, owner: Value): Foreign[] {
  const self = owner.kind === "definition" ? instanceOf(owner) : owner;
  return (self.kind === "instance" ? ancestorsOf(resolver, self) : [self]).filter((type) => type.kind === "foreign");
}

/** A member that the project gives to one of the library's types that `owner` is known to be. */
export function addedMember(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  const all = outsideOf(resolver, owner).flatMap((type) => withAbove(nameOf(type)));
  // A protocol comes after all that refine it.
  for (const name of all.filter((one, index) => all.lastIndexOf(one) === index)) {
    const scopes = resolver.program.scopesWithBases(extensionKey(name));
    const bases = scopes.flatMap(({ file, facts }) => resolver.evaluateAll(file, facts.bases));
    for (const type of [foreignValue(name), ...bases.filter(({ kind }) => kind === "instance")]) {
      const found = findMember(resolver, type, query);
      if (found) return found;
    }
  }
  return undefined;
}

/** How the library's other types are related is not known, so what is added to any of them may be meant. */
export function possiblyAdded(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  if (typeof query.want !== "number" || outsideOf(resolver, owner).length === 0) return undefined;
  const key = addedAs(query.name);
  const isNamed = owner.kind !== "foreign" || (!owner.receiver && /^\p{Lu}/u.test(owner.name));
  const found = resolver.program
    .providers(key)
    .flatMap((file) =>
      file
        .scope(0)
        .named(key)
        .map(({ binding }) => resolver.evaluate(file, binding.value)),
    )
    .filter((type) => type.kind === "foreign" && !(isNamed && structOf(type)))
    .flatMap((type) => findMember(resolver, type, query) ?? []);
  return found.length > 0 ? doubtful(union(found)) : undefined;
}
