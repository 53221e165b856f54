/** The ways in which code points at a job or an event by a symbol, and not by a string. */
import type { Span } from "../../base/spans.ts";
import type { Found, RuledFile, Shape } from "./name-rules.ts";
import { argumentOf, eachCall, type Which } from "./name-shapes.ts";

/** `Dredge` in `jobs.Dredge`, `new Dredge(1)` and `Jobs::Dredge.set(wait: 1)`. */
export function referenceAt({ lexed }: RuledFile, span: Span | undefined): Found[] {
  const tokens = span ? lexed.tokensIn(span) : [];
  const end = tokens.findIndex(({ kind }) => kind !== "name" && kind !== "other");
  const path = tokens.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === "name");
  const last = path.findLast((token) => !/^(set|with|class)$/.test(lexed.textOf(token)));
  return last && tokens[end]?.kind !== "string" ? [{ name: lexed.textOf(last), at: last.start }] : [];
}

/** `dredge.delay()` */
export const calledOn = (methods: string, on = /./): Shape =>
  eachCall(methods, on, ({ receiver }, file) => referenceAt(file, receiver));

/** `enqueue(dredge)` and `event(new Dredged())` */
export const handedTo = (names: string, on: RegExp, argument: Which = 0): Shape =>
  eachCall(names, on, (call, file) => referenceAt(file, argumentOf(file, call.arguments, argument)));

/** Keeps events that are classes or objects apart from those that are strings. */
export const asSymbol = (name: string) => `<${name}>`;
