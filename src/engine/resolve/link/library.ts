import { wordList } from "../../base/words.ts";

/** What a method of the standard library gives, in terms of the collection or wrapper that it is called on. */
export type Effect =
  /** One of its items. */
  | "item"
  /** The receiver, or something like it. */
  | "same"
  /** Another collection or wrapper of its items. */
  | "items"
  /** A collection of its keys and items. */
  | "pairs"
  /** A collection of positions and items. */
  | "numbered"
  /** A collection of what its function argument gives. */
  | "mapped";

export interface Library {
  effects: ReadonlyMap<string, Effect>;
  /** Methods that pass each item to their function argument. */
  visitors: ReadonlySet<string>;
  /** Iterating over a map gives its keys, not pairs. */
  iteratesKeys?: boolean;
}

/** Each list holds method names, separated by spaces. */
export function library({ visitors, ...effects }: Partial<Record<Effect | "visitors", string>>): Library {
  const pairs = Object.entries(effects).flatMap(([effect, names]) =>
    wordList(names).map((name) => [name, effect as Effect] as const),
  );
  return { effects: new Map(pairs), visitors: new Set(wordList(visitors)) };
}
