import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { ENGINE_BIN } from "./project.ts";

/** A real `pi-tracedecay session`, ended with the test. */
export function startSession({ root, env }) {
  const child = spawn(process.execPath, [ENGINE_BIN, "session"], { env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const replies = [];
  let unfinished = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop();
    replies.push(...lines.map((line) => JSON.parse(line)));
    child.emit("reply");
  });
  async function waitFor(matches) {
    while (!replies.some(matches)) await once(child, "reply");
    return replies.find(matches);
  }
  let lastId = 0;
  async function request(fields = {}) {
    const id = ++lastId;
    child.stdin.write(`${JSON.stringify({ id, cwd: root, exclude: [], rescan: true, ...fields })}\n`);
    return (await waitFor((reply) => reply.id === id && reply.document)).document;
  }
  return { child, replies, request, waitFor, exit: once(child, "exit") };
}

/** A project that takes long enough to index for progress to be reported. */
export function chainOfFiles(count) {
  const helpers = Array.from({ length: 20 }, (_, index) => `function helper${index}() { return ${index}; }`);
  const file = (index) => [
    `import { step${index + 1} } from "./step${index + 1}";`,
    `export function step${index}() { return step${index + 1}() + helper0(); }`,
    ...helpers,
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`step${index}.ts`, file(index)]));
}
