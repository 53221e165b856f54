/**
 * Times the search for new breaks in a made-up project of 3,000 files, on a warm index: after one edit, again with
 * nothing changed, and after edits of 100 and of 1,000 files.
 *
 *   tsx bench/review-speed.ts
 *
 * One edit must take less than a fiftieth of a cold index, and ten times the files at most twelve times as long.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../src/engine/api/engine.ts";
import { newBreaks } from "../src/engine/features/review/compare.ts";
import { headOf } from "../src/engine/features/review/versions.ts";
import { Git } from "../src/engine/git/repository.ts";
import { commitAll, scratch } from "./lib/corpus.ts";
import { median, oneDecimal, script } from "./lib/script.ts";

const FILES = 3000;
const FUNCTIONS = 12;
const ROUNDS = 11;

function moduleOf(number: number, parameters = "", factor = 2): string {
  const other = (number + 1) % FILES;
  const functions = Array.from(
    { length: FUNCTIONS },
    (_, at) => `export function step${number}_${at}(load: number${at === 0 ? parameters : ""}) {
  if (load > ${at}) return step${other}_${at}(load * ${factor});
  return [load].map((part) => part + 1).length;
}\n`,
  );
  const names = functions.map((_, at) => `step${other}_${at}`);
  return `import { ${names.join(", ")} } from "../p${other % 30}/m${other}";\n${functions.join("")}`;
}

await script("review-speed", async () => {
  process.env.PI_TRACEDECAY_HOME = scratch("home");
  const root = scratch("project");
  const uncommitted = new Map<string, Uint8Array>();
  const write = (number: number, parameters?: string, factor?: number) => {
    mkdirSync(join(root, `p${number % 30}`), { recursive: true });
    const path = `p${number % 30}/m${number}.ts`;
    const content = Buffer.from(moduleOf(number, parameters, factor));
    writeFileSync(join(root, path), content);
    uncommitted.set(path, content);
  };
  for (let number = 0; number < FILES; number++) write(number);
  commitAll(root);
  uncommitted.clear();
  const engine = new Engine({ staysWarm: true });
  const request = { cwd: root, exclude: [], rescan: true };
  const git = new Git(root);
  async function timed(work: () => Promise<unknown>): Promise<number> {
    const start = performance.now();
    await work();
    return performance.now() - start;
  }
  /** The index's own update is left out, since any next call would make it. */
  async function afterEdit(edit: () => void, breaks: number): Promise<[first: number, repeat: number]> {
    const base = { ...(await headOf(git)), saved: new Map(uncommitted) };
    edit();
    await engine.call(request);
    return engine.inspect(request, async ({ project }) => {
      async function compare() {
        const found = await newBreaks(project, git, { base, head: { kind: "disk" } });
        if (found.length !== breaks) throw new Error(`found ${found.length} breaks, and not ${breaks}`);
      }
      return [await timed(compare), await timed(compare)];
    });
  }
  try {
    const cold = await timed(() => engine.call(request));
    const harmless = [];
    const breaking = [];
    for (let round = 0; round < ROUNDS; round++) {
      harmless.push(await afterEdit(() => write(round * 2, "", 3), 0));
      breaking.push(await afterEdit(() => write(100 + round * 2, ", rate: number"), 1));
    }
    const ofMany = async (first: number, count: number) =>
      (
        await afterEdit(() => Array.from({ length: count }, (_, at) => write(first + at * 2, ", rate: number")), count)
      )[0];
    const hundred = await ofMany(200, 100);
    const thousand = await ofMany(1000, 1000);
    const [quiet, loud] = [harmless, breaking].map((times) => median(times.map(([first]) => first))) as [
      number,
      number,
    ];
    const repeat = median(breaking.map(([, again]) => again));
    const ms = (time: number) => `${Math.round(time)} ms`;
    return {
      ok: quiet < cold / 50 && thousand < 12 * hundred,
      summary: `cold index ${ms(cold)}; a harmless edit ${ms(quiet)}, a breaking one ${ms(loud)}, a repeat ${ms(repeat)}; 100 files ${ms(hundred)}, 1,000 files ${oneDecimal(thousand / hundred)} times that`,
    };
  } finally {
    engine.close();
  }
});
