/** What a user of a large project waits for, against its cold index.   tsx bench/waits.ts */
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratch } from "./lib/corpus.ts";
import { type BenchEngine, product } from "./lib/engines.ts";
import { measureCommands, timed, warmMedian } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { checkOutSpec } from "./lib/sources.ts";
import { ADDED_NAMES } from "./lib/workload.ts";

/** `file` is one that much of the project uses, and `addition` declares a function and a caller of it. */
const CORPORA = [
  {
    spec: "go:github.com/hashicorp/terraform@v1.5.7",
    file: "internal/tfdiags/diagnostics.go",
    addition: (name: string) => `func ${name}() {}\nfunc ${name}User() { ${name}() }`,
  },
  {
    spec: "maven:org.hibernate:hibernate-core:5.6.15.Final",
    file: "org/hibernate/HibernateException.java",
    addition: (name: string) => `class Has${name} { static void ${name}() {} static void user() { ${name}(); } }`,
  },
  {
    spec: "pip:django==5.1.4",
    file: "django/core/exceptions.py",
    addition: (name: string) => `def ${name}(): pass\ndef ${name}_user(): ${name}()`,
  },
];
/** How many times faster than the cold index. */
const TARGETS = { "new declaration": 100, "second worktree": 4, "first outline": 10 };
const MAX_MEGABYTES = 600;

async function inSession(
  engine: BenchEngine,
  root: string,
  work: (session: ReturnType<typeof openSession>) => Promise<number>,
) {
  const session = openSession(engine, root);
  return await work(session).finally(session.close);
}

async function measure({ spec, file, addition }: (typeof CORPORA)[number]) {
  const [engine, root, worktree] = [product(), checkOutSpec(spec), join(scratch("worktree"), "second")];
  const cold = await measureCommands(engine, root, [["sync"]]);
  run("git", ["worktree", "add", "-q", "--detach", worktree], { cwd: root });
  const times: Record<keyof typeof TARGETS, number> = {
    "second worktree": await inSession(engine, worktree, ({ call }) =>
      timed(() => call("tracedecay_impact", { node_id: file, max_depth: 1 })),
    ),
    "first outline": await inSession(product(), worktree, ({ call }) =>
      timed(() => call("tracedecay_source_outline", { file })),
    ),
    "new declaration": await inSession(engine, root, ({ call }) =>
      warmMedian(ADDED_NAMES, (name) => {
        appendFileSync(join(root, file), `\n${addition(name)}\n`);
        return timed(async () => {
          const { total } = await call<{ total: number }>("tracedecay_callers", { node_id: name });
          if (total !== 1) throw new Error(`${name} has ${total} callers, not one`);
        });
      }),
    ),
  };
  console.log(
    `${spec}: cold index ${oneDecimal(cold.milliseconds / 1000)} s, ${Math.round(cold.megabytes)} MB (<=${MAX_MEGABYTES})`,
  );
  const held = Object.entries(TARGETS).map(([wait, target]) => {
    const time = times[wait as keyof typeof TARGETS];
    console.log(`  ${wait}: ${Math.round(time)} ms, ${oneDecimal(cold.milliseconds / time)}x (>=${target})`);
    return cold.milliseconds / time >= target;
  });
  return [...held, cold.megabytes <= MAX_MEGABYTES];
}

await script("waits", async () => {
  const held: boolean[] = [];
  for (const corpus of CORPORA) held.push(...(await measure(corpus)));
  return { ok: held.every(Boolean), summary: `${held.filter(Boolean).length} of ${held.length} targets` };
});
