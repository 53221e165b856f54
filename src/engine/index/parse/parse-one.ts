/** Parses a text apart from the index: an old version, a planned edit, or a file whose detail is wanted. */
import { LRUCache } from "lru-cache";
import { digest } from "../../base/digest.ts";
import { untilIdle } from "../../base/idle.ts";
import { LIMITS } from "../../base/limits.ts";
import { languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { FileSyntax } from "../../model/syntax.ts";
import { decode } from "../scan/read-file.ts";
import type { Summary } from "../store/extraction-table.ts";
import { unpackSymbols } from "../store/symbol-rows.ts";
import { unpackSyntax } from "../store/syntax-rows.ts";
import type { Outcome, ParseJob, Results } from "../workers/jobs.ts";
import { warmWorker } from "../workers/pool.ts";
import type { ReadSyntax } from "./parse-file.ts";
import { HEAD_BYTES, whyNotSource } from "./source-check.ts";

export type { ReadSyntax };
export type Outline = { summary: Summary; symbols: CodeSymbol[]; syntax: FileSyntax } | { failure: string };

const CACHED_TOKENS = 400_000;
const recent = untilIdle(
  new LRUCache<string, ReadSyntax>({
    maxSize: CACHED_TOKENS,
    sizeCalculation: ({ tokens }) => tokens.length + 1,
  }),
);

/** What the index would store. Nothing for a file of no known language. */
export async function parseOne(path: string, content: Uint8Array): Promise<Outline | undefined> {
  const outcome = await run("parse", path, content);
  if (!outcome || "failure" in outcome) return outcome;
  const { summary, symbols, syntax } = outcome.result;
  return { summary, symbols: unpackSymbols(path, symbols), syntax: unpackSyntax(syntax) };
}

/** All that the parser can tell of `text`. Nothing for a file of no known language, or one that cannot be parsed at all. */
export async function readSyntax(path: string, text: string): Promise<ReadSyntax | undefined> {
  const content = Buffer.from(text);
  const key = `${digest(content)} ${path}`;
  const known = recent.get(key);
  if (known) return known;
  const outcome = await run("detail", path, content);
  if (!outcome || "failure" in outcome) return undefined;
  recent.set(key, outcome.result);
  return outcome.result;
}

/** `readSyntax` for a file of the project, with the text that its offsets count in. */
export async function syntaxDetailOf(project: Pick<Project, "read">, path: string) {
  const text = project.read(path);
  const read = await readSyntax(path, text);
  return read && { ...read, text };
}

async function run<Kind extends ParseJob["kind"]>(
  kind: Kind,
  path: string,
  content: Uint8Array,
): Promise<Outcome<Results[Kind]> | undefined> {
  const language = languageOf(path, decode(content.subarray(0, HEAD_BYTES)));
  if (!language) return undefined;
  const failure = whyNotSource(language, path, content);
  return failure ? { failure } : warmWorker.run({ kind, path, language: language.name, content }, LIMITS.parseSeconds);
}
