import { expect, onTestFinished, test, vi } from "vitest";
import { BuiltinBackend } from "../../../src/backends/builtin/backend.ts";
import { ownRoute } from "../../../src/runtime/route.ts";
import { scratch, writeFiles } from "../../support/project.ts";
import { chainOfFiles } from "../../support/session.ts";

test("an outline overtakes an index build, which stays in the footer until its call is cancelled", async () => {
  vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home"));
  const cwd = writeFiles(scratch(), chainOfFiles(3000));
  const { signal } = new AbortController();
  const engine = new BuiltinBackend({ cwd, signal, background() {}, statusChanged() {} }, []);
  onTestFinished(() => engine.close());
  const send = (name, args, more = {}) =>
    engine.send({ entry: engine.tool(`tracedecay_${name}`).entry, args, route: ownRoute(cwd), signal, ...more });

  const abort = new AbortController();
  const started = Promise.withResolvers();
  const slow = send("impact", { node_id: "step9" }, { signal: abort.signal, onProgress: started.resolve });
  await started.promise;
  expect((await send("source_outline", { file: "step1.ts" })).text).toContain("helper19");
  expect(engine.status.state).toBe("indexing");
  abort.abort();
  expect(await slow).toMatchObject({ outcome: "interrupted", text: "The call was aborted." });
  await expect.poll(() => engine.status.state, { timeout: 30_000 }).toBe("ready");
});
