/** The places where code is evaluated, and the values that it gives. */
import { concealed, shown } from "../../base/secrets/mask.ts";
import type { Span } from "../../base/spans.ts";
import { unreadable } from "../../frameworks/api/route-rules.ts";
import type { Router, Value } from "../../frameworks/api/routing.ts";
import type { Code } from "../../languages/api/routing/code.ts";
import type { Source } from "./sources.ts";

/** Where code is being evaluated. */
export interface Scope {
  path: string;
  source: Source;
  variables: Map<string, Value>;
  outer?: Scope;
  /** Calls are looked at as they are met. Elsewhere they wait until their value is needed. */
  isActive: boolean;
  isConditional?: boolean;
  /** The function that is being run although no call of it was seen. */
  trial?: Code;
  /** What calls without a receiver add their routes to. */
  router?: Router;
  returned?: Value[];
  /** The functions whose calls led here, outermost first. A value that is worked out later still knows them. */
  callers: readonly Code[];
  /** What is left for this file's top level or, over all its calls, for this function. */
  budget: { steps: number };
}

const STEPS = 200_000;

/** One pass over code takes fewer steps than it has characters, so only repetition uses this up. */
export const budgetFor = (characters: number): Scope["budget"] => ({ steps: STEPS + characters });

export const placeOf = ({ path, source }: Scope, { start }: Span): string => `${path}:${source.lines.lineAt(start)}`;

export const inside = (outer: Scope, changes?: Partial<Scope>): Scope => ({
  ...outer,
  variables: new Map(),
  outer,
  ...changes,
});

export function holderOf(scope: Scope | undefined, name: string): Scope | undefined {
  return !scope || scope.variables.has(name) ? scope : holderOf(scope.outer, name);
}

/** Answers quote it. */
export function written({ path, source }: Scope, { start, end }: Span): string {
  source.concealed ??= concealed(source.text, path);
  return shown(source.concealed.slice(start, Math.min(end, start + 100)).replace(/\s*\n\s*/g, " "));
}

export const unknown = (text: string, name = ""): Value => ({ kind: "unknown", name, text });
export const lazy = (compute: () => Value): Value => ({ kind: "lazy", compute });

/** What is known of a value without further work. */
export const peek = (value: Value): Value => (value.kind === "lazy" && value.known) || value;

export function force(value: Value): Value {
  if (value.kind !== "lazy") return value;
  if (!value.known) {
    value.known = unknown("a value that depends on itself");
    value.known = force(value.compute());
  }
  return value.known;
}

export function holdsRouter(given: Value): boolean {
  const value = peek(given);
  return (
    value.kind === "router" ||
    (value.kind === "record" && value.fields.values().some((field) => peek(field).kind === "router"))
  );
}

export function textOf(given: Value): string {
  const value = force(given);
  if (value.kind === "text") return value.value;
  return unreadable(value.kind === "unknown" ? value.text : `a ${value.kind}`);
}

export function itemsOf(given: Value, seen = new Set<Value>()): Value[] {
  const value = force(given);
  if (value.kind !== "list") return [value];
  if (seen.has(value)) return [];
  seen.add(value);
  return value.items.flatMap((item) => itemsOf(item, seen));
}

/** Lists that are added up stay lists, and all else becomes text. */
export function sumOf(parts: Value[]): Value {
  const values = parts.map(force);
  if (!values.some(({ kind }) => kind === "list"))
    return { kind: "text", value: values.map(textOf).join("").slice(0, 2000) };
  return {
    kind: "list",
    items: [...new Set(values.flatMap((value) => (value.kind === "list" ? value.items : value)))],
  };
}

/** One of two values, and no telling which. A router is kept, since its routes exist on one of the branches. */
export function eitherOf(first: Value, second: Value, text: string): Value {
  const [a, b] = [force(first), force(second)];
  if (a.kind === "text" || b.kind === "text") return a.kind === b.kind && textOf(a) === textOf(b) ? a : unknown(text);
  if (a.kind === "list" && b.kind === "list") return sumOf([a, b]);
  return b.kind === "unknown" || (a.kind === "router" && b.kind !== "router") ? a : b;
}
