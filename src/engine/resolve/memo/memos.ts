/**
 * What a resolver remembers. A result that met a cycle depends on where the cycle was entered, so it lasts for one file.
 * Any other result about another file is the same whoever asks, and is kept for the next files with its questions.
 */
import { Memo, type Recorder } from "./memo.ts";

/** Longer chains of inference end in an unknown value, not in a stack overflow. */
const MAX_DEPTH = 120;
/** Bounds the memory that a linker keeps between files. */
const MAX_SETTLED = 40_000;

type Key = string | number;

interface Known {
  value: unknown;
  /** Still being computed, or computed from something that was. */
  isUnsettled: boolean;
}

class Settled extends Memo<unknown> {
  /** How deep its computation went. With less room left it is not used, as it could not have been computed. */
  height = 0;
}

class Store<Item> {
  readonly #byOwner = new Map<object, Map<Key, Item>>();

  of(owner: object): Map<Key, Item> {
    let items = this.#byOwner.get(owner);
    if (!items) {
      items = new Map();
      this.#byOwner.set(owner, items);
    }
    return items;
  }
}

export class Memos {
  /** Rises whenever something unsettled is used. */
  unsettledUses = 0;
  readonly #recorder: Recorder;
  #own = new Store<Known>();
  #unsettled = new Store<unknown>();
  #settled = new Store<Settled>();
  #settledCount = 0;
  #depth = 0;
  #deepest = 0;
  /** Inside `shared`, where a result from `once` would bring no questions with it. */
  #sharing = 0;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  startFile(): void {
    [this.#own, this.#unsettled] = [new Store(), new Store()];
    [this.#depth, this.#sharing] = [0, 0];
    if (this.#settledCount > MAX_SETTLED) [this.#settled, this.#settledCount] = [new Store(), 0];
  }

  /** Computes once for each owner and key while one file is linked. A computation that needs its own result gets `fallback`. */
  once<Result>(owner: object, key: Key, fallback: Result, compute: () => Result): Result {
    // `compute` may hold on to things that last for this file alone.
    if (this.#sharing > 0) this.unsettledUses++;
    const memo = this.#own.of(owner);
    let known = memo.get(key);
    if (!known && this.#depth < MAX_DEPTH) {
      const before = this.unsettledUses;
      known = { value: fallback, isUnsettled: true };
      memo.set(key, known);
      this.#depth++;
      known.value = compute();
      this.#depth--;
      known.isUnsettled = this.unsettledUses !== before;
    }
    if (!known || known.isUnsettled) this.unsettledUses++;
    return known ? (known.value as Result) : fallback;
  }

  /** Like `once`, for a computation that depends on its owner and key alone. */
  shared<Result>(owner: object, key: Key, fallback: Result, compute: () => Result): Result {
    const settled = this.#settled.of(owner).get(key);
    if (settled && this.#depth + settled.height <= MAX_DEPTH) {
      this.#deepest = Math.max(this.#deepest, this.#depth + settled.height);
      return settled.read(this.#recorder) as Result;
    }
    const unsettled = this.#unsettled.of(owner);
    if (unsettled.has(key) || this.#depth >= MAX_DEPTH) {
      this.unsettledUses++;
      return unsettled.has(key) ? (unsettled.get(key) as Result) : fallback;
    }
    unsettled.set(key, fallback);
    const before = this.unsettledUses;
    const result = this.#traced(compute);
    if (this.unsettledUses !== before) unsettled.set(key, result.value);
    else {
      unsettled.delete(key);
      this.#settled.of(owner).set(key, result);
      this.#settledCount++;
    }
    return result.read(this.#recorder) as Result;
  }

  #traced(compute: () => unknown): Settled {
    const deepest = this.#deepest;
    const memo = new Settled(undefined);
    this.#deepest = ++this.#depth;
    this.#sharing++;
    memo.fill(this.#recorder, compute, undefined);
    this.#sharing--;
    memo.height = this.#deepest - --this.#depth;
    this.#deepest = Math.max(deepest, this.#deepest);
    return memo;
  }
}
