import { statSync } from "node:fs";
import { join } from "node:path";
import type { GrepArgs } from "../../../generated/builtin-types.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { concealed, maskNote, shown } from "../../base/secrets/mask.ts";
import { escapedForPattern } from "../../base/words.ts";
import { symbolAt } from "../../features/graph/enclosing.ts";
import type { Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { count, flag, name, object, text } from "../schema.ts";
import { clip } from "../shared/budget.ts";
import { counted, linesOf, someOf, textOf } from "../shared/format.ts";
import { matchingGlob } from "../shared/globs.ts";
import { pageOf } from "../shared/paging.ts";
import { withinTime } from "../shared/time-limit.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_RESULTS = 50;
const MAX_FILE_MEGABYTES = 10;
const MAX_HITS = 10_000;
const MAX_LINE = 200;
/** Files are matched in batches, each under a time limit that an ordinary pattern stays a hundred times below. */
const BATCH_CHARS = 1_000_000;
const BATCH_MS = 2000;
const TOTAL_MS = 30_000;
const FOR_SPEED = "Avoid nested repeats such as (a+)+ and a leading .*, narrow path_glob, or pass fixed_strings: true.";

interface Hit {
  file: string;
  line: number;
  offset: number;
  text: string;
  before: string[];
  after: string[];
}

interface TextFile {
  path: string;
  text: string;
}

export const grep = defineTool<GrepArgs>({
  name: "tracedecay_grep",
  description: "Searches every text file that is not ignored, and names the symbol around each hit.",
  parameters: object(
    {
      pattern: name("JavaScript regular expression, matched per line; ignores case by default"),
      fixed_strings: flag(),
      case_sensitive: flag(),
      path_glob: text(),
      context_lines: { ...count(0, 0), maximum: 10 },
      max_results: count(DEFAULT_RESULTS),
      cursor: text(),
    },
    "pattern",
  ),
  read_only: true,
  group: "code search",
  policy: { everyday: true, cursor_argument: "cursor" },
  worksOnDraft: true,
  result: is.object({ results: is.lines, next_cursor: is.textOrNull }),
  run(args, { project }) {
    const { path_glob = "", context_lines = 0, max_results = DEFAULT_RESULTS, cursor } = args;
    const expression = compile(args);
    const paths = matchingGlob(path_glob, project.allPaths);
    const { hits, unread } = scan(project, paths, expression, context_lines);
    const absent = matchingGlob(
      path_glob,
      project.absent.map(({ path }) => path),
    );
    const enclosing = ({ file, line, offset }: Hit) => symbolAt(project, file, line, offset);
    const page = pageOf(hits, {
      query: [project.root, "grep", String(expression), path_glob],
      // The generation does not follow files that are not source.
      version: hits.map(({ file, line }) => `${file}:${line}`).join(),
      cursor,
      limit: max_results,
      heading: (hit) => enclosing(hit)?.id ?? hit.file,
      row: hitLines,
    });

    const files = counted(new Set(hits.map((hit) => hit.file)).size, "file");
    const text = textOf(
      hits.length > 0
        ? `${counted(hits.length, "matching line")} in ${files}, each under the id of the symbol around it:`
        : `No match in ${counted(paths.length, "file")}. Ignored and binary files are not searched.`,
      page.lines,
      maskNote(textOf(page.lines)),
      hits.length === MAX_HITS && `The search stopped at ${MAX_HITS} lines. Narrow the pattern or path_glob.`,
      absent.length > 0 && `Not searched, as a sparse checkout or a submodule left them out: ${someOf(absent, 3)}.`,
      unread.length > 0 && `Not searched (unreadable or over ${MAX_FILE_MEGABYTES} MB): ${someOf(unread, 3)}.`,
    );
    const results = page.items.map((hit) => {
      const symbol = enclosing(hit);
      const around = context_lines > 0 && { before: hit.before, after: hit.after };
      return { file: hit.file, line: hit.line, text: hit.text, symbol: symbol?.name, node_id: symbol?.id, ...around };
    });
    const truncated = page.nextCursor !== null || hits.length === MAX_HITS;
    return { text, data: { results, match_count: hits.length, truncated, next_cursor: page.nextCursor } };
  },
});

function hitLines({ line, text, before, after }: Hit): string {
  if (before.length + after.length === 0) return `  ${line}: ${text.trim()}`;
  const first = line - before.length;
  const numbered = [...before, text, ...after].map(
    (content, index) => `  ${first + index}${first + index === line ? ":" : "-"} ${content}`,
  );
  return numbered.join("\n");
}

function compile({ pattern, fixed_strings, case_sensitive }: GrepArgs): RegExp {
  const source = fixed_strings ? escapedForPattern(pattern) : pattern;
  // Unicode mode refuses common escapes such as \" and \-, so only a pattern that needs it gets it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  try {
    return new RegExp(source, `${case_sensitive ? "" : "i"}${needsUnicode ? "u" : ""}`);
  } catch (error) {
    const message = `${clip(messageOf(error), 300)}. Correct the pattern, or pass fixed_strings: true to search for it as plain text.`;
    throw new Refusal("invalid_request", "invalid_pattern", message);
  }
}

