import { withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { realPathOf } from "../../workspace/paths.ts";

/** Runs `work` while Pi's own writes to these files wait. A fixed order keeps two holders from blocking each other. */
export function holdFiles<T>(paths: string[], work: () => Promise<T>): Promise<T> {
  const files = [...new Set(paths.map(realPathOf))].sort();
  return files.reduceRight((inner, file) => () => withFileMutationQueue(file, inner), work)();
}
