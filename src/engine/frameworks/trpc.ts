/** tRPC: `router({ lock: lockRouter })` on the server, and `api.lock.openGate.useMutation()` in its clients */
import { encloses, type Span } from "../base/spans.ts";
import type { CodeSymbol } from "../model/graph.ts";
import { entriesAt } from "../syntax/values.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Found, type RuledFile, type Shape, uses } from "./api/name-rules.ts";
import { everyCall } from "./api/name-shapes.ts";

const CLIENT_METHODS =
  /^(use(Suspense|Prefetch)?(Infinite)?Query|useMutation|useSubscription|(infiniteQuery|path|query|mutation|subscription)(Options|Key|Filter)|query|mutate|subscribe|invalidate|refetch|cancel|(pre)?fetch(Infinite)?|(get|set|ensure)(Infinite)?Data)$/;
const CHAIN = /^(?:this\.)?\w+(?:\(\))?((?:\.\w+)+)$/;
const CALLER = /^(\w*(caller|Caller)\w*|api|trpc)(\(.*\))?((?:\.\w+)+)$/;
const PROCEDURE = /^\w+\s*:.*procedure/is;

const ROUTER = /^(?:t\.|trpc\.)?(?:router|createTRPCRouter)\(\s*/;
const MAKES_ROUTER = /^(router|createTRPCRouter|mergeRouters)$/;

/**
 * What the router at `span` holds, named by its keys. For what stands elsewhere, the qualifier is the name that it is given
 * by. A router that is merged in adds an empty key.
 */
function entriesOf(file: RuledFile, span: Span, keys: string[]): Found[] {
  const written = file.lexed.textOf(span);
  const name = `.${keys.join(".")}`;
  const inner = entriesAt(file.lexed, { ...span, start: span.start + (ROUTER.exec(written)?.[0].length ?? 0) });
  const given = /^(?:\.\.\.)?(\w+)(?:\(\))?$/.exec(written)?.[1];
  if (!inner) return given ? [{ name, qualifier: given, at: span.start }] : [];
  return inner.flatMap(({ key, value, start }) => {
    const symbol = file.symbols.find((one) => one.start === start && isProcedure(one));
    const path = [...keys, key ?? /^\w+$/.exec(file.lexed.textOf(value))?.[0] ?? ""];
    return symbol ? { name: `.${path.join(".")}`, at: start, symbol } : entriesOf(file, value, path);
  });
}

const isProcedure = ({ kind, signature }: CodeSymbol) => kind === "method" && PROCEDURE.test(signature);

/** The outermost routers: calls, and plain objects that hold a procedure. */
const routers: Shape = {
  cue: /\b(router|createTRPCRouter|mergeRouters)\(|[pP]rocedure\s*\./,
  find(file) {
    const calls = file.calls().filter(({ name }) => MAKES_ROUTER.test(name));
    const holders = new Set(file.symbols.filter(isProcedure).map(({ parent }) => parent));
    const objects = file.symbols
      .filter(({ id, kind }) => kind === "variable" && holders.has(id))
      .filter((symbol) => !calls.some((call) => encloses(symbol, call)))
      .map(({ start, end }) => ({ start: file.lexed.text.indexOf("{", start), end }));
    const given = calls
      .filter((call) => !calls.some((outer) => outer !== call && encloses(outer, call)))
      .flatMap((call) => call.arguments.map(({ value }) => value));
    return [...given, ...objects].flatMap((span) => entriesOf(file, span, []));
  },
};

const receiverOf = ({ receiver }: NonNullable<Found["call"]>, { lexed }: RuledFile) =>
  receiver && receiver.end - receiver.start < 200 ? lexed.textOf(receiver).replace(/\s+|[?!](?=\.)/g, "") : "";

const withoutRoot = (path: string) => path.replace(/^(\.(client|trpc|api)(?=\.))?\./, "");

export const trpc: Framework = {
  name: "tRPC",
  languages: ["typescript"],
  names: [
    defines("procedure", routers),
    uses(
      "procedure",
      everyCall((call, file) => CLIENT_METHODS.test(call.name) && CHAIN.exec(receiverOf(call, file))?.[1]),
      {
        cue: /((trpc|Trpc|TRPC)\w*|\bapi|\butils|[cC]lient)(\(\))?\s*\.\s*\w+\s*\.\s*\w+[\s.\w]*\(/,
        as: withoutRoot,
      },
    ),
    uses(
      "procedure",
      everyCall((call, file) => {
        const path = CLIENT_METHODS.test(call.name) ? undefined : CALLER.exec(receiverOf(call, file))?.[4];
        return path && withoutRoot(`${path}.${call.name}`);
      }),
      { cue: /([cC]aller\w*|\bapi|\btrpc)\b.{0,20}\.\w+\s*\.\w+\(/ },
    ),
  ],
};
