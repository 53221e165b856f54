/** The hash of something that a linker asked. A collision only relinks a file that did not need it. */
export type Question = number;

/** What one computation asked, itself or through the memoised results that it used. */
export class Trace {
  #items: (Question | Trace)[] | undefined;
  #visit: object | undefined;

  get isEmpty(): boolean {
    return this.#items === undefined;
  }

  add(item: Question | Trace): void {
    if (!this.#items) this.#items = [item];
    else if (this.#items[this.#items.length - 1] !== item) this.#items.push(item);
  }

  /** Ascending. Traces may refer to each other in a circle. */
  questions(): Int32Array {
    const found = new Set<Question>();
    const pending: Trace[] = [this];
    for (let trace = pending.pop(); trace; trace = pending.pop()) {
      for (const item of trace.#items ?? []) {
        if (typeof item === "number") found.add(item);
        else if (item.#visit !== found) {
          item.#visit = found;
          pending.push(item);
        }
      }
    }
    const questions = Int32Array.from(found).sort();
    found.clear();
    return questions;
  }
}
