import { ANY_COUNT, type Expression, FOREIGN, NOTHING, type Ref, type Want } from "../facts.ts";
import { callResult, indexInto, lambdaParameter, readResult } from "./calls.ts";
import { elementOf, partOf } from "./containers.ts";
import { findMember } from "./members.ts";
import { findName } from "./names.ts";
import type { Program } from "./program.ts";
import type { Query, Rules } from "./rules.ts";
import { memberOf } from "./selection.ts";
import type { Scope, SourceFile } from "./source-file.ts";
import { classOf, concrete, doubtful, foreignValue, instanceOf, UNKNOWN_VALUE, union, type Value } from "./values.ts";

const FOREIGN_VALUE = foreignValue();
const NO_VALUE: Value = { kind: "nothing" };

/** Works out what expressions stand for, while one file is linked. */
export class Resolver {
  readonly program: Program;
  /** Those of the file whose expression is being worked out. */
  rules: Rules;
  /** What `findName` found from a type or a namespace outwards, by name and use. */
  readonly outerNames = new Map<Scope, Map<string, Map<Want, Value | undefined>>>();

  constructor(program: Program, rules: Rules) {
    this.program = program;
    this.rules = rules;
    program.memos.startFile();
  }

  /** Computes once for each owner and key. A computation that needs its own result gets `fallback`. */
  once<Result>(owner: object, key: string | number, fallback: Result, compute: () => Result): Result {
    return this.program.memos.once(owner, key, fallback, compute);
  }

  /** Like `once`, but kept for other files. `compute` runs by the rules of `file`, and may depend on nothing but its owner and key. */
  shared<Result>(
    file: SourceFile,
    owner: object,
    key: string | number,
    fallback: Result,
    compute: () => Result,
  ): Result {
    return this.program.memos.shared(owner, key, fallback, () => this.#inFile(file, compute));
  }

  evaluate(file: SourceFile, ref: Ref | undefined): Value {
    if (ref === undefined || ref < 0)
      return ref === FOREIGN ? FOREIGN_VALUE : ref === NOTHING ? NO_VALUE : UNKNOWN_VALUE;
    const compute = () => this.#inFile(file, () => this.#compute(file, file.expression(ref) as Expression));
    const { memos } = this.program;
    return file.trace ? memos.shared(file, ref, UNKNOWN_VALUE, compute) : memos.once(file, ref, UNKNOWN_VALUE, compute);
  }

  #inFile<Result>(file: SourceFile, compute: () => Result): Result {
    const outer = this.rules;
    this.rules = this.program.rulesOf(file);
    const result = compute();
    this.rules = outer;
    return result;
  }

  evaluateAll(file: SourceFile, refs: readonly Ref[] = []): Value[] {
    return refs.map((ref) => this.evaluate(file, ref));
  }

  /** What an import gives to `query`: one import may bring in a type and a function of the same name. */
  follow(file: SourceFile, ref: Ref, query: Query): Value | undefined {
    const expression = file.expression(ref);
    if (expression?.kind !== "member") return query.extending ? undefined : this.evaluate(file, ref);
    const { of, name, scope } = expression;
    const key = `${ref} ${query.want}`;
    const find = () => {
      const [owner, inner] = [this.evaluate(file, of), { ...query, name, from: file.scope(scope) }];
      const isOutside = owner.kind === "foreign" || owner.kind === "unknown";
      if (isOutside && !query.extending) return owner.kind === "foreign" ? foreignValue(name) : UNKNOWN_VALUE;
      const found = findMember(this, owner, inner);
      return found || query.extending ? found : this.rules.missingMember?.(this, owner, inner);
    };
    if (query.extending) return this.once(query.extending, `${file.path} ${key}`, undefined, find);
    return this.shared(file, file, key, undefined, find);
  }

  #compute(file: SourceFile, expression: Expression): Value {
    const value = (ref: Ref) => this.evaluate(file, ref);
    const values = (refs?: Ref[]) => this.evaluateAll(file, refs);
    switch (expression.kind) {
      case "name": {
        const { name, want, scope, at } = expression;
        return this.#name({ name, want, from: file.scope(scope) }, at);
      }
      case "member": {
        const { of, name, want, scope } = expression;
        return memberOf(this, value(of), { name, want, from: file.scope(scope) });
      }
      case "call":
        return callResult(this, value(expression.callee), {
          args: () => values(expression.args),
          typeArguments: values(expression.typeArguments),
          from: file.scope(0),
        });
      case "read":
        return readResult(this, value(expression.of), file.scope(0));
      case "instance":
        return instanceOf(value(expression.type), values(expression.args));
      case "class":
        return classOf(value(expression.of));
      case "super": {
        const self = concrete(value(expression.of));
        return self.kind === "instance" ? { ...self, isSuper: true } : UNKNOWN_VALUE;
      }
      case "builtin":
        return foreignValue(expression.name, values(expression.args));
      case "generic":
        return { kind: "generic", name: expression.name, bound: value(expression.bound) };
      case "definition":
        return { kind: "definition", scope: file.scope(expression.scope) };
      case "namespace":
        return { kind: "namespace", key: expression.key };
      case "module":
        return this.rules.module?.(expression.specifier, file) ?? foreignValue();
      case "element":
        return elementOf(this, value(expression.of));
      case "index":
        return indexInto(this, value(expression.of), file.scope(0));
      case "part":
        return partOf(value(expression.of), expression.position);
      case "either":
        return union(values(expression.options));
      case "parameter":
        return lambdaParameter(this, value(expression.callee), expression.argument, expression.position);
      case "derived": {
        const { rule, args, name, want, scope } = expression;
        return this.rules.derivations?.[rule]?.(this, args, { name, want, from: file.scope(scope) }) ?? UNKNOWN_VALUE;
      }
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
