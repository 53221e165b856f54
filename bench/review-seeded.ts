/**
 * Makes careless edits in a clean git worktree, picked with a fixed seed, until its compiler has rejected enough of
 * them. For 95%, `commit_context` must name a break in a file that the compiler names. Each edit is undone.
 *
 *   tsx bench/review-seeded.ts [-v] [WORKTREE COMMAND [COUNT [PATTERN OF PATHS [SEED]]]]
 *
 * The default is a Go library with `go build`. What the compiler said of each edit is cached, so a rerun costs only the reviews.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { digest } from "../src/engine/base/digest.ts";
import { type ReadSyntax, readSyntax } from "../src/engine/index/parse/parse-one.ts";
import { languageOf } from "../src/engine/languages/registry.ts";
import { isTestPath } from "../src/engine/languages/test-code.ts";
import { isCallable } from "../src/engine/model/graph.ts";
import { cached, cleanEnv, run } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { percent, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { checkOut } from "./lib/sources.ts";

const LEAST_PERCENT = 95;
const FILES = 80;

interface Edit {
  kind: string;
  path: string;
  subject: string;
  /** The file's new text. Nothing deletes it. */
  text(): string | undefined;
}

function editsOf(path: string, text: string, read: ReadSyntax): Edit[] {
  const edits: Edit[] = [{ kind: "delete a file", path, subject: "", text: () => undefined }];
  const add = (kind: string, subject: string, start: number, end: number, put = "") =>
    edits.push({ kind, path, subject, text: () => text.slice(0, start) + put + text.slice(end) });
  const lineStart = (at: number) => text.lastIndexOf("\n", at - 1) + 1;
  const lineEnd = (at: number) => text.indexOf("\n", at - 1) + 1 || text.length;
  for (const { start, end, from, isForwarded } of read.imports)
    if (isForwarded) add("drop a re-export", from, start, end);
  for (const [at, symbol] of read.declared.entries()) {
    const { name, kind, start, end } = symbol;
    const parent = read.declared.find(({ id }) => id === symbol.parent);
    if (isCallable(parent) || parent?.kind === "variable" || kind === "module") continue;
    const syntax = read.symbols[at];
    const lines = [lineStart(syntax?.commentStart ?? syntax?.attributesStart ?? start), lineEnd(end)] as const;
    const nameEnd =
      text.indexOf(
        name,
        lineStart(
          start +
            text
              .slice(start)
              .split("\n", symbol.line - symbol.startLine + 1)
              .join("\n").length,
        ) +
          symbol.column -
          1,
      ) + name.length;
    const isOnOwnLines = !parent || (parent.line < symbol.startLine && symbol.endLine < parent.endLine);
    if (isOnOwnLines) add(parent ? "remove a member" : "remove a declaration", name, ...lines);
    add("rename a declaration alone", name, nameEnd, nameEnd, "Anew");
    const keyword = /^\s*(export|pub) /.exec(text.slice(lineStart(nameEnd), nameEnd));
    if (keyword) add("hide a declaration", name, lineStart(nameEnd), lineStart(nameEnd) + keyword[0].length);
    if (
      isOnOwnLines &&
      parent &&
      symbol.startLine === symbol.endLine &&
      (kind === "field" || parent.kind === "interface")
    ) {
      const copy = `${text.slice(lineStart(start), nameEnd)}Anew${text.slice(nameEnd, lines[1])}`;
      add("add a member", name, lines[1], lines[1], copy);
    }
    const last = isCallable(symbol) ? read.headers[at]?.[0]?.parameters.at(-1) : undefined;
    if (last?.name && !last.isOptional && last.passed !== "receiver") {
      const copy = text.slice(last.start, last.end).replace(new RegExp(`\\b${last.name}\\b`), `${last.name}Anew`);
      add("add a parameter", name, last.end, last.end, `, ${copy}`);
    }
  }
  return edits;
}

const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
  items.toSorted((a, b) => digest(keyOf(a)).localeCompare(digest(keyOf(b))));

