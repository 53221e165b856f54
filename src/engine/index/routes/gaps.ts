/** Keeps a fault or a limit in one file or function from costing the others their routes, and records where it struck. */
import { messageOf } from "../../base/message-of.ts";
import { faultOf } from "../../index/store/faults.ts";

const MAX_PLACES = 5;

export const TOO_DEEP = "it is too long or too deeply nested to follow";

export class Gaps {
  readonly #placesByCause = new Map<string, Set<string>>();

  add(place: string, cause: string): void {
    this.#placesByCause.set(cause, (this.#placesByCause.get(cause) ?? new Set<string>()).add(place));
  }

  /** Gives nothing if `work` fails. A fault of the index is no gap: the engine recovers from it, and asks again. */
  attempt<Result>(place: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (faultOf(error)) throw error;
      this.add(place, error instanceof RangeError ? TOO_DEEP : messageOf(error));
      return undefined;
    }
  }

  notes(): string[] {
    return [...this.#placesByCause].map(([cause, places]) => {
      const rest = places.size > MAX_PLACES ? ` and ${places.size - MAX_PLACES} more places` : "";
      return `Routes may be missing at ${[...places].slice(0, MAX_PLACES).join(", ")}${rest}: ${cause}.`;
    });
  }
}
