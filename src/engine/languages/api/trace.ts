/** The hash of something that a linker asked. A collision only relinks a file that did not need it. */
export type Question = number;

const RECENT_MASK = 2 ** 13 - 1;
/** Drops most repeats, at less cost than a set. */
const recent = new Int32Array(RECENT_MASK + 1);
let visits = 0;

/** What one computation asked, itself or through the memoised results that it used. */
export class Trace {
  #items: (Question | Trace)[] | undefined;
  #visit = 0;

  get isEmpty(): boolean {
    return this.#items === undefined;
  }

  add(item: Question | Trace): void {
    if (!this.#items) this.#items = [item];
    else if (this.#items[this.#items.length - 1] !== item) this.#items.push(item);
  }

  /** Ascending. Traces may refer to each other in a circle. */
  questions(): Int32Array {
    const found: Question[] = [];
    const visit = ++visits;
    const pending: Trace[] = [this];
    for (let trace = pending.pop(); trace; trace = pending.pop()) {
      for (const item of trace.#items ?? []) {
        if (typeof item !== "number") {
          if (item.#visit !== visit) pending.push(item);
          item.#visit = visit;
        } else if (item === 0 || recent[item & RECENT_MASK] !== item) {
          recent[item & RECENT_MASK] = item;
          found.push(item);
        }
      }
    }
    recent.fill(0);
    const sorted = new Int32Array(found).sort();
    let count = 0;
    for (const question of sorted) if (count === 0 || question !== sorted[count - 1]) sorted[count++] = question;
    return sorted.slice(0, count);
  }
}
