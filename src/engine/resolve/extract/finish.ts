/** Turns what a collector gathered into the form that is stored. */
import { hashText } from "../../base/digest.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { extensionKey, type Facts, type ScopeFacts } from "../facts.ts";
import { addsBases, EXTENSIONS, isShared, SHARED } from "../keys.ts";
import { Packer } from "../packed.ts";
import type { Collector } from "./collector.ts";

const ADDRESS_MASK = 2 ** 25 - 1;

export function finish({ facts, list, provides }: Collector): { facts: Facts; provides: string[] } {
  giveAddresses(facts.scopes, list.symbols);
  giveNamespaces(facts.scopes, list.symbols);
  const shared = new Map<string, number[]>();
  for (const [id, scope] of facts.scopes.entries()) {
    if (scope.key === undefined) continue;
    if (!shared.get(scope.key)?.push(id)) shared.set(scope.key, [id]);
    for (const key of keysProvidedBy(scope, scope.key)) provides.add(key);
  }
  const packer = new Packer();
  return {
    facts: {
      uses: packer.pack(facts.uses),
      scopes: packer.pack(facts.scopes),
      expressions: packer.pack(facts.expressions),
      shared: packer.pack(Array.from(shared, ([key, scopes]) => ({ key, scopes }))),
      imports: packer.pack(facts.imports),
      nameStarts: packer.pack(facts.nameStarts),
      strings: packer.strings,
    },
    provides: [...provides],
  };
}

/** An id does not hold the namespace, and a user may. */
function giveNamespaces(scopes: ScopeFacts[], symbols: CodeSymbol[]): void {
  const namespaces: (string | undefined)[] = [];
  for (const scope of scopes) {
    const namespace = scope.kind === "namespace" ? scope.key : namespaces[scope.parent ?? -1];
    namespaces.push(namespace);
    // A class may name its namespace itself: `class Farm::Silo`.
    const type = scope.kind === "type" ? symbols[scope.symbol ?? -1] : undefined;
    const outer = type && scope.key?.endsWith(type.name) && scope.key.slice(0, -type.name.length);
    if (!namespace && outer && /(\.|::)$/.test(outer) && type.parent === type.file) type.namespace ??= outer;
    if (!namespace) continue;
    for (const declared of [scope, ...scope.bindings]) {
      const symbol = symbols[declared.symbol ?? -1];
      if (symbol && symbol.parent === symbol.file) symbol.namespace ??= namespace;
    }
  }
}

function keysProvidedBy(scope: ScopeFacts, key: string): string[] {
  const members = scope.bindings.filter((binding) => isShared(scope, binding));
  const parts = scope.kind === "type" || scope.kind === "extension" ? [] : key.split(".");
  return [
    SHARED.scopes(key),
    ...(key.startsWith(extensionKey("")) ? [EXTENSIONS] : []),
    ...(addsBases(scope) ? [SHARED.scopesWithBases(key)] : []),
    ...members.map(({ name }) => SHARED.member(key, name)),
    ...parts.map((_, index) => SHARED.namespace(parts.slice(0, index + 1).join("."))),
  ];
}

/**
 * An address is a hash of the names on the way to a scope, and of how many namesakes precede it. A scope without a name,
 * such as the one that holds a function's type parameters, borrows that of the first declaration inside it.
 */
function giveAddresses(scopes: ScopeFacts[], symbols: CodeSymbol[]): void {
  const labels: string[] = [];
  for (let id = scopes.length - 1; id > 0; id--) {
    const { kind, key, symbol } = scopes[id] as ScopeFacts;
    const inner = scopes[id + 1]?.parent === id && kind !== "namespace" ? labels[id + 1] : undefined;
    labels[id] = symbol === undefined ? (key ?? "") + (inner ?? "") : (symbols[symbol]?.name ?? "");
  }
  const [taken, lastOf] = [new Set<number>(), new Map<number, number>()];
  for (const [id, scope] of scopes.entries()) {
    const outer = scope.parent === undefined ? 0 : (scopes[scope.parent]?.address ?? 0);
    const first = hashText(`${labels[id] ?? ""}/`, Math.imul(outer + 1, 0x9e3779b1)) & ADDRESS_MASK;
    let address = lastOf.get(first) ?? first;
    while (taken.has(address)) address++;
    taken.add(address);
    lastOf.set(first, address);
    scope.address = address;
  }
}
