import { LIMITS } from "../../base/limits.ts";
import { languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { decode } from "../scan/read-file.ts";
import type { Summary } from "../store/extraction-table.ts";
import { rowsOf, symbolsOf } from "../store/symbol-rows.ts";
import { warmWorker } from "../workers/pool.ts";
import { HEAD_BYTES, whyNotSource } from "./source-check.ts";

export type Outline = { summary: Summary; symbols: CodeSymbol[] } | { failure: string };

/** Parses a text apart from the index. Nothing for a file of no known language. */
export async function parseOne(path: string, content: Uint8Array): Promise<Outline | undefined> {
  const language = languageOf(path, decode(content.subarray(0, HEAD_BYTES)));
  if (!language) return undefined;
  const failure = whyNotSource(language, path, content);
  if (failure) return { failure };
  const job = { kind: "parse", path, language: language.name, content } as const;
  const outcome = await warmWorker.run(job, LIMITS.parseSeconds);
  if ("failure" in outcome) return outcome;
  return { summary: outcome.result.summary, symbols: symbolsOf(path, rowsOf(outcome.result.symbols)) };
}
