/** Keeps what was worked out from a file for as long as the file's stamp stays the same. */
import { LRUCache } from "lru-cache";

export class StampCache<Value> {
  readonly #entries: LRUCache<string, { stamp: string; value: Value }>;

  /** The values used longest ago are dropped once the sizes add up to more than `maxSize`. */
  constructor(maxSize: number, sizeOf: (value: Value) => number = () => 1) {
    this.#entries = new LRUCache({ maxSize, sizeCalculation: ({ value }) => sizeOf(value) });
  }

  /** An empty stamp vouches for nothing, so its value is not kept. */
  get(key: string, stamp: string, compute: () => Value): Value {
    const known = this.#entries.get(key);
    if (known?.stamp === stamp) return known.value;
    const value = compute();
    if (stamp) this.#entries.set(key, { stamp, value });
    return value;
  }

  clear(): void {
    this.#entries.clear();
  }

  ofFile(project: { root: string; stampOf(path: string): string }, path: string, compute: () => Value): Value {
    return this.get(`${project.root}/${path}`, project.stampOf(path), compute);
  }
}
