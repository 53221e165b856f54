import type { Declaration } from "./pair-symbols.ts";
import { listAt, tokensOf } from "./tokens.ts";

/** Words before a name that no call depends on. */
const MODIFIER =
  /^(export|default|declare|public|protected|internal|pub|crate|final|override|open|virtual|inline|synchronized|function|const|let|var)$/;
/** What may follow a parameter or a result without narrowing it: a type where there was none, or one more in a union. */
const WIDENING = new Set([":", "|", "-"]);

/** Whether a call that suited `old` may not suit `now`. A new optional parameter or a new annotation harms none. */
export function breaksCalls(old: Declaration, now: Declaration): boolean {
  const [before, after] = [headerOf(old), headerOf(now)];
  if (!before || !after) return false;
  const keeps = (parameter: string[], index: number) => {
    const successor = after.parameters[index];
    return (
      successor &&
      isWidened(required(parameter), required(successor)) &&
      (!isOptional(parameter) || isOptional(successor))
    );
  };
  const added = after.parameters.slice(before.parameters.length);
  const resultStays = !before.result || !after.result || isWidened(before.result, after.result);
  return !(before.parameters.every(keeps) && added.every(isOptional) && resultStays && before.prefix === after.prefix);
}

function headerOf({ symbol, tokens }: Declaration) {
  if (symbol.kind !== "function" && symbol.kind !== "method") return undefined;
  const written = tokensOf(symbol.signature);
  const nameAt = written.indexOf(symbol.name);
  const inSignature = nameAt < 0 ? undefined : listAt(written, nameAt);
  // A long signature is cut, and then only the code has all its parameters.
  const list =
    inSignature ?? (written.includes("(") ? listAt(tokens, Math.max(0, tokens.indexOf(symbol.name))) : undefined);
  const result = inSignature && upTo(written.slice(inSignature.end + 1), /^[={…]$/);
  const prefix = written.slice(0, Math.max(0, nameAt));
  return {
    parameters: list?.items ?? [],
    result: written.includes("…") ? undefined : result?.at(-1) === ":" ? result.slice(0, -1) : result,
    // Annotations and a receiver may stand here too, and then a change says nothing sure.
    prefix: prefix.some((token) => token === "@" || token === "(")
      ? ""
      : prefix.filter((token) => !MODIFIER.test(token)).join(" "),
  };
}

function upTo(tokens: string[], end: RegExp): string[] {
  const at = tokens.findIndex((token) => end.test(token));
  return at < 0 ? tokens : tokens.slice(0, at);
}

/** Where a default value begins, or else the length. The `=` of `=>` is none. */
function defaultAt(parameter: string[]): number {
  const at = parameter.findIndex((token, index) => token === "=" && parameter[index + 1] !== ">");
  return at < 0 ? parameter.length : at;
}

const required = (parameter: string[]): string[] =>
  parameter.slice(0, defaultAt(parameter)).filter((token) => token !== "?");

const isOptional = (parameter: string[]): boolean =>
  defaultAt(parameter) < parameter.length ||
  /^\S+ \?( :|$)|^[*&] |^\*$|\. \. \.|^(vararg|params) /.test(parameter.join(" "));

const isWidened = (old: string[], now: string[]): boolean =>
  old.every((token, index) => token === now[index]) &&
  (now.length === old.length || WIDENING.has(now[old.length] as string));