function scan(project: Project, paths: string[], expression: RegExp, margin: number) {
  const deadline = Date.now() + TOTAL_MS;
  const hits: Hit[] = [];
  const unread: string[] = [];
  for (const batch of batchesOf(project, paths, unread)) {
    if (Date.now() > deadline) {
      throw new Refusal("timed_out", "pattern_too_slow", `The search took over ${TOTAL_MS / 1000} s. ${FOR_SPEED}`);
    }
    const size = batch.reduce((sum, file) => sum + file.text.length, 0);
    const limit = BATCH_MS * Math.max(1, Math.round(size / BATCH_CHARS / 2));
    withinTime(limit, `The regular expression took too long and was stopped. ${FOR_SPEED}`, () => {
      for (const file of batch) collectHits(file, expression, margin, hits);
    });
    if (hits.length === MAX_HITS) break;
  }
  return { hits, unread };
}

function* batchesOf(project: Project, paths: string[], unread: string[]): Generator<TextFile[]> {
  let batch: TextFile[] = [];
  let size = 0;
  for (const path of paths) {
    const text = readIfSmall(project, path);
    if (text === undefined) unread.push(path);
    if (text === undefined || text.includes("\0")) continue;
    batch.push({ path, text });
    size += text.length;
    if (size < BATCH_CHARS) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}

function readIfSmall(project: Project, path: string): string | undefined {
  try {
    return statSync(join(project.root, path)).size <= MAX_FILE_MEGABYTES * 2 ** 20 ? project.read(path) : undefined;
  } catch {
    return undefined;
  }
}

function collectHits({ path, text }: TextFile, expression: RegExp, margin: number, hits: Hit[]): void {
  const lines = linesOf(text);
  if (lines.at(-1) === "") lines.pop();
  // Only a file with a hit is looked through for secrets.
  let hidden: string[] | undefined;
  const linesToShow = (from: number, to: number) => {
    hidden ??= linesOf(concealed(text, path));
    return hidden.slice(Math.max(0, from), Math.min(to, lines.length));
  };
  const shortened = (from: number, to: number) => linesToShow(from, to).map((line) => clip(shown(line), MAX_LINE));
  let lineStart = 0;
  for (const [index, content] of lines.entries()) {
    if (hits.length === MAX_HITS) return;
    const column = content.search(expression);
    if (column >= 0) {
      const [before, after] = [shortened(index - margin, index), shortened(index + 1, index + 1 + margin)];
      hits.push({
        file: path,
        line: index + 1,
        offset: lineStart + column,
        text: around(linesToShow(index, index + 1).join(), column),
        before,
        after,
      });
    }
    lineStart = text.indexOf("\n", lineStart) + 1;
  }
}

function around(line: string, column: number): string {
  const skipped = line.length > MAX_LINE ? Math.max(0, column - MAX_LINE / 2) : 0;
  return clip(shown(skipped > 0 ? `…${line.slice(skipped).toWellFormed()}` : line), MAX_LINE);
}
