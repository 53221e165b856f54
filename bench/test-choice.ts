/**
 * Measures `affected` by breaking code: 30 functions of a project, one at a time, are made to throw on entry.
 *
 *   tsx bench/test-choice.ts [-v] [zod | click | jinja | cobra | mux ...]
 *
 * A break counts if the project's suite catches it. The printed commands, which run the top ten tests, must catch 85%
 * of those, and the listed test files 98%. Needs `pip` and `go`.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../src/engine/base/digest.ts";
import { cleanEnv, commitAll } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { oneDecimal, percent, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { SUITES, type Suite } from "./lib/suites.ts";

const BREAKS = 30;
const TARGETS = { top: 85, list: 98 };

interface Affected {
  affected_tests: string[];
  commands: { cwd: string; command: string }[];
}

/** The narrowest choice of tests that catches a break. */
type Catcher = "top" | "list" | "suite" | "none";

await script("test-choice", async ({ verbose, args }) => {
  const results: boolean[] = [];
  for (const name of args.length > 0 ? args : Object.keys(SUITES)) {
    const suite = SUITES[name];
    if (!suite) throw new Error(`no project is called ${name}: choose from ${Object.keys(SUITES).join(", ")}`);
    const outcomes = await breakEach(suite, verbose);
    const caught = outcomes.filter(({ catcher }) => catcher !== "none");
    const top = caught.filter(({ catcher }) => catcher === "top").length;
    const list = caught.filter(({ catcher }) => catcher !== "suite").length;
    const share = percent(
      outcomes.reduce((sum, { listed }) => sum + listed, 0),
      outcomes.length,
    );
    console.log(
      `${name}: the suite catches ${caught.length} of ${outcomes.length}, the list ${list}, the top ten ${top}; the list holds ${oneDecimal(share)}% of the test files`,
    );
    results.push(percent(top, caught.length) >= TARGETS.top && percent(list, caught.length) >= TARGETS.list);
  }
  return { ok: results.every(Boolean), summary: `${results.filter(Boolean).length}/${results.length} projects` };
});

async function breakEach(suite: Suite, verbose: boolean): Promise<{ catcher: Catcher; listed: number }[]> {
  const { root, env } = suite.prepare();
  commitAll(root);
  const run = (command: string, cwd = ".") =>
    spawnSync("sh", ["-c", command], {
      cwd: join(root, cwd),
      env: { ...cleanEnv(), ...env },
      encoding: "utf8",
      timeout: 300_000,
      maxBuffer: 2 ** 28,
    });
  const fails = (command: string, cwd?: string) => run(command, cwd).status !== 0;
  function mustPass(command: string, cwd?: string): void {
    const { status, stdout, stderr } = run(command, cwd);
    if (status !== 0)
      throw new Error(`fails on unbroken code: ${command.slice(0, 150)}: ${(stdout + stderr).slice(-300)}`);
  }

  const engine = product();
  const { nodes } = engine.graph(root);
  const allTests = nodes.filter(({ type, id }) => type === "file" && suite.testFiles.test(id)).map(({ id }) => id);
  mustPass(suite.command(root, allTests));
  // Hashes give an order that is as good as random, and the same in every run.
  const candidates = nodes
    .filter(({ type, sourceFile }) => (type === "function" || type === "method") && suite.sources.test(sourceFile))
    .sort((a, b) => (digest(a.id) < digest(b.id) ? -1 : 1));

  const session = openSession(engine, root);
  const outcomes: { catcher: Catcher; listed: number }[] = [];
  try {
    for (const { id, sourceFile } of candidates) {
      if (outcomes.length === BREAKS) break;
      const path = join(root, sourceFile);
      const original = readFileSync(path, "utf8");
      const broken = breakIn(original, await session.call("source_body", { node_id: id }), suite);
      if (!broken) continue;
      writeFileSync(path, broken);
      const { affected_tests, commands } = await session.call<Affected>("affected", { files: [sourceFile] });
      const listed = affected_tests.filter((file) => allTests.includes(file));
      const rest = allTests.filter((file) => !listed.includes(file));
      const catches = {
        top: () => commands.some(({ command, cwd }) => fails(command, cwd)),
        list: () => listed.length > 0 && fails(suite.command(root, listed)),
        suite: () => rest.length > 0 && fails(suite.command(root, rest)),
      };
      const catcher = (["top", "list", "suite"] as const).find((choice) => catches[choice]()) ?? "none";
      writeFileSync(path, original);
      // A command that fails for another reason would count as a catch.
      if (catcher === "top") for (const { command, cwd } of commands) mustPass(command, cwd);
      if (verbose) console.log(`  ${catcher.padEnd(5)} ${id} (${listed.length} of ${allTests.length} files)`);
      outcomes.push({ catcher, listed: listed.length / allTests.length });
    }
  } finally {
    session.close();
  }
  return outcomes;
}

/** Nothing for a function whose body is not a block on lines of its own. */
function breakIn(
  text: string,
  { body, start_line }: { body: string; start_line: number },
  suite: Suite,
): string | undefined {
  const opening = suite.opening.exec(body)?.[0];
  if (!opening) return undefined;
  const lines = text.split(/(?<=\n)/);
  lines.splice(start_line - 1 + opening.split("\n").length - 1, 0, suite.fault(/^ */.exec(body)?.[0] ?? ""));
  return lines.join("");
}
