/** What the readers of logs give, and the little that they share. */
export interface PrintedPlace {
  /** As printed. For a JVM frame, the package's folders and the file's name. */
  path: string;
  /** 0 if the output gives none. */
  line: number;
  column?: number;
}

export interface Failure {
  severity: "error" | "warning";
  message: string;
  /** The test that failed, as its runner names it. */
  test?: string;
  /** One for a compiler's message; for a stack, every frame from the innermost out. */
  places: PrintedPlace[];
  /** Where the program ran, if the log tells. Relative paths start there. */
  folder?: string;
  /** From a runner's closing summary, which repeats what the log above it may hold in full. */
  isSummary?: boolean;
}

/** What a reader made of the lines from a given one on. */
export interface Reading {
  failures: Failure[];
  lineCount: number;
  /** They belong to the test that the runner last announced. */
  isInTest?: boolean;
}

export type Reader = (lines: readonly string[], index: number) => Reading | undefined;

export type Groups = Record<string, string | undefined>;

export const firstMatch = (forms: readonly RegExp[], line = ""): Groups | undefined =>
  forms
    .values()
    .map((form) => form.exec(line.trim())?.groups)
    .find(Boolean);

export function placeOf({ path = "", line = "0", column, owner }: Groups): PrintedPlace {
  const folders = owner?.split(".").slice(0, -2) ?? [];
  return { path: [...folders, path].join("/"), line: Number(line), ...(column && { column: Number(column) }) };
}
