/** The usual ways in which code writes a name: in a call, a decorator, a member access, an assignment, a declaration or a path. */
import { type Span, spanAt } from "../../base/spans.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Argument, CallSyntax, Token } from "../../model/syntax.ts";
import { type Entry, entriesAt, textAt } from "../../syntax/values.ts";
import type { Found, RuledFile, Shape } from "./name-rules.ts";

/** An argument's position among those without a name, or its name. Of several, the first that is given counts. */
export type Which = number | string | (number | string)[];

/** How far a member's name may stand from its object. */
const MEMBER_REACH = 200;

const anyOf = (names: string) => names.replace(/[.$]/g, "\\$&").split(" ").join("|");

/** `options.key` also finds the entry `key` of a map that is given as an argument. */
export function argumentOf({ lexed }: RuledFile, given: readonly (Argument | Entry)[], which: Which): Span | undefined {
  const nameOf = (one: Argument | Entry) => (one as Argument).name ?? (one as Entry).key;
  const positional = given.filter((one) => nameOf(one) === undefined && !(one as Argument).isTrailing);
  for (const wanted of [which].flat()) {
    const found =
      typeof wanted === "number"
        ? positional[wanted]
        : wanted.startsWith("options.")
          ? positional
              .flatMap(({ value }) => entriesAt(lexed, value) ?? [])
              .find(({ key }) => `options.${key}` === wanted)
          : given.find((one) => nameOf(one) === wanted);
    if (found) return found.value;
  }
  return undefined;
}

/** The text of an argument, with a hole for each computed part. */
export function textOfArgument(file: RuledFile, call: CallSyntax, which: Which): string | undefined {
  const value = argumentOf(file, call.arguments, which);
  return value && (call.arguments.find((one) => one.value === value)?.literal ?? textAt(file.lexed, value));
}

/** The string at `value`, or each string of a list. */
export function namesAt({ lexed }: RuledFile, value: Span | undefined): Found[] {
  if (!value) return [];
  const items = entriesAt(lexed, value)?.flatMap((item) => (item.key === undefined ? item : [])) ?? [value];
  return items.flatMap((item) => {
    const name = textAt(lexed, item);
    return name ? { name, at: item.start } : [];
  });
}

export interface CallOptions {
  /** What must stand before the name, without white space. Nothing before it is the empty text, and the default. */
  on?: RegExp;
  /** By default the first. */
  argument?: Which;
}

/** Each call of one of `names`, which spaces part, for a rule that reads the call itself. */
export const eachCall = (names: string, on: RegExp, read: (call: CallSyntax, file: RuledFile) => Found[]): Shape => {
  const wanted = new Set(names.split(" "));
  const receiverOf = ({ receiver }: CallSyntax, { lexed }: RuledFile) =>
    receiver ? lexed.textOf(receiver).replace(/\s+/g, "") : "";
  return {
    cue: new RegExp(`(?<![\\w$])(?:${anyOf(names)})(?:\\s*[(<\`]|[ \\t]+["':@\\w])`),
    find: (file) =>
      file
        .calls()
        .filter((call) => wanted.has(call.name) && on.test(receiverOf(call, file)))
        .flatMap((call) => read(call, file).map((found) => ({ ...found, call }))),
  };
};

/** `view("quay.board")` */
export const call = (names: string, { on = /^$/, argument = 0 }: CallOptions = {}): Shape =>
  eachCall(names, on, (found, file) => {
    const value = argumentOf(file, found.arguments, argument);
    const literal = found.arguments.find((one) => one.value === value)?.literal;
    return value && literal ? [{ name: literal, at: value.start }] : namesAt(file, value);
  });

/** `@Value("a.b")`, by the last part of its name. With `orOwnName`, one without that argument gives the symbol's name. */
export const decorator = (names: string, { argument = 0 as Which, orOwnName = false } = {}): Shape => {
  const wanted = new RegExp(`(^|[.:\\\\])(${anyOf(names)})$`);
  return {
    find: (file) =>
      file.symbols.flatMap((symbol, position) =>
        (file.syntax.symbols[position]?.decorators ?? []).flatMap(({ name, start, end }) => {
          if (!wanted.test(name)) return [];
          const open = file.lexed.tokensIn({ start, end }).find((token) => file.lexed.textOf(token) === "(");
          const given = (open && entriesAt(file.lexed, { start: open.start, end })) ?? [];
          const written = namesAt(file, argumentOf(file, given, argument));
          const found = written.length === 0 && orOwnName ? [{ name: symbol.name, at: start }] : written;
          return found.map((one) => ({ ...one, symbol }));
        }),
      ),
  };
};

