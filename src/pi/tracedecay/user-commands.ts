import type { Host } from "../host.ts";

const POLL_MS = 500;

/**
 * Reports that a user's `!command` may have changed files. Pi announces one before it runs, and its end shows only as
 * an entry in the session, so every tool call in between counts as a moment of change, and so does the end.
 */
export function watchUserCommands(host: Host, onChange: () => void): void {
  let expected = 0;
  let timer: NodeJS.Timeout | undefined;
  const recorded = () =>
    host.ctx.sessionManager
      .getEntries()
      .filter((entry) => entry.type === "message" && entry.message.role === "bashExecution").length;

  function stop(): void {
    clearInterval(timer);
    timer = undefined;
  }
  function poll(): void {
    if (recorded() < expected) return;
    stop();
    onChange();
  }

  host.pi.on("user_bash", () => {
    expected = (timer ? expected : recorded()) + 1;
    timer ??= setInterval(() => host.background(poll), POLL_MS).unref();
    onChange();
  });
  host.pi.on("tool_call", () => void (timer && onChange()));
  host.onClose(stop);
}
