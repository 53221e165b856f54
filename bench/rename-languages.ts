/**
 * Renames 30 symbols of any kind, picked with a fixed seed, in a real project each of Python, Go, Java and Rust. The
 * project's compiler or tests must pass after those that list no possible use, and 80% must list none.
 *
 *   tsx bench/rename-languages.ts [-v] [python go java rust]
 */
import { spawnSync } from "node:child_process";
import { commitAll, scratch } from "./lib/corpus.ts";
import { describeTally, tryEdits } from "./lib/refactoring.ts";
import { percent, script } from "./lib/script.ts";
import { checkOut } from "./lib/sources.ts";
import { SUITES } from "./lib/suites.ts";

const RENAMES = 30;
const LEAST_CLEAN_PERCENT = 80;

interface Corpus {
  prepare(): { root: string; env?: NodeJS.ProcessEnv };
  sources: RegExp;
  command: string;
}

const CORPORA: Record<string, Corpus> = {
  python: {
    prepare() {
      const prepared = (SUITES.click as (typeof SUITES)[string]).prepare();
      commitAll(prepared.root);
      return { ...prepared, env: { ...prepared.env, PYTHONDONTWRITEBYTECODE: "1" } };
    },
    sources: /^src\/.*\.py$/,
    command: "python -m pytest -xq -p no:cacheprovider --tb=line tests",
  },
  go: {
    prepare: () => ({ root: checkOut("go", "github.com/yuin/goldmark@v1.8.2") }),
    sources: /^[^_].*(?<!_test)\.go$/,
    command: "go vet -asmdecl ./...",
  },
  java: {
    prepare: () => ({ root: checkOut("maven", "com.google.code.gson:gson:2.9.0"), env: { OUT: scratch("classes") } }),
    sources: /\.java$/,
    command: 'javac -nowarn -d "$OUT" $(find com -name "*.java")',
  },
  rust: {
    prepare: () => ({ root: checkOut("cargo", "semver@1.0.23"), env: { CARGO_TARGET_DIR: scratch("target") } }),
    sources: /^src\/.*\.rs$/,
    command: "RUSTFLAGS=-Awarnings cargo test -q",
  },
};

await script("rename-languages", async ({ verbose, args }) => {
  const missed = [];
  for (const name of args.length > 0 ? args : Object.keys(CORPORA)) {
    const corpus = CORPORA[name];
    if (!corpus) throw new Error(`unknown language "${name}": use ${Object.keys(CORPORA).join(", ")}`);
    const { root, env } = corpus.prepare();
    const tally = await tryEdits({
      root,
      verbose,
      tool: "rename_symbol",
      count: RENAMES,
      isCandidate: ({ file }) => corpus.sources.test(file),
      argumentsFor: ({ id, name }) => ({ node_id: id, new_name: `${name}Zz` }),
      check() {
        const options = { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" } as const;
        const { status, stdout, stderr } = spawnSync("sh", ["-c", corpus.command], options);
        return status === 0 ? undefined : stderr.slice(0, 500) + stdout.slice(-500);
      },
    });
    const ok = tally.broken === 0 && percent(tally.clean, RENAMES) >= LEAST_CLEAN_PERCENT;
    console.log(`${ok ? "ok  " : "MISS"} ${name}: ${describeTally(tally)}`);
    if (!ok) missed.push(name);
  }
  return {
    ok: missed.length === 0,
    summary: missed.length > 0 ? `missed in ${missed.join(", ")}` : "in every language",
  };
});
