/**
 * Proves `dead_code` by deleting what it lists from real projects.
 *
 *   tsx bench/dead-code.ts [-v] [zod | click | cobra | gson | regex-syntax ...]
 *   tsx bench/dead-code.ts [-v] WORKTREE COMMAND
 *
 * At least 98% of the removals must leave the build and the tests passing. A tidy library has little dead code, so each
 * is also judged with `include_public`, as a program would be. Needs `pip`, `go`, `mvn` and `cargo`.
 * In a clean worktree of an application, `COMMAND` must pass after every removal. What only tests use is left alone.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cleanEnv, commitAll, install, run } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { REMOVAL_PROJECTS } from "./lib/removal-projects.ts";
import { type Removal, remove } from "./lib/remover.ts";
import { percent, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";

const TARGET = 98;
/** Go rejects an import once nothing uses it. */
const UNUSED_IMPORT = /^(\S+\.go):(\d+):\d+: .* imported (?:as \w+ )?and not used/gm;

interface Listed {
  id: string;
  name: string;
  file: string;
}

interface Found {
  symbols: Listed[];
  exports: Listed[];
  files: string[];
}

/** Gives the output of the project's check if it fails once `removals` are made. */
type Check = (removals: Removal[]) => Promise<string | undefined>;

const git = (cwd: string, ...args: string[]) => run("git", args, { cwd, env: cleanEnv() });

const removalsOf = ({ files, symbols, exports }: Found): Removal[] => [
  ...files.map((file) => ({ id: file, file, what: "file" as const })),
  ...symbols.map((each) => ({ ...each, what: "symbol" as const })),
  ...exports.map((each) => ({ ...each, what: "export" as const })),
];

await script("dead-code", async ({ verbose, args }) => {
  const [worktree = "", check] = args;
  const shares: number[] = [];
  async function prove(name: string, removals: Removal[], failureWithout: Check) {
    const broken = await breaking(removals, failureWithout);
    const passed = removals.length - broken.length;
    const kinds = [...Map.groupBy(removals, ({ what }) => what)].map(([what, all]) => `${what}s ${all.length}`);
    console.log(`${name}: ${passed} of ${removals.length} removals pass (${kinds.join(", ")})`);
    for (const each of verbose ? removals : broken)
      console.log(`  ${broken.includes(each) ? "breaks" : "passes"} ${each.what} ${each.id}`);
    if (removals.length > 0) shares.push(percent(passed, removals.length));
  }

  if (check && !(worktree in REMOVAL_PROJECTS)) {
    const root = resolve(worktree);
    if (git(root, "status", "--porcelain", "-uno")) throw new Error(`${root} has changes, which would be lost`);
    await prove(basename(root), removalsOf(await listedIn(root, false)), checker(root, check));
    return { ok: shares[0] === 100, summary: "1 application" };
  }
  for (const name of args.length > 0 ? args : Object.keys(REMOVAL_PROJECTS)) {
    const project = REMOVAL_PROJECTS[name];
    if (!project)
      throw new Error(`no project is called ${name}: choose from ${Object.keys(REMOVAL_PROJECTS).join(", ")}`);
    const { root, env } = project.prepare();
    commitAll(root);
    const usual = await listedIn(root, false);
    if (project.knip) compareWithKnip(root, project.knip, usual);
    const all = [usual, { ...(await listedIn(root, true)), exports: [] }].flatMap(removalsOf);
    await prove(name, [...new Map(all.map((each) => [each.id, each])).values()], checker(root, project.check, env));
  }
  const held = shares.filter((share) => share >= TARGET).length;
  return { ok: held > 0 && held === shares.length, summary: `${held}/${shares.length} projects` };
});

async function listedIn(root: string, include_public: boolean): Promise<Found> {
  const session = openSession(product(), root);
  async function all(cursor?: string): Promise<Found> {
    const args = { include_public, limit: 500, cursor };
    const page = await session.call<Found & { next_cursor: string | null }>("dead_code", args);
    if (!page.next_cursor) return page;
    const rest = await all(page.next_cursor);
    return {
      symbols: [...page.symbols, ...rest.symbols],
      exports: [...page.exports, ...rest.exports],
      files: [...page.files, ...rest.files],
    };
  }
  try {
    return await all();
  } finally {
    session.close();
  }
}

