import { ANY_COUNT, type Expression, FOREIGN, NOTHING, type Ref, type Want } from "../facts.ts";
import { callResult, lambdaParameter, readResult } from "./calls.ts";
import { elementOf, indexInto, partOf } from "./containers.ts";
import { findMember, memberOf } from "./members.ts";
import { findName } from "./names.ts";
import { cached, type Program, type SourceFile } from "./program.ts";
import type { Query, Rules } from "./rules.ts";
import { classOf, concrete, doubtful, foreignValue, instanceOf, UNKNOWN_VALUE, union, type Value } from "./values.ts";

/** Longer chains of inference end in an unknown value, not in a stack overflow. */
const MAX_DEPTH = 120;

/** Works out what expressions stand for. */
export class Resolver {
  readonly program: Program;
  readonly rules: Rules;
  readonly #memos = new Map<object, Map<string | number, unknown>>();
  #depth = 0;

  constructor(program: Program, rules: Rules) {
    this.program = program;
    this.rules = rules;
  }

  /** Computes once for each owner and key. A computation that needs its own result gets `fallback`. */
  once<Result>(owner: object, key: string | number, fallback: Result, compute: () => Result): Result {
    const memo = cached(this.#memos, owner, () => new Map());
    if (memo.has(key)) return memo.get(key) as Result;
    if (this.#depth >= MAX_DEPTH) return fallback;
    memo.set(key, fallback);
    this.#depth++;
    const result = compute();
    this.#depth--;
    memo.set(key, result);
    return result;
  }

  evaluate(file: SourceFile, ref: Ref | undefined): Value {
    if (ref === FOREIGN) return foreignValue();
    if (ref === NOTHING) return { kind: "nothing" };
    const expression = ref === undefined ? undefined : file.expression(ref);
    if (!expression) return UNKNOWN_VALUE;
    return this.once(file, ref as Ref, UNKNOWN_VALUE, () => this.#compute(file, expression));
  }

  evaluateAll(file: SourceFile, refs: readonly Ref[] = []): Value[] {
    return refs.map((ref) => this.evaluate(file, ref));
  }

  /** What an import gives to `query`: one import may bring in a type and a function of the same name. */
  follow(file: SourceFile, ref: Ref, query: Query): Value | undefined {
    const expression = file.expression(ref);
    if (expression?.[0] !== "member") return query.extending ? undefined : this.evaluate(file, ref);
    const [, of, name, , scope] = expression;
    const key = `${ref} ${query.want}`;
    return this.once(query.extending ?? file, query.extending ? `${file.path} ${key}` : key, undefined, () => {
      const [owner, inner] = [this.evaluate(file, of), { ...query, name, from: file.scope(scope) }];
      const isOutside = owner.kind === "foreign" || owner.kind === "unknown";
      if (isOutside && !query.extending) return owner.kind === "foreign" ? foreignValue(name) : UNKNOWN_VALUE;
      const found = findMember(this, owner, inner);
      return found || query.extending ? found : this.rules.missingMember?.(this, owner, inner);
    });
  }

  #compute(file: SourceFile, expression: Expression): Value {
    const value = (ref: Ref) => this.evaluate(file, ref);
    const values = (refs?: Ref[]) => this.evaluateAll(file, refs);
    switch (expression[0]) {
      case "name":
        return this.#name({ name: expression[1], want: expression[2], from: file.scope(expression[3]) }, expression[4]);
      case "member": {
        const [, of, name, want, scope] = expression;
        return memberOf(this, value(of), { name, want, from: file.scope(scope) });
      }
      case "call":
        return callResult(this, value(expression[1]), {
          args: () => values(expression[2]),
          typeArguments: values(expression[3]),
          from: file.scope(0),
        });
      case "read":
        return readResult(this, value(expression[1]), file.scope(0));
      case "instance":
        return instanceOf(value(expression[1]), values(expression[2]));
      case "class":
        return classOf(value(expression[1]));
      case "super": {
        const self = concrete(value(expression[1]));
        return self.kind === "instance" ? { ...self, isSuper: true } : UNKNOWN_VALUE;
      }
      case "builtin":
        return foreignValue(expression[1], values(expression[2]));
      case "generic":
        return { kind: "generic", name: expression[1], bound: value(expression[2]) };
      case "definition":
        return { kind: "definition", scope: file.scope(expression[1]) };
      case "namespace":
        return { kind: "namespace", key: expression[1] };
      case "module":
        return this.rules.module?.(expression[1], file) ?? foreignValue();
      case "element":
        return elementOf(this, value(expression[1]));
      case "index":
        return indexInto(this, value(expression[1]), file.scope(0));
      case "part":
        return partOf(value(expression[1]), expression[2]);
      case "either":
        return union(values(expression[1]));
      case "parameter":
        return lambdaParameter(this, value(expression[1]), expression[2], expression[3]);
    }
  }

  #name(query: Query, at: number): Value {
    const found =
      findName(this, query, at) ?? this.withAnyCount(query.want, (want) => findName(this, { ...query, want }, at));
    return found ?? this.rules.unbound?.(this, query) ?? foreignValue(query.name);
  }

  /** A second try for a call that no overload fits. What it finds is only possible. */
  withAnyCount(want: Want, find: (want: Want) => Value | undefined): Value | undefined {
    if (!this.rules.overloadsAcrossScopes || typeof want !== "number" || want === ANY_COUNT) return undefined;
    const found = find(ANY_COUNT);
    return found && doubtful(found);
  }
}
