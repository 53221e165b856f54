/**
 * Tells namesakes apart by what they are, so that adding one moves no other's id:
 *
 *     void write(int count)      Pen.write(int count)
 *     interface Pen, const Pen   Pen~interface, Pen~variable
 *
 * Only namesakes that differ in nothing are numbered, as `Pen.write~2`.
 */
import { digest } from "../../base/digest.ts";
import type { CodeSymbol } from "../../model/graph.ts";

const NUMBER = /~\d+$/;
const MAX_PARAMETERS = 48;
const HASH_LENGTH = 4;

/** `symbols` come with numbered ids, parents first. */
export function stabiliseIds(symbols: CodeSymbol[]): void {
  if (!symbols.some(({ id }) => NUMBER.test(id))) return;
  const namesakes = Map.groupBy(symbols, ({ id }) => id.replace(NUMBER, ""));
  const labels = new Map<CodeSymbol, string>();
  for (const group of namesakes.values()) {
    if (new Set(group.map(labelOf)).size > 1) for (const symbol of group) labels.set(symbol, labelOf(symbol));
  }

  const renamed = new Map<string | undefined, string>();
  const uses = new Map<string, number>();
  for (const symbol of symbols) {
    const { id, parent = "" } = symbol;
    const parentId = renamed.get(parent);
    const moved = parentId && id.startsWith(`${parent}.`) ? parentId + id.slice(parent.length) : id;
    const label = labels.get(symbol);
    let stable = label ? moved.replace(NUMBER, "") + label : moved;
    const count = (uses.get(stable) ?? 0) + 1;
    uses.set(stable, count);
    if (count > 1) stable += `~${count}`;
    if (stable === id) continue;
    renamed.set(id, stable);
    Object.assign(symbol, { id: stable, plainName: qualifiedName(symbol) });
  }
  for (const symbol of symbols) symbol.parent = renamed.get(symbol.parent) ?? symbol.parent;
}

/** What follows the name in the id of a symbol that has namesakes. */
export function labelOf({ name, kind, signature, variant }: CodeSymbol): string {
  if (variant) return `~${variant}`;
  const parameters = kind === "function" || kind === "method" ? parametersIn(signature, name) : undefined;
  if (parameters === undefined) return `~${kind}`;
  if (parameters.length <= MAX_PARAMETERS) return `(${parameters})`;
  return `(${parameters.slice(0, MAX_PARAMETERS - HASH_LENGTH - 1).toWellFormed()}…${digest(parameters).slice(0, HASH_LENGTH)})`;
}

function parametersIn(signature: string, name: string): string | undefined {
  const open = signature.indexOf("(", Math.max(signature.indexOf(`${name}(`), signature.indexOf(name)));
  if (open < 0) return undefined;
  let [close, depth] = [open, 0];
  for (; close < signature.length; close++) {
    if (signature[close] === "(") depth++;
    else if (signature[close] === ")" && --depth === 0) break;
  }
  return signature.slice(open + 1, close).replace(/^ |,? ?$/g, "");
}

/** The names from the file's top down to the symbol, such as `Pen.write`, with nothing that tells namesakes apart. */
export const qualifiedName = ({ id, plainName, file }: CodeSymbol): string =>
  plainName ?? id.slice(file.length + 1).replace(/~\d+/g, "");
