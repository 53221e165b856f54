import type { Declaration } from "./pair-symbols.ts";
import { isWord, listAt, tokensOf } from "./tokens.ts";

/** Words before a name that no call depends on. */
const MODIFIER =
  /^(export|default|declare|public|protected|internal|pub|crate|final|override|open|virtual|inline|synchronized|function|const|let|var)$/;
/** A first parameter that no call passes. */
const RECEIVER = /^(& )?(' \w+ )?(mut )?(self|cls|this)( :|$)/;
const VARIADIC = /^(\* )+\w|\. \. \.|^(vararg|params) /;
/** Python's `*` and `/` only part the list. */
const SEPARATOR = /^[*/]$/;

const ANY_ARITY = { least: 0, most: Number.POSITIVE_INFINITY };

interface Parameter {
  /** Nothing for a pattern, and where the name cannot be told from the type, as in `int a` and `a int`. */
  name?: string;
  type: string;
  isOptional: boolean;
  isVariadic: boolean;
}

/** What a new signature asks of a call that suited the old one. */
export interface Demands {
  least: number;
  most: number;
  /** How many arguments the old one took. */
  earlier: { least: number; most: number };
  /** Parameters that a call can no longer pass by name. */
  lostNames: string[];
  /** The first position whose type or meaning differs, if any does. -1 for the result, which concerns every call. */
  retypedFrom?: number;
}

/** Nothing if every call stays valid, as after a new optional parameter or a new annotation. */
export function demandsOf(old: Declaration, now: Declaration): Demands | undefined {
  const [before, after] = [headerOf(old), headerOf(now)];
  if (!before || !after) return undefined;
  if (isOverloaded(old) || isOverloaded(now)) {
    const areAlike = old.symbol.signature === now.symbol.signature;
    return areAlike ? undefined : { ...ANY_ARITY, earlier: ANY_ARITY, lostNames: [], retypedFrom: -1 };
  }
  const [was, is] = [before.parameters, after.parameters];
  const names = is.map(({ name }) => name);
  const retyped = was.findIndex(({ name, type }, index) => {
    const successor = is[index];
    const isDisplaced = name !== undefined && name !== successor?.name && names.includes(name);
    return successor !== undefined && (isDisplaced || !isWidened(type, successor.type));
  });
  const keepsResult = before.prefix === after.prefix && isWidened(before.result, after.result);
  const demands = {
    ...arityOf(is),
    earlier: arityOf(was),
    lostNames: is.some(({ isVariadic }) => isVariadic)
      ? []
      : was.flatMap(({ name }) => (name && !names.includes(name) ? name : [])),
    retypedFrom: keepsResult ? (retyped < 0 ? undefined : retyped) : -1,
  };
  const { least, most } = demands.earlier;
  const asksMore =
    demands.least > least || demands.most < most || demands.lostNames.length > 0 || demands.retypedFrom !== undefined;
  return asksMore ? demands : undefined;
}

/** `broken` if the arguments cannot fit, `doubtful` if only a type checker can tell. */
export function verdictOn(
  args: string[][],
  { least, most, earlier, lostNames, retypedFrom }: Demands,
): "broken" | "doubtful" | undefined {
  if (
    args.some(
      ([name = "", next, after]) =>
        lostNames.includes(name) && (next === ":" || (next === "=" && after !== ">" && after !== "=")),
    )
  )
    return "broken";
  const isSpread = args.some(([first]) => first === "*" || first === ".");
  // A call that did not fit before either is misread, as one that passes its receiver is.
  const didFit = earlier.least <= args.length && args.length <= earlier.most;
  if (didFit && !isSpread && (args.length < least || args.length > most)) return "broken";
  return isSpread || (retypedFrom !== undefined && retypedFrom < args.length) ? "doubtful" : undefined;
}

/** One symbol may hold several declarations, as in `function f(a); function f(a, b) {}`. Its signature is only the first. */
function isOverloaded({ symbol, tokens }: Declaration): boolean {
  const first = tokens.indexOf(symbol.name);
  const keyword = tokens[first - 1];
  const next = (listAt(tokens, first)?.end ?? tokens.length) + 1;
  const body = tokens.indexOf("{", next);
  return tokens.some((token, index) => {
    const declares = isWord(keyword) ? tokens[index - 1] === keyword : index < body && tokens[index - 1] !== ".";
    return index >= next && token === symbol.name && declares && /^[(<]$/.test(tokens[index + 1] ?? "");
  });
}

const arityOf = (parameters: Parameter[]) => ({
  least: parameters.filter(({ isOptional }) => !isOptional).length,
  most: parameters.some(({ isVariadic }) => isVariadic) ? Number.POSITIVE_INFINITY : parameters.length,
});

/** A type that is not written on one side says nothing, and one more in a union harms no call. */
const isWidened = (old: string, now: string): boolean =>
  old === "" || now === "" || old === now || now.startsWith(`${old} |`);

function headerOf({ symbol, tokens }: Declaration) {
  if (symbol.kind !== "function" && symbol.kind !== "method") return undefined;
  const written = tokensOf(symbol.signature);
  const nameAt = written.indexOf(symbol.name);
  const inSignature = nameAt < 0 ? undefined : listAt(written, nameAt);
  // A long signature is cut, and then only the code has all its parameters.
  const list =
    inSignature ?? (written.includes("(") ? listAt(tokens, Math.max(0, tokens.indexOf(symbol.name))) : undefined);
  if (!list) return undefined;
  const rest = inSignature && !written.includes("…") ? written.slice(inSignature.end + 1).join(" ") : "";
  const prefix = written.slice(0, Math.max(0, nameAt));
  const passed = list.items.filter(
    (item, index) => !SEPARATOR.test(item.join(" ")) && !(index === 0 && RECEIVER.test(item.join(" "))),
  );
  return {
    parameters: passed.map(parameterOf),
    result: rest.replace(/(^| )[={].*|(^| ):$/, ""),
    // Annotations and a receiver may stand here too, and then a change says nothing sure.
    prefix: prefix.some((token) => token === "@" || token === "(")
      ? ""
      : prefix.filter((token) => !MODIFIER.test(token)).join(" "),
  };
}

/** `zone?: string`, `{ a, b }: Options = {}`, `int count`, `*rest` */
function parameterOf(tokens: string[]): Parameter {
  let depth = 0;
  const outer = tokens.map((token) => {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    return depth === 0 ? token : "";
  });
  const defaultAt = outer.findIndex((token, index) => token === "=" && outer[index + 1] !== ">");
  const declared = defaultAt < 0 ? tokens : tokens.slice(0, defaultAt);
  const colon = declared.findIndex(
    (_, index) => outer[index] === ":" && outer[index + 1] !== ":" && outer[index - 1] !== ":",
  );
  const left = colon < 0 ? declared : declared.slice(0, colon);
  const isNameAlone = colon >= 0 || declared.length === 1 || "{[".includes(declared[0] ?? "");
  const isVariadic = VARIADIC.test(declared.filter((_, index) => outer[index]).join(" "));
  const name = left.findLast((token) => token !== "?");
  return {
    name: isNameAlone && isWord(name) ? name : undefined,
    type: colon >= 0 ? declared.slice(colon + 1).join(" ") : isNameAlone ? "" : declared.join(" "),
    isOptional: defaultAt >= 0 || isVariadic || left.at(-1) === "?",
    isVariadic,
  };
}
