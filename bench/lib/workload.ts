import { cpSync } from "node:fs";
import { join } from "node:path";
import { commitAll, scratch, unpacked } from "./corpus.ts";

/** Six of everything: the first warms up and is not counted, and none repeats, so no answer can come from a cache. */
export const QUESTIONS = [
  "where are values compared for equality",
  "how is running work interrupted or cancelled",
  "how are errors turned into a readable message",
  "where is a failed operation retried after a delay",
  "how is a string parsed into a number",
  "where are resources released when a scope closes",
];

export const ADDED_NAMES = QUESTIONS.map((_, index) => `addedByBench${index}`);

export const declarationOf = (name: string): string => `\nexport function ${name}() {}\n`;

/** A new repository with the sources of three packages, each in a folder named by its spec. */
export function threeThousandFiles(): string {
  const root = scratch("corpus");
  for (const spec of ["rxjs@7.8.2", "three@0.180.0", "phaser@3.90.0"])
    cpSync(join(unpacked(spec), "src"), join(root, spec), { recursive: true });
  commitAll(root);
  return root;
}
