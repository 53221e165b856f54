/**
 * Lets the arguments of a file's own calls flow into unannotated parameters. Calls from other files are left out,
 * or any edit of a function's body could change every other file's edges.
 */

import { cached } from "../../base/cached.ts";
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Binding, Ref, ScopeFacts } from "../../resolve/facts.ts";

/** More callers than this say nothing new about a parameter. */
const MAX_VALUES = 8;

export interface Slot {
  name: string;
  /** The alternatives of the parameter's value, which grow as calls are found. An annotated one has none. */
  values?: Ref[];
}

interface Call {
  name: string;
  /** The class of a call through `self`, or else the scope in which the name stands. */
  scope: number;
  isMethod: boolean;
  /** By position or by keyword. */
  given: [number | string, Ref][];
}

const slotsOf = new WeakMap<ScopeFacts, { positional: Slot[]; all: Slot[] }>();
const callsIn = new WeakMap<Collector, Call[]>();

export function noteParameters(scope: ScopeFacts, all: Slot[], positionalCount: number): void {
  slotsOf.set(scope, { all, positional: all.slice(0, positionalCount) });
}

export function noteCall(file: Collector, call: Call): void {
  if (!callsIn.has(file)) callsIn.set(file, []);
  callsIn.get(file)?.push(call);
}

/** Runs after the whole file is read, since a call may come before its function. */
export function passArguments(file: Collector): void {
  const indexes = new Map<number, Map<string, Binding[]>>();
  const named = (scope: number, name: string) =>
    cached(indexes, scope, () => Map.groupBy(file.scopeAt(scope).bindings, (binding) => binding.name)).get(name);

  function inReach(name: string, innermost: number): Binding[] | undefined {
    for (let id: number | undefined = innermost; id !== undefined; id = file.scopeAt(id).parent) {
      const found = file.scopeAt(id).kind === "type" ? undefined : named(id, name);
      if (found) return found;
    }
    return undefined;
  }

  function definitionOf(bindings: Binding[] | undefined): number | undefined {
    const value = bindings?.length === 1 ? file.expression((bindings[0] as Binding).value) : undefined;
    return value?.kind === "definition" ? value.scope : undefined;
  }

  function functionOf(bindings: Binding[] | undefined): ScopeFacts | undefined {
    const id = definitionOf(bindings);
    const runs = id !== undefined && file.scopeAt(id).kind === "type" ? definitionOf(method(id, "__init__")) : id;
    return runs === undefined ? undefined : file.scopeAt(runs);
  }

  /** In the class, or else in those of its ancestors that the file declares. */
  function method(type: number, name: string, seen = new Set<number>()): Binding[] | undefined {
    let found = named(type, name);
    seen.add(type);
    for (const base of file.scopeAt(type).bases ?? []) {
      const written = file.expression(base);
      const above = written?.kind === "name" ? definitionOf(inReach(written.name, written.scope)) : undefined;
      if (above !== undefined && !seen.has(above)) found ??= method(above, name, seen);
    }
    return found;
  }

  for (const { name, scope, isMethod, given } of callsIn.get(file) ?? []) {
    const callee = functionOf(isMethod ? method(scope, name) : inReach(name, scope));
    const slots = callee && slotsOf.get(callee);
    for (const [place, value] of slots ? given : []) {
      const slot = typeof place === "number" ? slots?.positional[place] : slots?.all.find(({ name }) => name === place);
      // By way of its class, so that the caller's `self` is not taken for the callee's.
      if (value >= 0 && slot?.values && slot.values.length < MAX_VALUES)
        slot.values.push(file.instance(file.add("class", value)));
    }
  }
}
