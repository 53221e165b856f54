/**
 *     func Replay(h http.Handler) { h.ServeHTTP(w, r) }
 *
 * A call through an interface that is declared outside the project may reach any method of that name inside it.
 */
import { posix } from "node:path";
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation, Query } from "../../resolve/link/rules.ts";
import { ANY_METHOD, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { STANDARD_INTERFACES } from "./standard-interfaces.ts";

const INTERFACE = "interface";
const pathsByName = new WeakMap<Collector, Map<string, string>>();

/** The name by which an import from outside the project is most likely known. */
export const usualName = (path: string): string =>
  posix.basename(path.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/g, "");

export function noteImport(file: Collector, path: string, name = usualName(path)): void {
  pathsByName.set(file, (pathsByName.get(file) ?? new Map()).set(name, path));
}

/** `type` is what `package.Name` means. Of another module's types nothing is known, so each may be an interface. */
export function maybeInterface(file: Collector, written: Syntax, type: Ref): Ref {
  const path = pathsByName.get(file)?.get(written.get("package")?.text ?? "");
  const isStandard = path !== undefined && !/^[^/]*\./.test(path);
  const isPossible = !isStandard || STANDARD_INTERFACES.get(path)?.includes(written.get("name")?.text ?? "");
  return isPossible ? file.derive(INTERFACE, [type]) : type;
}

export const DERIVATIONS: Record<string, Derivation> = {
  [INTERFACE](resolver, [type], { from }) {
    const value = resolver.evaluate(from.file, type);
    return value.kind === "foreign" ? { ...value, name: `${INTERFACE} ${value.name}` } : value;
  },
};

export function throughInterface(resolver: Resolver, owner: Value, { name, want }: Query): Value | undefined {
  if (typeof want !== "number") return undefined;
  const types = owner.kind === "instance" ? ancestorsOf(resolver, owner) : [owner];
  // An error that a library returns may be the project's own, wrapped or passed through.
  const isOpen = types.some(
    (type) => type.kind === "foreign" && (type.name.startsWith(`${INTERFACE} `) || name === "Error"),
  );
  return isOpen ? ANY_METHOD : undefined;
}
