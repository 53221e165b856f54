/** Turns the uses, imports and declarations of one file into edges. */

import { cached } from "../../base/cached.ts";
import type { FileLinks, Link, OpenCall, Selection } from "../../languages/api/language.ts";
import type { CodeSymbol, Problem, Relation } from "../../model/graph.ts";
import { CONSTRUCTOR, type Expression, NEW, type Ref, type Want } from "../facts.ts";
import { invokedBy, isFunction } from "./calls.ts";
import { inheritanceEdges } from "./inheritance.ts";
import { findMember } from "./members.ts";
import type { Resolver } from "./resolver.ts";
import type { Scope, SourceFile } from "./source-file.ts";
import { storedIn } from "./stored.ts";
import { optionsOf, type Value } from "./values.ts";

type Mention = Extract<Expression, { kind: "name" | "member" | "derived" }>;

interface Target {
  symbol: CodeSymbol;
  relation: Relation;
  certain: boolean;
}

type SitedLink = Link & { offsets: number[] };

/** Gathers the sites of each edge. Certain and possible sites are kept apart. */
class Edges {
  readonly all: SitedLink[] = [];
  readonly #byEnds = new Map<string, Map<string, SitedLink[]>>();

  add({ source, target, relation, certain }: Link, offset?: number): void {
    const byTarget = cached(this.#byEnds, source, () => new Map());
    const between = cached(byTarget, target, () => []);
    let edge = between.find((one) => one.relation === relation && one.certain === certain);
    if (!edge) {
      edge = { source, target, relation, certain, offsets: [] };
      between.push(edge);
      this.all.push(edge);
    }
    if (offset !== undefined && edge.offsets.at(-1) !== offset) edge.offsets.push(offset);
  }
}

export function linkFile(resolver: Resolver, file: SourceFile, only?: Selection): FileLinks {
  const { path } = file;
  const [edges, openCalls] = [new Edges(), new Map<string, OpenCall>()];
  const brokenImports = only ? [] : addImports(resolver, file, edges);
  const imported = new Set([path, ...edges.all.filter(({ certain }) => certain).map(({ target }) => target)]);
  const inherited = inheritanceEdges(resolver, file, only);
  for (const edge of inherited) edges.add(edge);
  const basesOf = Map.groupBy(inherited, ({ source }) => source);

  for (const use of file.ownUses()) {
    const mention = file.expression(use.value);
    if (mention?.kind !== "name" && mention?.kind !== "member" && mention?.kind !== "derived") continue;
    const source = file.symbol(use.source)?.id ?? path;
    if (only && !only.hasUse(source, use.at)) continue;
    const options = optionsOf(resolver.evaluate(file, use.value));
    for (const { symbol, relation, certain } of targetsOf(resolver, file, mention, options)) {
      if (certain && !only && resolver.rules.impliedImports && !imported.has(symbol.file)) {
        imported.add(symbol.file);
        edges.add({ source: path, target: symbol.file, relation: "imports", certain }, use.at);
      }
      // The mention of a base is the site of the `inherits` edge.
      const base = relation === "references" && basesOf.get(source)?.find(({ target }) => target === symbol.id);
      edges.add(base || { source, target: symbol.id, relation, certain }, use.at);
    }
    for (const { via } of storedBehind(resolver, file, use.value, mention)) {
      if (via) edges.add({ source, target: via.id, relation: "calls", certain: false }, use.at);
    }
    const [{ name }, reaches] = [mention, reachOf(resolver, mention, options)];
    if (!reaches) continue;
    const open = cached(openCalls, `${reaches} ${source} ${name}`, () => ({ source, name, reaches, offsets: [] }));
    open.offsets.push(use.at);
  }
  const nameStarts = inherited.length > 0 ? file.ownNameStarts() : undefined;
  for (const { source, offsets } of edges.all) if (offsets.length === 0) offsets.push(nameStarts?.get(source) ?? 0);
  return { edges: edges.all, openCalls: [...openCalls.values()], brokenImports };
}

/** The functions that a call may reach through a field or a variable. */
function storedBehind(resolver: Resolver, file: SourceFile, ref: Ref, mention: Mention): Value[] {
  if (typeof mention.want !== "number") return [];
  const callee = mention.kind === "derived" ? mention.args.find((arg) => isMentionOf(file, arg, mention.name)) : ref;
  if (callee === undefined) return [];
  const written = file.expression(callee);
  const isInvoked = written?.kind === "member" && written.name === resolver.rules.invokeMethod;
  return storedIn(resolver, file, isInvoked ? written.of : callee);
}

/** A derivation without a name is about its first argument. */
function isMentionOf(file: SourceFile, ref: Ref, name: string): boolean {
  const written = file.expression(ref);
  return (written?.kind === "name" || written?.kind === "member") && (name === "" || written.name === name);
}

function addImports(resolver: Resolver, file: SourceFile, edges: Edges): Problem[] {
  const broken: Problem[] = [];
  for (const { value, at, line } of file.imports) {
    const options = optionsOf(resolver.evaluate(file, value));
    for (const option of options) {
      if (option.kind === "unknown" && option.problem) broken.push({ line, message: option.problem });
      const target = option.via?.file ?? ("scope" in option ? option.scope.file.path : undefined);
      if (!target || target === file.path) continue;
      const certain = options.every(({ kind, via }) => via || kind !== "unknown");
      edges.add({ source: file.path, target, relation: "imports", certain }, at);
    }
  }
  return broken;
}

export function targetsOf(resolver: Resolver, file: SourceFile, { want }: Mention, all: Value[]): Target[] {
  const only = all.length === 1 ? (all[0] as Value) : undefined;
  if (only && !only.isAside)
    return only.via || only.kind === "definition" || typeof want === "number"
      ? meaningsOf(resolver, only, want, file.scope(0))
      : [];
  const meanings = (option: Value) => meaningsOf(resolver, option, want, file.scope(0));
  const options = all.filter(({ isAside }) => !isAside);
  const found = options.map(meanings);
  const meant = new Set(found.flatMap(([first]) => first?.symbol ?? []));
  // Without declared types, the one class that is known to reach a receiver binds the call. Others stay possible.
  const isBound = (option: Value) =>
    option.via || option.kind !== "unknown" || (option.reaches && resolver.rules.dynamic);
  const isOne = meant.size <= 1 || resolver.rules.areTwins?.(resolver, options) === true;
  const certain = isOne && options.every(isBound);
  const aside = all.flatMap((option) => (option.isAside ? meanings(option) : []));
  return [
    ...found.flat().map((target) => ({ ...target, certain: certain && target.certain })),
    ...aside.map((target) => ({ ...target, certain: false })),
  ];
}

/** Which namesakes a call may reach beyond those that were found. */
function reachOf(
  { rules }: Resolver,
  { kind, name, want }: Mention,
  options: Value[],
): OpenCall["reaches"] | undefined {
  const isCall = typeof want === "number" || (rules.callsWithoutParentheses && kind === "member" && want === "value");
  const isHandedOver = rules.dynamic && kind === "member" && want === "any";
  if (!(isCall || isHandedOver) || name === NEW || name === CONSTRUCTOR) return undefined;
  if (!options.some((option) => option.kind === "unknown")) return undefined;
  const reaches = options.map((option) => (option.kind === "unknown" ? option.reaches : undefined));
  return reaches.includes("callables") ? "callables" : reaches.find(Boolean);
}

/** The symbols that one use of `value` reaches, the named one first. */
function meaningsOf(resolver: Resolver, value: Value, want: Want, from: Scope): Target[] {
  const { constructorName, callsWithoutParentheses } = resolver.rules;
  const target = (symbol: CodeSymbol | undefined, relation: Relation, certain = true): Target[] =>
    symbol ? [{ symbol, relation, certain }] : [];
  const own = value.kind === "definition" ? value.scope.symbol : undefined;
  if (typeof want !== "number") {
    const isGetter = value.kind === "definition" && value.scope.facts.parameters?.length === 0;
    return target(
      value.via ?? own,
      (value.isCalled && value.via?.kind === "method") || (callsWithoutParentheses && isGetter && own)
        ? "calls"
        : "references",
    );
  }

  if (value.kind === "foreign" && !value.via) return [];
  if (own && own === value.via && isFunction(value)) return target(own, "calls");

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
