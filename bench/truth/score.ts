/** Compares a graph's call edges with the checker's. The unit is a pair: a callee, and a file that calls it. */
import type { BenchGraph } from "../lib/engines.ts";
import { percent } from "../lib/script.ts";

interface Declaration {
  name: string;
  kind: "function" | "method" | "other";
  file: string;
  /** The line of its name in each overload. */
  lines: number[];
  endLine: number;
  callers: { file: string; line: number }[];
  /** The files that call a member which it overrides or implements, and so may reach it at run time. */
  dispatch: string[];
}

export interface Truth {
  declarations: Declaration[];
  /** "file:name" for each member call that the checker could not bind, as on a receiver of type `any`. */
  unbound: string[];
  /** The files that the checker read, where that is not all: Go leaves out tests and other platforms. */
  checked?: string[];
}

export interface Pair {
  kind: Declaration["kind"];
  outcome: "right" | "only possible" | "missed" | "wrong" | "possible in vain";
  example: string;
}

/** For each declaration: the files that the graph says call it, and whether it is certain of that. */
function claimsOf({ nodes, edges }: BenchGraph, declarations: Declaration[]) {
  const namesakes = Map.groupBy(declarations, ({ file, name }) => `${file}:${name}`);
  const fileOf = new Map(nodes.map((node) => [node.id, node.sourceFile]));
  const calls = edges.filter((edge) => edge.relation === "calls");
  const callsTo = Map.groupBy(calls, (edge) => edge.target);
  const claims = new Map(declarations.map((declaration) => [declaration, new Map<string, boolean>()]));
  for (const node of nodes) {
    const line = Number.parseInt(node.sourceLocation.slice(1), 10);
    const candidates = namesakes.get(`${node.sourceFile}:${node.label}`) ?? [];
    const declaration =
      candidates.find(({ lines }) => lines.includes(line)) ??
      candidates.findLast(({ lines: [first = 0], endLine }) => first <= line && line <= endLine);
    const files = declaration && claims.get(declaration);
    for (const { source, confidence } of callsTo.get(node.id) ?? []) {
      const file = fileOf.get(source) as string;
      files?.set(file, files.get(file) === true || confidence === "EXTRACTED");
    }
  }
  return claims;
}

/** Every true or claimed pair. A claim that the checker can neither confirm nor deny is left out. */
export function judge(graph: BenchGraph, truth: Truth): Pair[] {
  const unbound = new Set(truth.unbound);
  const checked = truth.checked && new Set(truth.checked);
  const pairs: Pair[] = [];
  for (const [declaration, claimed] of claimsOf(graph, truth.declarations)) {
    const { name, kind, lines, callers, dispatch } = declaration;
    const add = (outcome: Pair["outcome"], caller: string) =>
      pairs.push({ kind, outcome, example: `${name} (${declaration.file}:${lines[0]}) from ${caller}` });
    const actual = Map.groupBy(callers, (caller) => caller.file);
    for (const [file, [first]] of actual) {
      add(claimed.get(file) ? "right" : claimed.has(file) ? "only possible" : "missed", `${file}:${first?.line}`);
    }
    for (const [file, isCertain] of claimed) {
      const isUndecidable = dispatch.includes(file) || (kind !== "function" && unbound.has(`${file}:${name}`));
      if (!actual.has(file) && !isUndecidable && checked?.has(file) !== false)
        add(isCertain ? "wrong" : "possible in vain", file);
    }
  }
  return pairs;
}

export function tally(pairs: Pair[], ...kinds: Pair["kind"][]) {
  const count = (outcome: Pair["outcome"]) =>
    pairs.filter((pair) => pair.outcome === outcome && kinds.includes(pair.kind)).length;
  const [right, possible] = [count("right"), count("only possible")];
  const total = right + possible + count("missed");
  return {
    total,
    precision: percent(right, right + count("wrong")),
    recall: percent(right, total),
    withPossible: percent(right + possible, total),
  };
}
