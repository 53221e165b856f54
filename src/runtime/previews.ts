import type { Call, Reply } from "./backend.ts";
import { changeOf } from "./effect.ts";
import { payloadOf, stringAt, stringsAt } from "./json.ts";
import { tokensIn } from "./tokens.ts";

export interface KnownChange {
  diff: string;
  /** Relative to the project root. */
  files: string[];
  /** The diff is of an earlier edit that the call refers to, as a rollback does. */
  isEarlier?: boolean;
}

const MAX_REMEMBERED = 200;

/** Remembers diffs, so that approval can show what a call will do. It grants nothing. */
export class Previews {
  readonly #changes = new Map<string, KnownChange>();

  rememberPreview(call: Call, { text, data }: Reply): void {
    const payload = payloadOf(data);
    const state = tokensIn(text, data).find(({ key }) => key === "expected_state")?.value;
    this.#remember(previewKey(call, state), {
      diff: stringAt(payload, "diff") ?? text,
      files: stringsAt(payload, "files"),
    });
  }

  rememberApplied(change: KnownChange, { text, data }: Reply): void {
    const effect = tokensIn(text, data).find(({ key }) => key === "effect_id")?.value;
    if (effect && !change.isEarlier) this.#remember(effect, { ...change, isEarlier: true });
  }

  /** A preview matches only when both its arguments and its state are those of the call. */
  find(call: Call): KnownChange | undefined {
    const previewed = this.#changes.get(previewKey(call, stringAt(call.args, "expected_state")));
    return previewed ?? this.#changes.get(stringAt(call.args, "effect_id") ?? "");
  }

  #remember(key: string, change: KnownChange): void {
    this.#changes.set(key, change);
    const [oldest] = this.#changes.keys();
    if (oldest && this.#changes.size > MAX_REMEMBERED) this.#changes.delete(oldest);
  }
}

const previewKey = ({ entry, args, route }: Call, state: string | undefined): string =>
  `${changeOf(entry, args, route)} ${state}`;
