import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { GuardReport, SessionReply, SessionRequest } from "../../src/engine/model/protocol.ts";
import { type BenchEngine, product } from "./engines.ts";

/** The warm engine, as Pi drives it. */
export function openSession({ argv, env }: BenchEngine, cwd: string) {
  const child = spawn(process.execPath, [...argv, "session"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** With `rescan` it looks at the files first, as the first call after a prompt or a shell command does. */
  async function answer<Data>(tool?: string, args?: object, { rescan = true, guard }: Partial<SessionRequest> = {}) {
    child.stdin.write(`${JSON.stringify({ id: 1, cwd, tool, args, guard, exclude: [], rescan })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const reply: SessionReply = JSON.parse(line.value);
      if (!("document" in reply)) continue;
      if (reply.document.isError)
        throw new Error(`${tool ?? "the request"} failed: ${reply.document.content[0]?.text}`);
      return { text: reply.document.content[0]?.text ?? "", data: reply.document.structuredContent as Data };
    }
    throw new Error("the engine ended before it answered");
  }

  const call = async <Data>(...request: Parameters<typeof answer>) => (await answer<Data>(...request)).data;

  const guard = (event: SessionRequest["guard"]) => call<GuardReport>(undefined, undefined, { guard: event });

  return { pid: child.pid as number, answer, call, guard, close: () => child.stdin.end(), ended: once(child, "exit") };
}

/** The wait for one call in a new process that has no index. It leaves no work running. */
export async function firstAnswer<Data>(root: string, tool: string, args: object) {
  const engine = product();
  const start = performance.now();
  const { call, close, ended } = openSession(engine, root);
  try {
    return { data: await call<Data>(tool, args), milliseconds: performance.now() - start };
  } finally {
    close();
    await ended;
  }
}
