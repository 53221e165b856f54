/**
 *     van.engine       // Kotlin, for Java's getEngine()
 *     van.getEngine()  // Java, for Kotlin's val engine
 *
 * The names under which Java and Kotlin see each other's declarations.
 */
import { posix } from "node:path";
import type { Collector } from "../../resolve/extract/collector.ts";
import { callResult } from "../../resolve/link/calls.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import { foreignValue, instanceOf, mapOptions, union, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

const isKotlin = (value: Value | undefined) => /\.kts?$/.test(value?.via?.file ?? "");

/** Java finds the top-level declarations of `Tools.kt` in a class `ToolsKt`, or the one that `@file:JvmName` gives. */
export function bindFacade(file: Collector, root: Syntax): void {
  if (!root.ofType("function_declaration", "property_declaration")) return;
  const chosen = root.allOfType("file_annotation").flatMap(({ text }) => /JvmName\("(\w+)"/.exec(text)?.[1] ?? []);
  const name = chosen[0] ?? `${capitalised(posix.parse(file.path).name)}Kt`;
  file.bind({ name, role: "type", value: file.add("namespace", file.scope.key ?? "") });
}

export function javaFromKotlin(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  if (query.want !== "value" || owner.kind !== "instance") return undefined;
  const name = /^is\p{Lu}/u.test(query.name) ? query.name : `get${capitalised(query.name)}`;
  const getter = findMember(resolver, owner, { ...query, name, want: 0 });
  if (!getter?.via || isKotlin(getter)) return undefined;
  const result = callResult(resolver, getter, { args: () => [], from: query.from });
  return mapOptions(result, (option) => ({ ...option, via: getter.via, isCalled: true }));
}

export function kotlinFromJava(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  const { name, want } = query;
  if (name === "INSTANCE" && owner.kind === "definition" && owner.scope.facts.companions) return instanceOf(owner);
  if (typeof want !== "number" || owner.kind === "foreign") return undefined;
  if (owner.kind === "namespace") {
    // An extension function takes its receiver as a first argument.
    const extensions = resolver.program.members(owner.key, name).filter(({ binding }) => binding.role === "extension");
    const values = extensions.map(({ scope, binding }) => resolver.evaluate(scope.file, binding.value));
    if (values.length > 0) return union(values);
  }
  const stem = /^(?:get|set|(?=is))(\w+)$/.exec(name)?.[1];
  const wanted: Query = { ...query, name: stem ? stem.charAt(0).toLowerCase() + stem.slice(1) : "", want: "value" };
  const property = stem ? findMember(resolver, owner, wanted) : undefined;
  return property && isKotlin(property) ? { ...foreignValue("function", [property]), via: property.via } : undefined;
}