/** `process.env.PORT` and `process.env["PORT"]`, for the objects `process.env`. A method that is called is no member. */
export const member = (objects: string): Shape => {
  const cue = new RegExp(`(?<![\\w$.])(?:${anyOf(objects)})(?=\\s*(?:\\??\\.|\\[|->|::))`);
  function find({ lexed }: RuledFile): Found[] {
    return [...lexed.text.matchAll(new RegExp(cue, "g"))].flatMap(({ 0: object, index }) => {
      if (spanAt(lexed.comments, index) || spanAt(lexed.strings, index)) return [];
      const start = index + object.length;
      const tokens = lexed.tokensIn({ start, end: Math.min(start + MEMBER_REACH, lexed.text.length) });
      const word = (at: number) => (tokens[at] ? lexed.textOf(tokens[at]) : "");
      const sign = word(0) === "?" ? 1 : 0;
      const key = tokens[sign + 1] as Token | undefined;
      const isIndexed = word(sign) === "[" && word(sign + 2) === "]";
      if (!key || word(sign + 2) === "(") return [];
      if (isIndexed) return { name: lexed.literalAt(key) ?? "", at: key.start };
      return key.kind === "name" && word(sign) !== "[" ? { name: word(sign + 1), at: key.start } : [];
    });
  }
  return { cue, find };
};

/** `const { PORT, HOST: host = "" } = process.env`, for the objects `process.env`. */
export const destructured = (objects: string): Shape => {
  const cue = new RegExp(`\\}\\s*=\\s*(?:${anyOf(objects)})(?![\\w$.[?])`);
  function find({ lexed }: RuledFile): Found[] {
    return [...lexed.text.matchAll(new RegExp(cue, "g"))].flatMap(({ index }) => {
      if (spanAt(lexed.comments, index) || spanAt(lexed.strings, index)) return [];
      const tokens = lexed.tokensIn({ start: 0, end: index + 1 });
      let depth = 0;
      const open = tokens.findLastIndex(({ kind }) => {
        depth += Number(kind === "close") - Number(kind === "open");
        return depth === 0;
      });
      return lexed.itemsAt(tokens, open).flatMap((item) => {
        const [key] = lexed.tokensIn(item);
        return key?.kind === "name" ? { name: lexed.textOf(key), at: key.start } : [];
      });
    });
  }
  return { cue, find };
};

/** The file itself, named by the first group of `pattern` in its path. */
export const path = (pattern: RegExp): Shape => ({
  find: (file) => [{ name: pattern.exec(file.path)?.[1] ?? "", at: -1 }],
});

/** The symbols for which `test` holds, each named by its own name and those around it, with dots between. */
export const declaration = (test: (symbol: CodeSymbol, file: RuledFile) => boolean = () => true): Shape => ({
  find(file) {
    const names = new Map<string | undefined, string>();
    return file.symbols.flatMap((symbol) => {
      const outer = names.get(symbol.parent);
      const name = outer === undefined ? symbol.name : `${outer}.${symbol.name}`;
      names.set(symbol.id, name);
      return test(symbol, file) ? { name, at: symbol.start, symbol } : [];
    });
  },
});

/** `template_name = "berth.html"` and `{ template_name: "berth.html" }`, for names that end so. */
export const assigned = (names: RegExp): Shape => {
  const cue = new RegExp(`(?:${names.source})\\s*[:=]\\s*(?=["'])`);
  return {
    cue,
    find: (file) =>
      [...file.lexed.text.matchAll(new RegExp(cue, "g"))].flatMap(({ 0: head, index }) => {
        const string = spanAt(file.lexed.strings, index + head.length);
        return string?.start === index + head.length ? namesAt(file, string) : [];
      }),
  };
};

/** Each call for which `nameOf` gives a name. For templates, since it has no cue. */
export const everyCall = (nameOf: (call: CallSyntax, file: RuledFile) => string | false | undefined): Shape => ({
  find: (file) => file.calls().map((call) => ({ name: nameOf(call, file) || "", at: call.at, call })),
});

/** For a rule's `as`: a call's second argument is a default. */
export const hasDefault = (name: string, _: RuledFile, { call }: Found) => ({
  name,
  isOptional: (call?.arguments.length ?? 0) > 1,
});
