import type { CodeSymbol, Edge, Problem, Relation } from "../../../model/graph.ts";
import type { FileLinks } from "../../language.ts";
import type { Ref, Want } from "../facts.ts";
import { invokedBy } from "./calls.ts";
import { inheritanceEdges } from "./inheritance.ts";
import { findMember } from "./members.ts";
import { nearest } from "./nearness.ts";
import type { Scope, SourceFile } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { optionsOf, type Value } from "./values.ts";

/** With more methods of one name than this, only those near the call are listed as possible. */
const MAX_POSSIBLE = 10;

interface Target {
  symbol: CodeSymbol;
  relation: Relation;
  certain: boolean;
}

export function linkFile(resolver: Resolver, path: string): FileLinks {
  const file = resolver.program.file(path);
  if (!file) return { edges: [], brokenImports: [] };
  const edges = new Map<string, Edge>();
  function add(edge: Edge): void {
    const key = `${edge.relation} ${edge.source} ${edge.target}`;
    const earlier = edges.get(key);
    if (!earlier || (edge.certain && !earlier.certain)) edges.set(key, edge);
    else if (earlier.certain === edge.certain) earlier.lines.push(...edge.lines);
  }

  const { imports, ...problems } = importsOf(resolver, file);
  for (const edge of [...imports, ...inheritanceEdges(resolver, file)]) add(edge);
  const imported = new Set(imports.map(({ target }) => target));
  const possible = (name: string) =>
    resolver.once(file, `possible ${name}`, [], () => possibleMethods(resolver, file, name, imported));

  for (const [ref, position, line] of file.facts.uses) {
    const source = file.symbol(position)?.id ?? path;
    for (const { symbol, relation, certain } of targetsOf(resolver, file, ref, possible)) {
      const isImplied = certain && resolver.rules.impliedImports && symbol.file !== path;
      if (isImplied && !edges.get(`imports ${path} ${symbol.file}`)?.certain) {
        add({ source: path, target: symbol.file, relation: "imports", certain, lines: [line] });
      }
      const isRedundant =
        relation === "references" && (symbol.id === source || edges.has(`inherits ${source} ${symbol.id}`));
      if (!isRedundant) add({ source, target: symbol.id, relation, certain, lines: [line] });
    }
  }
  for (const edge of edges.values()) edge.lines = [...new Set(edge.lines)].sort((a, b) => a - b);
  return { edges: [...edges.values()], ...problems };
}

function importsOf(resolver: Resolver, file: SourceFile): { imports: Edge[] } & Omit<FileLinks, "edges"> {
  const [imports, brokenImports]: [Edge[], Problem[]] = [[], []];
  let importsUnindexed = false;
  for (const [ref, line] of file.facts.imports) {
    const options = optionsOf(resolver.evaluate(file, ref));
    for (const option of options) {
      if (option.kind === "unknown" && resolver.program.reliesOnDisk) importsUnindexed = true;
      if (option.kind === "unknown" && option.problem) brokenImports.push({ line, message: option.problem });
      const target = option.via?.file ?? ("scope" in option ? option.scope.file.path : undefined);
      if (!target || target === file.path) continue;
      const certain = options.every(({ kind, via }) => via || kind !== "unknown");
      imports.push({ source: file.path, target, relation: "imports", certain, lines: [line] });
    }
  }
  return { imports, brokenImports, importsUnindexed };
}

function targetsOf(resolver: Resolver, file: SourceFile, ref: Ref, possible: (name: string) => CodeSymbol[]): Target[] {
  const expression = file.expression(ref);
  if (expression?.[0] !== "name" && expression?.[0] !== "member") return [];
  const [name, want] = expression[0] === "name" ? [expression[1], expression[2]] : [expression[2], expression[3]];
  const options = optionsOf(resolver.evaluate(file, ref));
  const found = options.map((option) => meaningsOf(resolver, option, want, file.scope(0)));
  const meant = new Set(found.flatMap(([first]) => first?.symbol ?? []));
  // Without declared types, the one class that is known to reach a receiver binds the call. Others stay possible.
  const isBound = (option: Value) =>
    option.via || option.kind !== "unknown" || (option.anyMethod && resolver.rules.dynamic);
  const certain = meant.size === 1 && options.every(isBound);
  const targets = found.flat().map((target) => ({ ...target, certain: certain && target.certain }));

  const isCall =
    typeof want === "number" ||
    (resolver.rules.callsWithoutParentheses && expression[0] === "member" && want === "value");
  if (!isCall || !options.some((option) => option.kind === "unknown" && option.anyMethod)) return targets;
  return [...targets, ...possible(name).map((symbol): Target => ({ symbol, relation: "calls", certain: false }))];
}

/** The symbols that one use of `value` reaches, the named one first. */
function meaningsOf(resolver: Resolver, value: Value, want: Want, from: Scope): Target[] {
  const { constructorName, callsWithoutParentheses } = resolver.rules;
  const target = (symbol: CodeSymbol | undefined, relation: Relation, certain = true): Target[] =>
    symbol ? [{ symbol, relation, certain }] : [];
  const own = value.kind === "definition" ? value.scope.symbol : undefined;
  if (typeof want !== "number") {
    const isGetter = value.kind === "definition" && value.scope.facts.parameters?.length === 0;
    return target(value.via ?? own, callsWithoutParentheses && isGetter && own ? "calls" : "references");
  }

  const invoked = optionsOf(invokedBy(resolver, value, from, want));
  const reached = invoked.flatMap((option) => {
    if (option.kind !== "definition" || !option.scope.symbol) return [];
    const { symbol, facts } = option.scope;
    if (facts.kind === "function") return target(symbol, "calls", invoked.length === 1);
    if (!constructorName) return target(symbol, "references");
    const initialiser = findMember(
      resolver,
      { kind: "instance", scope: option.scope, args: [] },
      { name: constructorName, want, from },
    );
    const runs =
      initialiser?.kind === "definition" &&
      (resolver.rules.dynamic || initialiser.via?.name === symbol.name || initialiser.via?.parent === symbol.id);
    return [...target(symbol, "calls"), ...target(runs ? initialiser.scope.symbol : undefined, "calls")];
  });
  if (reached.length === 0) return target(value.via, value.via?.kind === "type" ? "references" : "calls");
  return reached.some(({ symbol }) => symbol === value.via)
    ? reached
    : [...reached, ...target(value.via, "references")];
}

function possibleMethods(resolver: Resolver, file: SourceFile, name: string, imported: Set<string>): CodeSymbol[] {
  const all = resolver.program.methodsNamed(name);
  if (all.length <= MAX_POSSIBLE) return all;
  const inReach = all.filter((method) => method.file === file.path || imported.has(method.file));
  return (inReach.length > 0 ? inReach : nearest(all, file.path, (method) => method.file)).slice(0, MAX_POSSIBLE);
}
