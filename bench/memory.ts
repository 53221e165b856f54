/** Search over 10,000 facts and over 1,000 saved conversations, made of the lines of rxjs's comments.   tsx bench/memory.ts */
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { message, saveConversation } from "../test/support/conversations.ts";
import { run, scratch } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { timed, warmMedian } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { checkOut } from "./lib/sources.ts";
import { QUESTIONS } from "./lib/workload.ts";

const [FACTS, CONVERSATIONS, MESSAGES] = [10_000, 1000, 40];
const LIMIT_MS = 100;

await script("memory", async () => {
  const [engine, root] = [product(), checkOut("npm", "rxjs@7.8.2")];
  const sources = globSync("src/**/*.ts", { cwd: root })
    .sort()
    .map((path) => readFileSync(join(root, path), "utf8"));
  const lines = sources.flatMap((text) => text.match(/(?<=^ \* )[A-Za-z ,.]{40,}$/gm) ?? []);
  const prose = (seed: number, count: number) =>
    Array.from({ length: count }, (_, at) => lines[(seed * 31 + at * 977) % lines.length]).join(" ");

  const date = new Date().toISOString();
  const plain = {
    scope: "project",
    category: "general",
    tags: [],
    entities: [],
    trust: 0.5,
    created_at: date,
    updated_at: date,
  };
  const facts = Array.from({ length: FACTS }, (_, n) => ({
    ...plain,
    fact_id: `fact-${n}`,
    content: `${prose(n, 2)} (${n})`,
  }));
  run(process.execPath, [...engine.argv, "memory", "import", "-"], {
    cwd: root,
    env: engine.env,
    input: JSON.stringify({ format: 1, facts }),
  });

  engine.env.PI_CODING_AGENT_DIR = scratch("agent");
  for (let n = 0; n < CONVERSATIONS; n++) {
    const entries = Array.from({ length: MESSAGES }, (_, at) =>
      message(at % 2 ? "assistant" : "user", prose(n * MESSAGES + at, 5)),
    );
    saveConversation(engine.env.PI_CODING_AGENT_DIR, root, `conversation-${n}`, entries);
  }

  const session = openSession(engine, root);
  const search = (tool: string) =>
    warmMedian(QUESTIONS, (query) =>
      timed(async () => {
        const { hits } = await session.call<{ hits: unknown[] }>(tool, { query });
        if (hits.length === 0) throw new Error(`${tool} found nothing for "${query}"`);
      }),
    );
  try {
    const [inFacts, inMessages] = [await search("fact_store_search"), await search("message_search")];
    const summary = `facts ${oneDecimal(inFacts)} ms, conversations ${oneDecimal(inMessages)} ms (each <${LIMIT_MS})`;
    return { ok: Math.max(inFacts, inMessages) < LIMIT_MS, summary };
  } finally {
    session.close();
  }
});
