/** `map(list, (item) => item.name)`: which overload is called, what its type arguments are, and what it passes to a callback. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { NOTHING, UNKNOWN } from "../terms.ts";
import { typeOf } from "./evaluate.ts";
import { inferFrom, mentions } from "./inference.ts";
import { externalFrom } from "./instances.ts";
import type { Node, NodeOf } from "./node.ts";
import { fits } from "./relation.ts";
import { alternatives, apparent, isKnown, resolve } from "./resolve.ts";
import { accepts, fixedCount, parameterAt, parameterNode, type Signature, signaturesOf } from "./signatures.ts";
import { type Bindings, bind, EXTERNAL_TYPE, later, substitute, type Type, UNKNOWN_TYPE, unionOf } from "./types.ts";

type CallNode = NodeOf<"call" | "new">;

/** A call with its overload chosen. Type arguments are inferred one at a time, when something needs them. */
export class Call {
  readonly #node: CallNode;
  readonly #values: Node[];
  readonly signature: Signature;
  readonly #inferred = new Map<number, Lazy<Type>>();

  constructor(node: CallNode, signature: Signature) {
    this.#node = node;
    this.#values = node.all(node.term.values);
    this.signature = signature;
  }

  /** The type arguments as they are known before the callback at position `before` is typed. */
  bindings(before: number): Bindings | undefined {
    const { typeParameters, bindings } = this.signature;
    if (typeParameters.length === 0) return bindings;
    const given = this.#node.term.typeArguments;
    return bind(
      typeParameters,
      (index) => {
        const ref = given[index];
        return ref === undefined ? later(() => this.#typeArgument(index, before)) : typeOf(this.#node.at(ref));
      },
      bindings,
    );
  }

  #typeArgument(index: number, before: number): Type {
    const key = before * this.signature.typeParameters.length + index;
    let inferred = this.#inferred.get(key);
    if (!inferred) {
      inferred = new Lazy(UNKNOWN_TYPE, () => this.#infer(index, before), this.#node);
      this.#inferred.set(key, inferred);
    }
    return inferred.get();
  }

  #infer(index: number, before: number): Type {
    const parameter = this.signature.typeParameters[index] as NodeOf<"typeParameter">;
    const { constraint, fallback } = parameter.term;
    const isGiven = this.#node.term.typeArguments.length > 0;
    const inferred = isGiven
      ? undefined
      : (this.#fromArguments(parameter, before) ?? this.#fromContext(parameter, before));
    return inferred ?? substitute(typeOf(parameter.at(fallback || constraint)), this.bindings(before));
  }

  #fromArguments(parameter: Node, before: number): Type | undefined {
    const { signature } = this;
    const values = this.#values;
    const positions = [...values.keys()];
    const plain = positions.filter((position) => !values[position]?.is("contextual"));
    const callbacks = positions.filter((position) => position < before && values[position]?.is("contextual"));
    let vague: Type | undefined;
    for (const position of [...plain, ...callbacks]) {
      const declared = parameterNode(signature, position);
      // An inherited constructor names the parameter only through the bindings of its base.
      if (
        !declared ||
        !(mentions(declared, parameter) || declared.unit !== parameter.unit || this.#node.term.kind === "new")
      )
        continue;
      if (declared === parameter && position >= fixedCount(signature)) return this.#rest(before);
      const found = inferFrom(
        parameterAt(signature, position) ?? UNKNOWN_TYPE,
        typeOf(values[position] as Node),
        parameter,
      );
      if (found && isKnown(found)) return found;
      vague ??= found;
    }
    return this.#fromReceiver(parameter) ?? vague;
  }

  /** The tuple for `...rest: T`. */
  #rest(before: number): Type {
    const parts = this.#values.map((value, position) =>
      value.is("contextual") && position >= before ? UNKNOWN_TYPE : later(() => typeOf(value)),
    );
    return { kind: "tuple", node: this.#node, parts: parts.slice(fixedCount(this.signature)) };
  }

