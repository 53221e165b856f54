/** The vocabulary in which a file offers its parts and a linker asks for them. */
import type { Binding, ScopeFacts } from "./facts.ts";

/** What scopes with a `key` share. Each of these both finds the files that provide it and is asked of each one. */
export const SHARED = {
  member: (key: string, name: string): string => `m ${key} ${name}`,
  scopes: (key: string): string => `s ${key}`,
  scopesWithBases: (key: string): string => `b ${key}`,
  /** Provided for a namespace's dotted key and for each of its beginnings. */
  namespace: (key: string): string => `n ${key}`,
};

/** Takes a key of `SHARED` apart. A member's name must hold no space. */
export function readShared(key: string): { kind: keyof typeof SHARED; scope: string; name?: string } | undefined {
  const kinds = Object.keys(SHARED) as (keyof typeof SHARED)[];
  const kind = kinds.find((each) => SHARED[each]("", "").startsWith(key.slice(0, 2)));
  if (kind !== "member") return kind && { kind, scope: key.slice(2) };
  const last = key.lastIndexOf(" ");
  return { kind, scope: key.slice(2, last), name: key.slice(last + 1) };
}

/** What is asked of one scope, by its address. */
export const SCOPE = {
  header: (address: number): string => `h${address}`,
  returns: (address: number): string => `r${address}`,
  bindings: (address: number): string => `a${address}`,
  named: (address: number, name: string): string => `n${address} ${name}`,
};

/** Provided by a file that has a scope with an `extensionKey`. */
export const EXTENSIONS = "extensions";
export const IMPORTS = "imports";

/** Whether the other scopes with this one's key see the binding. */
export const isShared = (scope: Pick<ScopeFacts, "kind" | "exportsImports">, { name, role }: Binding): boolean =>
  role === "import" ? scope.kind !== "namespace" || scope.exportsImports === true : name !== "this";

export const addsBases = ({ bases, delegates }: Pick<ScopeFacts, "bases" | "delegates">): boolean =>
  Boolean(bases?.length || delegates?.length);

/** A scope of parameters and locals. Its names are few and change together, so they are asked for as a whole. */
export const isLocal = ({ kind, key }: Pick<ScopeFacts, "kind" | "key">): boolean =>
  (kind === "function" || kind === "block") && key === undefined;
