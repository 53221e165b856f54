import { extname } from "node:path";
import type { Extraction } from "../api/language.ts";
import { extractAstro } from "./components/astro.ts";
import { extractSvelte } from "./components/svelte.ts";
import { extractVue } from "./components/vue.ts";
import { extractModule, type Source, startFile } from "./extract/extract.ts";
import { finishFile } from "./extract/finish.ts";
import type { Facts } from "./facts.ts";

const HOSTS: Record<string, typeof extractModule> = {
  ".astro": extractAstro,
  ".svelte": extractSvelte,
  ".vue": extractVue,
};

/** Reads any file of the link group. */
export function extractFile(source: Source): Extraction<Facts> {
  try {
    return (HOSTS[extname(source.path).toLowerCase()] ?? extractModule)(source);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    source.occurrences?.splice(0);
    const file = startFile(source, false);
    file.gaps.push({ offset: 0, message: "The code is nested too deeply to read." });
    return finishFile(file, [], false);
  }
}
