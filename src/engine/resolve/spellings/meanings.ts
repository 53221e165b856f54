/**
 *     total = cart.total
 *
 * What one name or member stands for. Edges say which symbols a use reaches; this also tells a local or a library's
 * name from one that is not understood, which a rename has to report.
 */
import type { Meaning, Mention } from "../../languages/api/naming.ts";
import { type Expression, OVERLOAD, type Ref } from "../facts.ts";
import { ancestorsOf, ownMembers } from "../link/hierarchy.ts";
import type { Resolver } from "../link/resolver.ts";
import type { Scope, SourceFile } from "../link/source-file.ts";
import { concrete, instanceOf, optionsOf, type Value } from "../link/values.ts";
import { lineageOf, scopeKeyOf, wordOf } from "./declarations.ts";

type Named = Extract<Expression, { name: string; scope: number }>;
export type Reading = Pick<Mention, "meanings" | "areTwins" | "isBare" | "isCall">;

export interface Sought {
  resolver: Resolver;
  file: SourceFile;
  name: string;
  keyMarks?: RegExp;
  standIns?: RegExp;
  /** The scopes that declare a local of this name. */
  localScopes: ReadonlySet<Scope>;
}

/** The expression, if it spells the name. A member may be stored with a qualifier, as `Variant.field`. */
export function spelling({ file, name, keyMarks }: Sought, ref: Ref): Named | undefined {
  const expression = file.expression(ref);
  if (!expression || !("name" in expression && "scope" in expression)) return undefined;
  const key = keyMarks ? expression.name.replace(keyMarks, "") : expression.name;
  return wordOf(key) === name || key.endsWith(`.${name}`) ? expression : undefined;
}

export function readingOf(sought: Sought, ref: Ref): Reading | undefined {
  const { resolver, file } = sought;
  const outer = spelling(sought, ref);
  if (!outer) return undefined;
  const isOverloaded = outer.kind === "derived" && outer.rule === OVERLOAD;
  const expression = (isOverloaded && spelling(sought, outer.args[0] as Ref)) || outer;
  const all = optionsOf(resolver.evaluate(file, ref)).filter(({ isAside }) => !isAside);
  // As for edges: without declared types, the classes that are known to reach a receiver settle it.
  const isOpen = (option: Value) =>
    resolver.rules.dynamic && option.kind === "unknown" && option.reaches && !option.via;
  const options = all.some(({ via }) => via) ? all.filter((option) => !isOpen(option)) : all;
  return {
    meanings: options.flatMap((option) => meaningsOf(sought, expression, option)),
    // Where a name is bound as the program runs, `if` may choose between two declarations of it.
    areTwins:
      options.length > 1 &&
      ((resolver.rules.dynamic && expression.kind === "name") || resolver.rules.areTwins?.(resolver, options)),
    isBare: expression.kind === "name",
    isCall: typeof expression.want === "number",
  };
}

function meaningsOf(sought: Sought, expression: Named, value: Value): Meaning[] {
  const { resolver, file, name } = sought;
  if (value.via) return [wordOf(value.via.name) === name ? { kind: "symbol", id: value.via.id } : { kind: "outside" }];
  const scopes = expression.kind === "name" ? scopesAround(file.scope(expression.scope)) : [];
  const local = scopes.find((scope) => sought.localScopes.has(scope));
  if (local) return [{ kind: "slot", scopeKey: scopeKeyOf(local) }];
  // An embedded field has no symbol, and takes the name of its type.
  const isEmbedded = value.kind === "instance" && resolver.rules.shallowestMemberWins;
  const own = value.kind === "definition" || isEmbedded ? value.scope.symbol : undefined;
  if (own?.name === name) return [{ kind: "symbol", id: own.id }];

  const owners = expression.kind === "member" ? optionsOf(concrete(resolver.evaluate(file, expression.of))) : [];
  const slots = owners.flatMap((owner) => attributeOf(resolver, owner, expression.name) ?? []);
  if (slots.length > 0) return slots;
  const isModule = value.kind === "namespace" || (value.kind === "definition" && value.scope.facts.kind === "module");
  if (isModule) return [{ kind: "outside" }];
  if (value.kind !== "foreign") return [{ kind: "unknown" }];
  // A name that nothing binds is taken for the language's own, which is a guess.
  const isUnbound = scopes.length > 0 && scopes.every((scope) => scope.named(name).length === 0);
  const isInherited = owners.some((owner) => owner.kind === "instance" && owner.isSuper);
  // A decorator may turn a function into any object, and a subclass may add what a library's base lacks.
  const mayBeOwn = resolver.rules.dynamic && !isInherited && owners.some((owner) => "scope" in owner);
  const standsIn = (owner?: Value): boolean =>
    owner?.kind === "foreign" && (sought.standIns?.test(owner.name) || standsIn(owner.receiver));
  return [isUnbound || mayBeOwn || owners.some(standsIn) ? { kind: "unknown" } : { kind: "outside", isInherited }];
}

function scopesAround(innermost: Scope): Scope[] {
  const scopes = [];
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) scopes.push(scope);
  return scopes;
}

/** A member that is bound without a symbol, as by `self.total = 0`. */
function attributeOf(resolver: Resolver, owner: Value, name: string): Meaning | undefined {
  const self = owner.kind === "definition" ? instanceOf(owner) : owner;
  if (self.kind !== "instance") return undefined;
  const holder = ancestorsOf(resolver, self).find(
    (type) => type.kind === "instance" && ownMembers(resolver, type.scope, name).length > 0,
  );
  if (holder?.kind !== "instance") return undefined;
  const isSlot = ownMembers(resolver, holder.scope, name).some(({ binding }) => binding.symbol === undefined);
  return isSlot ? { kind: "slot", scopeKey: scopeKeyOf(holder.scope), lineage: lineageOf(resolver, self) } : undefined;
}