  /** From `this: T` and the `x` of `x.method()`. */
  #fromReceiver(parameter: Node): Type | undefined {
    const { node } = this.signature;
    const callee = this.#node.at(this.#node.term.callee);
    if (!node?.term.receiver || !callee.is("member")) return undefined;
    return inferFrom(typeOf(node.at(node.term.receiver)), typeOf(callee.at(callee.term.receiver)), parameter);
  }

  /** From what is expected of the result, which types the callback in `source.pipe(map((x) => x.y))`. */
  #fromContext(parameter: Node, before: number): Type | undefined {
    const expected = this.#node.term.expected;
    if (expected === UNKNOWN || before >= this.#values.length) return undefined;
    return inferFrom(this.signature.result(this.signature.bindings), typeOf(this.#node.at(expected)), parameter);
  }
}

function callAt(node: CallNode): Call | undefined {
  node.call ??= new Lazy(
    undefined,
    () => {
      const signature = chooseOverload(node);
      return signature && new Call(node, signature);
    },
    node,
  );
  return node.call.get();
}

function chooseOverload(node: CallNode): Signature | undefined {
  const all = signaturesOf(typeOf(node.at(node.term.callee)), node.term.kind);
  if (all.length <= 1) return all[0];
  const values = node.all(node.term.values);
  const isSpread = values.some((value) => value.is("spread"));
  const candidates = all.filter((each) => (isSpread ? each.node?.term.rest !== null : accepts(each, values.length)));
  if (candidates.length <= 1) return candidates[0] ?? all.at(-1);
  return candidates.find((each) => values.every((value, position) => mayTake(each, position, value))) ?? candidates[0];
}

function mayTake(signature: Signature, position: number, value: Node): boolean {
  const parameters = signature.typeParameters as NodeOf<"typeParameter">[];
  const loose = bind(parameters, () => UNKNOWN_TYPE, signature.bindings);
  const constraints = bind(
    parameters,
    (index) => later(() => substitute(constraintOf(parameters[index]), loose)),
    signature.bindings,
  );
  const expected = parameterAt(signature, position, constraints) ?? UNKNOWN_TYPE;
  // What a call with a callback in it returns may depend on the overload that is being chosen.
  const inner = value.is("contextual") ? value.at(value.term.operand) : value;
  if (inner !== value && !inner.is("function") && !inner.is("shape")) return true;
  return fits(typeOf(inner), expected, inner === value) !== "no";
}

const constraintOf = (parameter: NodeOf<"typeParameter"> | undefined): Type =>
  parameter ? typeOf(parameter.at(parameter.term.constraint)) : UNKNOWN_TYPE;

export function resultOf(node: CallNode): Type {
  const call = callAt(node);
  if (call) return call.signature.result(call.bindings(node.term.values.length));
  if (apparent(typeOf(node.at(node.term.callee))) !== EXTERNAL_TYPE) return UNKNOWN_TYPE;
  // An external function may hand back what it was given; an external constructor makes something of its own.
  const inputs = node.all([...node.term.values, ...node.term.typeArguments]);
  // `useRef(null)` makes a place for a value that comes later.
  if (node.kind === "call" && node.term.values.includes(NOTHING)) return UNKNOWN_TYPE;
  const result = externalFrom(inputs.map((each) => (each.is("contextual") ? UNKNOWN_TYPE : resolve(typeOf(each)))));
  return result === EXTERNAL_TYPE || node.term.kind === "new" ? result : UNKNOWN_TYPE;
}

export function expectedArgument(node: CallNode, position: number): Type {
  const call = callAt(node);
  if (call) return parameterAt(call.signature, position, call.bindings(position)) ?? UNKNOWN_TYPE;
  return UNKNOWN_TYPE;
}

/** What a function of type `callback` receives at `position`, which may be `this`. */
export function parameterType(callback: Type, position: string): Type {
  if (callback === EXTERNAL_TYPE) return callback;
  const types = alternatives(callback, apparent).flatMap((type) => {
    const signature = signaturesOf(type, "call").at(-1);
    if (!signature?.node) return [];
    if (position !== "this") return parameterAt(signature, Number(position)) ?? [];
    return substitute(typeOf(signature.node.at(signature.node.term.receiver)), signature.bindings);
  });
  return types.length === 0 ? UNKNOWN_TYPE : unionOf(types);
}

export function returnTypeOf(callback: Type): Type {
  const signature = signaturesOf(callback, "call").at(-1);
  return signature ? signature.result(signature.bindings) : UNKNOWN_TYPE;
}
