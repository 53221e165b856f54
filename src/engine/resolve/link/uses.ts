/** Says of each name in a file what it stands for, and of one that stands for nothing, where it was looked for. */
import type { NameUse, UseReader } from "../../languages/api/uses.ts";
import { ANY_COUNT, type Expression, type Ref } from "../facts.ts";
import { targetsOf } from "./edges.ts";
import { ancestorsOf } from "./hierarchy.ts";
import { findMember } from "./members.ts";
import { findName } from "./names.ts";
import type { Program } from "./program.ts";
import { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import type { Scope, SourceFile } from "./source-file.ts";
import { concrete, instanceOf, moduleValue, optionsOf, UNKNOWN_VALUE, type Value } from "./values.ts";

type Named = Extract<Expression, { kind: "name" | "member" | "derived" }>;
type Lookup = Pick<NameUse, "state" | "owner" | "outsideBases" | "isOpen" | "isOnType"> & { found?: Value };

const isNamed = (expression: Expression | undefined): expression is Named =>
  expression?.kind === "name" || expression?.kind === "member" || expression?.kind === "derived";
const isOwn = (value: Value) => value.via !== undefined || value.kind === "definition" || value.kind === "namespace";
const isBroken = (value: Value) => value.kind === "unknown" && value.problem !== undefined;

export const useReader = (program: Program): UseReader => ({
  usesIn(path, names) {
    const file = program.file(path);
    if (!file) return [];
    program.linking = { file, trace: program.lookups.trace };
    const uses = usesIn(new Resolver(program, program.rulesOf(file)), file, names);
    file.releaseLocals();
    return uses;
  },
});

function usesIn(resolver: Resolver, file: SourceFile, names?: ReadonlySet<string>): NameUse[] {
  const isWanted = (expression?: Expression) => !isNamed(expression) || names?.has(expression.name) !== false;
  const uses = file
    .ownUses()
    .flatMap(({ value, at }) => (isWanted(file.expression(value)) && useOf(resolver, file, value, at)) || []);
  for (const { value, at } of file.imports) {
    // Each part of `shop.cart.total` may be the one that is gone.
    for (let part: Ref | undefined = value; part !== undefined; ) {
      const expression: Expression | undefined = file.expression(part);
      const use = useOf(resolver, file, part, at);
      if (use) uses.push({ ...use, isImport: true });
      part = expression?.kind === "member" ? expression.of : undefined;
    }
  }
  return uses;
}

function useOf(resolver: Resolver, file: SourceFile, ref: Ref, at: number): NameUse | undefined {
  const expression = file.expression(ref);
  if (expression?.kind === "module") return moduleUse(resolver.evaluate(file, ref), expression.specifier, at);
  if (!isNamed(expression) || expression.name === "") return undefined;
  const options = optionsOf(resolver.evaluate(file, ref));
  const { found, ...lookup } = lookUp(resolver, file, writtenIn(file, expression));
  const use = { ...lookup, name: expression.name, at, isCall: typeof expression.want === "number", targets: [] };
  if (options.some(isBroken)) return { ...use, state: "missing", isSurelyMissing: true };

  const certain = targetsOf(resolver, file, expression, options).filter((target) => target.certain);
  // A call that fits no overload is bound to none, and means them all.
  const all = certain.length === 0 && found && optionsOf(found).every(isOwn) ? optionsOf(found) : [];
  const targets = [...certain, ...(all.length > 0 ? targetsOf(resolver, file, expression, all) : [])];
  const modules = options.flatMap((one) => (one.kind === "definition" && !one.scope.symbol ? one.scope.file.path : []));
  const ids = targets.length > 0 ? targets.map(({ symbol }) => symbol.id) : modules;
  if (ids.length > 0 || options.every(isOwn)) return { ...use, state: "declared", targets: ids };
  return options.some(isOwn) ? { ...use, state: "unknown" } : use;
}

function moduleUse(value: Value, name: string, at: number): NameUse {
  const use = { name, at, isModule: true, targets: [] };
  if (value.kind === "definition") return { ...use, state: "declared", targets: [value.scope.file.path] };
  if (value.kind === "namespace") return { ...use, state: "declared" };
  const isMissing = isBroken(value) || value.kind === "foreign";
  return { ...use, state: isMissing ? "missing" : "unknown", isSurelyMissing: isBroken(value) };
}

/** The plain name or selection inside a language's own form of it. */
function writtenIn(file: SourceFile, expression: Named): Named {
  if (expression.kind !== "derived") return expression;
  const inner = expression.args.map((ref) => file.expression(ref)).filter(isNamed);
  const same = inner.find(({ name }) => name === expression.name);
  return same ? writtenIn(file, same) : expression;
}

function lookUp(resolver: Resolver, file: SourceFile, expression: Named): Lookup {
  const { name, want } = expression;
  const query: Query = { name, want: typeof want === "number" ? ANY_COUNT : want, from: file.scope(expression.scope) };
  if (expression.kind === "member") return lookUpMember(resolver, resolver.evaluate(file, expression.of), query);
  if (expression.kind === "derived") return { state: "unknown" };
  const found = findName(resolver, query, expression.at) ?? importedAs(resolver, query);
  const around: Value[] = [];
  for (let scope: Scope | undefined = query.from; scope; scope = scope.parent) {
    for (const { value } of scope.facts.opens ?? []) around.push(concrete(resolver.evaluate(scope.file, value)));
  }
  const outsideBases = around.flatMap((type) => outsideBasesOf(resolver, type));
  // Where a later definition may replace what `import *` brought, that name is back once the definition goes.
  const isOpen = !found && resolver.rules.dynamic && opensLibrary(resolver, moduleValue(file) ?? UNKNOWN_VALUE);
  if (!found) return { state: "missing", outsideBases, isOpen };
  return {
    state: optionsOf(found).every(({ kind }) => kind === "foreign") ? "outside" : "unknown",
    found,
    outsideBases,
  };
}

/** An import may bind a name that it does not spell, which only the language's own rule finds. */
const importedAs = (resolver: Resolver, query: Query) =>
  resolver.rules.bindsImportsLate ? resolver.rules.unbound?.(resolver, query) : undefined;

function lookUpMember(resolver: Resolver, value: Value, query: Query): Lookup {
  const all = optionsOf(concrete(value)).map(concrete);
  const owners = all.filter((owner) => owner.kind === "namespace" || ("scope" in owner && !isFunction(owner.scope)));
  if (owners.length === 0) return { state: all.every(({ kind }) => kind === "foreign") ? "outside" : "unknown" };
  const found = owners
    .flatMap((owner) => findMember(resolver, owner, query) ?? [])
    .filter((one) => one !== UNKNOWN_VALUE);
  const isInModule = owners.every((owner) => !("scope" in owner) || owner.scope.facts.kind !== "type");
  const isPassedOn = isInModule && found.every((one) => one.kind === "foreign");
  return {
    state: found.length === 0 ? "missing" : isPassedOn ? "outside" : "declared",
    found: all.length === 1 ? found[0] : undefined,
    owner: owners.map(idOf).sort().join(" | "),
    outsideBases: owners.flatMap((owner) => outsideBasesOf(resolver, owner)),
    isOpen: owners.length < all.length || owners.some((owner) => opensLibrary(resolver, owner)),
    isOnType: owners.some(({ kind }) => kind === "definition"),
  };
}

const isFunction = ({ facts }: Scope) => facts.kind === "function";

const idOf = (owner: Value): string =>
  "scope" in owner ? (owner.scope.symbol?.id ?? owner.scope.file.path) : owner.kind === "namespace" ? owner.key : "";

function outsideBasesOf(resolver: Resolver, owner: Value): string[] {
  const type = owner.kind === "definition" ? instanceOf(owner) : owner;
  if (type.kind !== "instance") return [];
  return ancestorsOf(resolver, type).flatMap((base) =>
    base.kind === "instance" ? [] : "name" in base ? base.name : "?",
  );
}

function opensLibrary(resolver: Resolver, module: Value, seen = new Set<Scope>()): boolean {
  if (module.kind !== "definition" || module.scope.facts.kind !== "module" || seen.has(module.scope)) return false;
  const { file, facts } = module.scope;
  seen.add(module.scope);
  return (facts.opens ?? []).some(({ value }) => {
    const opened = resolver.evaluate(file, value);
    return opened.kind === "foreign" || opened.kind === "unknown" || opensLibrary(resolver, opened, seen);
  });
}
