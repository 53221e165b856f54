import { createHash } from "node:crypto";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { SurfacePart } from "../../language.ts";
import type { Binding, Expression, Facts, Ref, ScopeFacts } from "../facts.ts";

/**
 * One part for the whole file: all that another file's resolution can reach, without positions. An edit that stays
 * inside function bodies keeps the hash, unless it changes an inferred result. Any other edit links the language again.
 */
export function surfaceOf(facts: Facts, symbols: readonly CodeSymbol[]): SurfacePart[] {
  const hash = createHash("sha1");
  const write = (...items: unknown[]) => hash.update(JSON.stringify(items));

  // Expressions and scopes are numbered in the order in which they are reached, which no unreached one disturbs.
  const [expressions, scopes] = [new Map<Ref, number>(), new Map<number, number>()];
  const numberIn = (numbers: Map<number, number>) => (id: number | undefined) =>
    id === undefined || id < 0 ? id : (numbers.get(id) ?? numbers.set(id, numbers.size).size - 1);
  const [ref, scopeRef] = [numberIn(expressions), numberIn(scopes)];
  const scopeAt = (id: number) => facts.scopes[id] as ScopeFacts;
  const isLocal = ({ kind }: ScopeFacts) => kind === "function" || kind === "block";
  const idOf = (symbol: number | undefined) => symbols[symbol ?? -1]?.id;

  function describeBinding({ value, symbol, from, until, ...rest }: Binding, at = Infinity) {
    return [rest, ref(value), idOf(symbol), from === undefined || from <= at, until === undefined || at <= until];
  }

  const namesakes = new Map<number, Map<string, Binding[]>>();
  function candidates(name: string, innermost: number, at: number): unknown[] {
    const found = [];
    for (let id: number | undefined = innermost; id !== undefined; id = scopeAt(id).parent) {
      const scope = scopeAt(id);
      const byName = namesakes.get(id) ?? Map.groupBy(scope.bindings, (binding) => binding.name);
      namesakes.set(id, byName);
      const bindings = byName.get(name) ?? [];
      // Past a handful, the position stands for the comparison, which keeps this linear.
      if (bindings.length > 16) found.push(at, exact(bindings));
      else found.push(bindings.map((binding) => describeBinding(binding, at)));
      found.push(scope.opens?.map(([, from]) => from <= at));
    }
    return found;
  }

  const written = new Set<Binding[]>();
  function exact(bindings: Binding[]): unknown {
    if (written.has(bindings)) return undefined;
    written.add(bindings);
    return bindings.map((binding) => [describeBinding(binding), binding.from, binding.until]);
  }

  function describe(expression: Expression): unknown[] {
    switch (expression[0]) {
      case "name": {
        const [, name, want, scope, at] = expression;
        return [name, want, scopeRef(scope), candidates(name, scope, at)];
      }
      case "member":
        return [ref(expression[1]), expression[2], expression[3], scopeRef(expression[4])];
      case "definition":
        return [scopeRef(expression[1])];
      case "part":
      case "parameter":
        return [ref(expression[1]), expression.slice(2)];
      default:
        return expression.slice(1).map((item) => (typeof item === "string" ? item : [item ?? []].flat().map(ref)));
    }
  }

  function describeScope(scope: ScopeFacts): unknown[] {
    const { kind, key, typeParameters, parent, symbol, target, returns, opens = [] } = scope;
    const lists = [scope.bases, scope.delegates, scope.companions, scope.parameters, opens.map(([value]) => value)];
    const bindings = scope.bindings.filter(({ role }) => !isLocal(scope) || (role !== "value" && role !== "data"));
    return [
      [kind, key, typeParameters, scopeRef(parent), idOf(symbol), ref(target), ref(returns)],
      lists.map((list) => list?.map(ref)),
      bindings.map((binding) => describeBinding(binding)),
    ];
  }

  write(symbols.map(({ id, kind, exported }) => [id, kind, exported]));
  write(facts.imports.map(([expression]) => ref(expression)));
  for (const [id, scope] of facts.scopes.entries()) if (!isLocal(scope)) scopeRef(id);

  // A map's iterator also yields what is added later, but is spent once it has ended, so each is asked only when behind.
  const [nextScope, nextExpression] = [scopes.keys(), expressions.keys()];
  for (let [scopesDone, expressionsDone] = [0, 0]; scopesDone < scopes.size || expressionsDone < expressions.size; ) {
    for (; scopesDone < scopes.size; scopesDone++) write(describeScope(scopeAt(nextScope.next().value as number)));
    for (; expressionsDone < expressions.size; expressionsDone++) {
      const expression = facts.expressions[nextExpression.next().value as Ref] as Expression;
      write(expression[0], describe(expression));
    }
  }
  return [{ defines: ["*"], mentions: [], hash: hash.digest("base64") }];
}
