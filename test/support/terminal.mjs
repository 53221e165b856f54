// The real `pi` in its terminal UI, under a private tmux server, with a scripted model.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { devNull } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { prepareLaunch } from "./pi-driver.mjs";

/** Takes the options of `startPi`. Each of `steps` is the model's next reply: a text, a call, or a function giving one. */
export async function startTerminal({ steps = [], columns = 110, rows = 40, ...options }) {
  const launch = await prepareLaunch(options, (request, answer) => {
    const next = steps.shift() ?? "Done.";
    const step = typeof next === "function" ? next(request) : next;
    answer(
      typeof step === "string" ? { text: step } : { calls: [{ id: `call_${randomUUID().slice(0, 8)}`, ...step }] },
    );
  });
  const server = ["-u", "-f", devNull, "-S", join(launch.env.HOME, "tmux")];
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], { env: launch.env, encoding: "utf8" });
  const size = ["-x", String(columns), "-y", String(rows)];
  const keys = ["start-server", ";", "set", "-g", "extended-keys", "on", ";"];
  tmux(...keys, "new-session", "-d", ...size, "-c", launch.cwd, launch.command, ...launch.args);

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  return {
    screen,
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", text),
    /** Resolves to the first screen that matches. */
    async see(pattern, timeoutMs = 90_000) {
      for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(100)) {
        const now = screen();
        if (pattern.test(now)) return now;
      }
      throw new Error(`The screen never showed ${pattern}:\n${screen()}`);
    },
    stop() {
      tmux("kill-server");
      launch.cleanup();
    },
  };
}
