/** What the package adds to Pi's start-up with warm caches, and to its first request.   tsx bench/startup.ts */
import { startPi } from "../test/support/pi-driver.mjs";
import { commitAll, scratch } from "./lib/corpus.ts";
import { catalogLoaded, standin, withPackage } from "./lib/pi.ts";
import { median, script } from "./lib/script.ts";

const ROUNDS = 15;
const MAX_ADDED_MS = 30;
const MAX_ADDED_CHARS = 8000;

async function requestChars(options: object, prepare = async (_pi: never) => {}): Promise<number> {
  const pi = await startPi(options);
  try {
    await prepare(pi as never);
    const { chars } = await pi.prompt();
    return chars.systemPrompt + chars.tools;
  } finally {
    await pi.stop();
  }
}

async function startupMs(options: object): Promise<number> {
  const pi = await startPi(options);
  await pi.stop();
  return pi.startupMs;
}

await script("startup", async () => {
  const cwd = scratch("project");
  commitAll(cwd);
  const setups = {
    "built-in engine": withPackage(cwd),
    "tracedecay, 230 tools": withPackage(cwd, { TRACEDECAY_BIN: standin() }),
  };
  const bareChars = await requestChars({ cwd });
  const rows = [];
  for (const [name, options] of Object.entries(setups)) {
    const chars = (await requestChars(options, catalogLoaded)) - bareChars;
    // In pairs, so that a slow moment of the machine falls on both.
    const pairs: [number, number][] = [];
    for (let round = 0; round < ROUNDS; round++) pairs.push([await startupMs({ cwd }), await startupMs(options)]);
    const bare = median(pairs.map(([without]) => without));
    const added = median(pairs.map(([without, withIt]) => withIt - without));
    console.log(`${name}: Pi alone ${Math.round(bare)} ms, added ${Math.round(added)} ms and ${chars} characters`);
    rows.push({ added, chars });
  }
  return {
    ok: rows.every(({ added, chars }) => added <= MAX_ADDED_MS && chars <= MAX_ADDED_CHARS),
    summary: `the limits are ${MAX_ADDED_MS} ms and ${MAX_ADDED_CHARS} characters`,
  };
});
