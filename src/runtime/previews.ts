import type { Call, Reply } from "./backend.ts";
import { changeOf, pathsNamedBy } from "./effect.ts";
import { payloadOf, stringAt } from "./json.ts";
import { tokensIn } from "./tokens.ts";

export interface KnownChange {
  diff: string;
  /** Relative to the project root. */
  files: string[];
  /** The diff is of an earlier edit that the call refers to, as a rollback does. */
  isEarlier?: boolean;
}

const MAX_REMEMBERED = 200;
const FILE_FIELDS = ["file_path", "source_file", "dest_file"];
const FILE_IN_MARKDOWN = /^(?:- )?\*\*file(?:_path)?:?\*\*:? `?([^`\n]+)/m;

/** Remembers diffs, so that approval can show what a call will do. It grants nothing. */
export class Previews {
  readonly #changes = new Map<string, KnownChange>();

  rememberPreview(call: Call, reply: Reply): void {
    const { text, data } = reply;
    const payload = payloadOf(data);
    const state = tokensIn(text, data).find(({ key }) => key === "expected_state")?.value;
    this.#remember(previewKey(call, state), {
      diff: reply.unmaskedDiff ?? stringAt(payload, "diff") ?? text,
      files: filesOf(call, reply),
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

/** TraceDecay's diffs have no file header. The files are in the result, or else in the call. */
export function filesOf({ entry, args }: Pick<Call, "entry" | "args">, { text, data }: Reply): string[] {
  const payload = payloadOf(data);
  const listed = Array.isArray(payload?.files) ? payload.files : [];
  const stated = [
    ...listed.map((item) => (typeof item === "string" ? item : (stringAt(item, "file") ?? stringAt(item, "path")))),
    ...FILE_FIELDS.map((field) => stringAt(payload, field)),
    payload ? undefined : FILE_IN_MARKDOWN.exec(text)?.[1],
  ].filter((file) => file !== undefined);
  return [...new Set(stated.length > 0 ? stated : pathsNamedBy(entry, args))];
}

const previewKey = ({ entry, args, route }: Call, state: string | undefined): string =>
  `${changeOf(entry, args, route)} ${state}`;