function checker(root: string, check: string, env: NodeJS.ProcessEnv = {}): Check {
  function failure(): string | undefined {
    const options = {
      cwd: root,
      env: { ...cleanEnv(), ...env },
      encoding: "utf8",
      timeout: 1_200_000,
      maxBuffer: 2 ** 28,
    } as const;
    const { status, stdout, stderr } = spawnSync("sh", ["-c", check], options);
    const imports = [...(stdout + stderr).matchAll(UNUSED_IMPORT)];
    for (const [, file = "", line] of imports) {
      const lines = readFileSync(join(root, file), "utf8").split("\n");
      writeFileSync(join(root, file), lines.with(Number(line) - 1, "").join("\n"));
    }
    return imports.length > 0 ? failure() : status === 0 ? undefined : `exit ${status}\n${stdout}${stderr}`;
  }
  return async (removals) => {
    try {
      await remove(root, removals);
      return failure();
    } finally {
      git(root, "checkout", "-q", ".");
    }
  };
}

/** Tries all at once, and halves only what fails. */
async function breaking(removals: Removal[], failureWithout: Check): Promise<Removal[]> {
  const output = removals.length > 0 && (await failureWithout(removals));
  if (!output) return [];
  console.log(output.slice(-1500));
  const unchanged = await failureWithout([]);
  if (unchanged) throw new Error(`fails on unchanged code: ${unchanged.slice(-300)}`);
  const passed: Removal[] = [];
  async function passes(group: Removal[]): Promise<boolean> {
    const isFine = !(await failureWithout([...passed, ...group]));
    if (isFine) passed.push(...group);
    return isFine;
  }
  async function search(group: Removal[]): Promise<Removal[]> {
    if (group.length === 1) return group;
    const middle = group.length >> 1;
    const failing: Removal[] = [];
    for (const half of [group.slice(0, middle), group.slice(middle)])
      if (!(await passes(half))) failing.push(...(await search(half)));
    return failing;
  }
  const broken: Removal[] = [];
  // One may have failed only because the dead code that uses it was still there.
  for (const removal of await search(removals)) if (!(await passes([removal]))) broken.push(removal);
  return broken;
}

/** Compares the unused files and exports. Knip does not look at what is not exported. */
function compareWithKnip(root: string, entry: string[], found: Found): void {
  const bin = join(dirname(install("knip@6.56.0").resolve("knip")), "../bin/knip.js");
  const config = join(root, "knip.json");
  writeFileSync(config, JSON.stringify({ entry, project: ["src/**/*.ts"], vitest: false }));
  const args = [bin, "--include", "files,exports,types", "--reporter", "json", "--no-exit-code"];
  type Issue = { file: string } & Partial<Record<"files" | "exports" | "types", { name: string }[]>>;
  const { issues }: { issues: Issue[] } = JSON.parse(run(process.execPath, args, { cwd: root }));
  rmSync(config);
  const theirs = new Set(
    issues.flatMap(({ file, files = [], exports = [], types = [] }) =>
      files.length > 0 ? file : [...exports, ...types].map(({ name }) => `${file}#${name}`),
    ),
  );
  const named = [...found.symbols, ...found.exports].filter(({ file }) => !found.files.includes(file));
  const ours = new Set([...found.files, ...named.map(({ file, name }) => `${file}#${name}`)]);
  console.log(
    `knip lists ${theirs.size}, dead_code ${ours.size}, both ${[...ours].filter((id) => theirs.has(id)).length}`,
  );
  for (const id of theirs) if (!ours.has(id)) console.log(`  only knip: ${id}`);
  for (const id of ours) if (!theirs.has(id)) console.log(`  only dead_code: ${id}`);
}
