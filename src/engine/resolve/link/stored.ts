/** `server.handler(request)`: a call through a field or a variable may reach any function that is stored in it. */
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import { type Ref, STORED } from "../facts.ts";
import { ancestorsOf } from "./hierarchy.ts";
import type { Resolver } from "./resolver.ts";
import type { Entry, SourceFile } from "./source-file.ts";
import { concrete, identityOf, optionsOf, type Value } from "./values.ts";

/** The functions that the project stores in what `ref` names. None of them is certain to be there. */
export function storedIn(resolver: Resolver, file: SourceFile, ref: Ref): Value[] {
  const mention = file.expression(ref);
  if (mention?.kind !== "name" && mention?.kind !== "member") return [];
  const options = optionsOf(resolver.evaluate(file, ref));
  const holders = options.map(({ via }) => via).filter((via) => via?.kind === "field" || via?.kind === "variable");
  // Where members need no declaration, one may have no symbol.
  const isUndeclared =
    mention.kind === "member" &&
    options.some(({ kind, via }) => !via && (kind !== "foreign" || resolver.rules.dynamic));
  if (holders.length === 0 && !isUndeclared) return [];

  const fillsIt = ({ scope, binding }: Entry) => {
    const { via } = resolver.evaluate(scope.file, binding.receiver);
    if (via && holders.length > 0) return holders.some((holder) => holder && isSameHolder(resolver, holder, via));
    const place = scope.file.expression(binding.receiver as Ref);
    if (place?.kind !== "member" || mention.kind !== "member") return !via && holders.length > 0;
    return mayBeOne(
      resolver,
      concrete(resolver.evaluate(file, mention.of)),
      concrete(resolver.evaluate(scope.file, place.of)),
    );
  };
  return functionsOf(resolver, resolver.program.members(STORED, mention.name).filter(fillsIt));
}

export const functionsOf = (resolver: Resolver, stores: Entry[]): Value[] =>
  stores
    .flatMap(({ scope, binding }) => optionsOf(resolver.evaluate(scope.file, binding.value)))
    .filter((value) => value.kind === "definition" && isCallable(value.via))
    .map((value) => ({ ...value, isAside: true }));

const isSameHolder = ({ rules }: Resolver, called: CodeSymbol, filled: CodeSymbol) =>
  called === filled ||
  (rules.redeclaresVariables === true && called.kind === "variable" && filled.kind === "variable" && filled.exported);

/** Whether two receivers can be the same object. */
function mayBeOne(resolver: Resolver, a: Value, b: Value): boolean {
  const isUnsure = ({ kind }: Value) => kind === "unknown" || kind === "union";
  const isKindOf = (value: Value, type: Value) =>
    (value.kind === "instance" ? ancestorsOf(resolver, value) : [value]).some(
      (each) => identityOf(each) === identityOf(type),
    );
  return isUnsure(a) || isUnsure(b) || isKindOf(a, b) || isKindOf(b, a);
}
