/**
 * Proves `dead_code` by deleting what it lists from real projects.
 *
 *   tsx bench/dead-code.ts [-v] [zod | click | cobra | gson | regex-syntax ...]
 *
 * At least 98% of the removals must leave the build and the tests passing. A tidy library has little dead code, so each
 * is also judged with `include_public`, as a program would be. Needs `pip`, `go`, `mvn` and `cargo`.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cleanEnv, commitAll, install, run } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { REMOVAL_PROJECTS, type RemovalProject } from "./lib/removal-projects.ts";
import { percent, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";

const TARGET = 98;
const BELONGS_TO_NEXT = /^\s*(\/\/|\/?\*|#\[|@)/;

interface Listed {
  id: string;
  name: string;
  file: string;
}

/** Without lines, the whole file. */
interface Removal extends Pick<Listed, "id" | "file"> {
  start_line?: number;
  end_line?: number;
}

interface Found {
  symbols: (Listed & Removal)[];
  test_only: Listed[];
  exports: Listed[];
  files: string[];
}

await script("dead-code", async ({ verbose, args }) => {
  const shares: number[] = [];
  for (const name of args.length > 0 ? args : Object.keys(REMOVAL_PROJECTS)) {
    const project = REMOVAL_PROJECTS[name];
    if (!project)
      throw new Error(`no project is called ${name}: choose from ${Object.keys(REMOVAL_PROJECTS).join(", ")}`);
    const { root, env } = project.prepare();
    commitAll(root);
    const [usual, withPublic] = (await listedIn(root)) as [Found, Found];
    if (project.knip) compareWithKnip(root, project.knip, usual);
    const removalsOf = ({ files, symbols }: Found): Removal[] => [
      ...files.map((file) => ({ id: file, file })),
      ...symbols,
    ];
    const removals = [...new Map([usual, withPublic].flatMap(removalsOf).map((each) => [each.id, each])).values()];
    const broken = breaking(removals, checker(project, root, env));
    const passed = removals.length - broken.length;
    console.log(
      `${name}: ${passed} of ${removals.length} removals pass; ${removalsOf(usual).length} are listed by default`,
    );
    for (const each of verbose ? removals : broken)
      console.log(`  ${broken.includes(each) ? "breaks" : "passes"} ${each.id}`);
    if (removals.length > 0) shares.push(percent(passed, removals.length));
  }
  const held = shares.filter((share) => share >= TARGET).length;
  return { ok: held > 0 && held === shares.length, summary: `${held}/${shares.length} projects` };
});

async function listedIn(root: string): Promise<Found[]> {
  const session = openSession(product(), root);
  async function all(include_public: boolean, cursor?: string): Promise<Found> {
    const args = { include_public, limit: 500, cursor };
    const page = await session.call<Found & { next_cursor: string | null }>("dead_code", args);
    if (!page.next_cursor) return page;
    const rest = await all(include_public, page.next_cursor);
    return {
      symbols: [...page.symbols, ...rest.symbols],
      test_only: [...page.test_only, ...rest.test_only],
      exports: [...page.exports, ...rest.exports],
      files: [...page.files, ...rest.files],
    };
  }
  try {
    return [await all(false), await all(true)];
  } finally {
    session.close();
  }
}

/** Gives the output of the project's check if it fails once `removals` are made. */
function checker({ check, filler, unusedImport }: RemovalProject, root: string, env: NodeJS.ProcessEnv) {
  function edit(file: string, change: (lines: string[]) => void): void {
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    change(lines);
    writeFileSync(join(root, file), lines.join("\n"));
  }
  function blank(lines: string[], { start_line = 1, end_line = 1 }: Removal): void {
    const indent = /^\s*/.exec(lines[start_line - 1] ?? "")?.[0];
    let first = start_line - 1;
    while (BELONGS_TO_NEXT.test(lines[first - 1] ?? "")) first--;
    lines.fill("", first, end_line);
    if (filler) lines[first] = indent + filler;
  }
  function failure(): string | undefined {
    const options = {
      cwd: root,
      env: { ...cleanEnv(), ...env },
      encoding: "utf8",
      timeout: 600_000,
      maxBuffer: 2 ** 28,
    } as const;
    const { status, stdout, stderr } = spawnSync("sh", ["-c", check], options);
    const imports = unusedImport ? [...stderr.matchAll(unusedImport)] : [];
    for (const [, file = "", line] of imports) edit(file, (lines) => lines.fill("", Number(line) - 1, Number(line)));
    return imports.length > 0 ? failure() : status === 0 ? undefined : stdout + stderr;
  }
  return (removals: Removal[]) => {
    run("git", ["checkout", "-q", "."], { cwd: root, env: cleanEnv() });
    for (const [file, own] of Map.groupBy(removals, ({ file }) => file)) {
      if (own.some(({ start_line }) => start_line === undefined)) rmSync(join(root, file));
      else edit(file, (lines) => own.map((removal) => blank(lines, removal)));
    }
    return failure();
  };
}

/** Tries all at once, and halves only what fails. */
function breaking(removals: Removal[], failureWithout: (removals: Removal[]) => string | undefined): Removal[] {
  const output = removals.length > 0 && failureWithout(removals);
  if (!output) return [];
  console.log(output.slice(-1500));
  const unchanged = failureWithout([]);
  if (unchanged) throw new Error(`fails on unchanged code: ${unchanged.slice(-300)}`);
  const passed: Removal[] = [];
  function passes(group: Removal[]): boolean {
    const isFine = !failureWithout([...passed, ...group]);
    if (isFine) passed.push(...group);
    return isFine;
  }
  function search(group: Removal[]): Removal[] {
    if (group.length === 1) return group;
    const middle = group.length >> 1;
    return [group.slice(0, middle), group.slice(middle)].flatMap((half) => (passes(half) ? [] : search(half)));
  }
  // One may have failed only because the dead code that uses it was still there.
  return search(removals).filter((removal) => !passes([removal]));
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
