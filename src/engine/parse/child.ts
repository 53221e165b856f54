/** The program that a `Parser` runs. */

import { messageOf } from "../base/message-of.ts";
import type { Language } from "../languages/language.ts";
import { loadLanguage } from "../languages/loaded.ts";
import { type LanguageEntry, languageOf } from "../languages/registry.ts";
import { decode } from "../scan/read-file.ts";
import { parseFile } from "./parse-file.ts";
import type { ParseJob, ParseOutcome } from "./parser.ts";

async function outcomeOf({ path, content }: ParseJob): Promise<ParseOutcome> {
  const entry = languageOf(path) as LanguageEntry;
  let language: Language;
  try {
    language = await loadLanguage(entry);
  } catch (error) {
    return { failure: `the ${entry.name} parser did not load: ${messageOf(error)}`, isTransient: true };
  }
  try {
    return { parsed: parseFile(language, path, decode(content)) };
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
