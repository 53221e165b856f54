/** The program that a `Worker` runs. */
import module from "node:module";
import { messageOf } from "../../base/message-of.ts";
import type { Extract } from "../../languages/api/language.ts";
import { languageNamed, loadLanguage } from "../../languages/registry.ts";
import { parseDetail, parseFile } from "../parse/parse-file.ts";
import { decode } from "../scan/read-file.ts";
import type { Job, LinkJob, Outcome, ParseJob } from "./jobs.ts";

const extractors = new Map<string, Extract>();

async function parse({ kind, path, language, content }: ParseJob): Promise<Outcome> {
  try {
    if (!extractors.has(language)) {
      extractors.set(language, await (await loadLanguage(languageNamed(language))).loadExtractor());
      // Node would save it on exit, and a worker is killed.
      module.flushCompileCache?.();
    }
  } catch (error) {
    return { failure: `the ${language} parser did not load: ${messageOf(error)}`, isTransient: true };
  }
  try {
    const read = kind === "parse" ? parseFile : parseDetail;
    return { result: read(extractors.get(language) as Extract, path, decode(content)) };
  } catch (error) {
    const isTooDeep = error instanceof RangeError && error.message.includes("call stack");
    return { failure: isTooDeep ? "is nested too deeply to parse" : `could not be parsed: ${messageOf(error)}` };
  }
}

async function link(job: LinkJob): Promise<Outcome> {
  try {
    return { result: await (await import("../link/link-job.ts")).runLinkJob(job) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

// Each reply is sent in full before the next job is begun, so a crash belongs to the first job without one.
const send = (message: Outcome | "ready") => new Promise((resolve) => process.send?.(message, resolve));

let queue = send("ready");
process.on("message", (job: Job) => {
  queue = queue.then(() => (job.kind === "link" ? link(job) : parse(job))).then(send);
});
process.on("disconnect", () => process.exit());
