/** The program that a `Parser` runs. */

import { messageOf } from "../base/message-of.ts";
import type { Descriptor } from "../languages/descriptor.ts";
import type { Extract } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import { languageOf } from "../languages/registry.ts";
import { decode } from "../scan/read-file.ts";
import { parseFile } from "./parse-file.ts";
import type { ParseJob, ParseOutcome } from "./parser.ts";

const extractors = new Map<Descriptor, Extract>();

async function outcomeOf({ path, content }: ParseJob): Promise<ParseOutcome> {
  const entry = languageOf(path) as Descriptor;
  let extract: Extract;
  try {
    extract = extractors.get(entry) ?? (await (await loadLanguage(entry)).loadExtractor());
    extractors.set(entry, extract);
  } catch (error) {
    return { failure: `the ${entry.name} parser did not load: ${messageOf(error)}`, isTransient: true };
  }
  try {
    return { parsed: parseFile(extract, path, decode(content)) };
  } catch (error) {
    const isTooDeep = error instanceof RangeError && error.message.includes("call stack");
    return { failure: isTooDeep ? "is nested too deeply to parse" : `could not be parsed: ${messageOf(error)}` };
  }
}

// Each reply is sent in full before the next file is begun, so a crash belongs to the first file without one.
const send = (message: ParseOutcome | "ready") => new Promise((resolve) => process.send?.(message, resolve));

let queue = send("ready");
process.on("message", (job: ParseJob) => {
  queue = queue.then(() => outcomeOf(job)).then(send);
});
process.on("disconnect", () => process.exit());