/** The kinds take turns. */
async function editsIn(root: string, pattern: RegExp, seed: string): Promise<Edit[]> {
  const paths = run("git", ["ls-files", "-z"], { cwd: root, env: cleanEnv() })
    .split("\0")
    .filter((path) => pattern.test(path) && languageOf(path)?.tier === "resolved" && !isTestPath(path));
  const all: Edit[] = [];
  for (const path of shuffled(paths, (path) => seed + path).slice(0, FILES)) {
    const text = readFileSync(join(root, path), "utf8");
    const read = await readSyntax(path, text);
    if (read) all.push(...editsOf(path, text, read));
  }
  const kinds = [
    ...Map.groupBy(
      shuffled(all, ({ kind, path, subject }) => seed + kind + path + subject),
      ({ kind }) => kind,
    ).values(),
  ];
  return all.flatMap((_, turn) => kinds.flatMap((edits) => edits[turn] ?? []));
}

/** Runs `command` once for each state of the worktree. */
function compilerOf(root: string, command: string): () => { status: number; output: string } {
  const git = (...args: string[]) => run("git", args, { cwd: root, env: cleanEnv() });
  const tree = git("rev-parse", "HEAD^{tree}");
  return () => {
    const folder = cached(`compiled-${digest(tree + command + git("diff", "HEAD"))}`, (directory) => {
      const options = { cwd: root, shell: true, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
      const { status, stdout, stderr } = spawnSync(command, options);
      if (status === null) throw new Error(`${command} was stopped`);
      writeFileSync(join(directory, "verdict.json"), JSON.stringify({ status, output: stdout + stderr }));
    });
    return JSON.parse(readFileSync(join(folder, "verdict.json"), "utf8"));
  };
}

await script(
  "review-seeded",
  async ({ verbose, args: [given, command = "go build ./...", count = "25", pattern = "", seed = ""] }) => {
    const root = given ? resolve(given) : checkOut("go", "github.com/yuin/goldmark@v1.8.2");
    const compile = compilerOf(root, command);
    if (compile().status !== 0) throw new Error(`${command} fails before any edit`);
    const session = openSession(product(), root);
    const tally = { confirmed: 0, reported: 0, certain: 0, accepted: 0, falselyCertain: 0 };
    try {
      for (const { kind, path, subject, text } of await editsIn(root, new RegExp(pattern), seed)) {
        if (tally.confirmed === Number(count)) break;
        const file = join(root, path);
        const original = readFileSync(file);
        try {
          const edited = text();
          if (edited === undefined) rmSync(file);
          else writeFileSync(file, edited);
          const { status, output } = compile();
          await session.call();
          const { data } = await session.answer<{ breaking: { certain: boolean; sites: { file: string }[] }[] }>(
            "commit_context",
            {},
          );
          const told = data.breaking.filter(
            ({ sites }) => status === 0 || sites.some((site) => output.includes(basename(site.file))),
          );
          const isCertain = told.some(({ certain }) => certain);
          const isCompiled = (file: string) => !isTestPath(file) && languageOf(file) === languageOf(path);
          const isFalse = told.some(({ certain, sites }) => certain && sites.some(({ file }) => isCompiled(file)));
          tally[status === 0 ? "accepted" : "confirmed"]++;
          if (status === 0) tally.falselyCertain += Number(isFalse);
          else {
            tally.reported += Number(told.length > 0);
            tally.certain += Number(isCertain);
          }
          const verdict = isCertain ? "certain" : told.length > 0 ? "possible" : "silent";
          const isRight = status === 0 ? !isCertain : isCertain;
          if (verbose || !isRight)
            console.log(`${status === 0 ? "compiles" : "fails"}, ${verdict}: ${kind}: ${path} ${subject}`);
          if (!isRight)
            console.log(
              `    ${status === 0 ? JSON.stringify(told[0]?.sites[0]) : output.trim().split("\n").slice(0, 3).join("\n    ").slice(0, 400)}`,
            );
        } finally {
          writeFileSync(file, original);
        }
      }
    } finally {
      session.close();
    }
    const { confirmed, reported, certain, accepted, falselyCertain } = tally;
    return {
      ok: percent(reported, confirmed) >= LEAST_PERCENT,
      summary: `${reported} of ${confirmed} rejected edits reported, ${certain} as certain; ${falselyCertain} of ${accepted} accepted edits called a certain break outside tests and templates`,
    };
  },
);
