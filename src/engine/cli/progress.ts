import type { Progress } from "../model/protocol.ts";

/** Also the silence before the first report, so that a quick command shows none. */
const EVERY_MS = 250;
const CLEAR_LINE = "\r\x1b[K";

/** One line on stderr that is rewritten in place. Anything but a terminal gets nothing. */
export function progressLine(): { show(progress: Progress): void; clear(): void } {
  let shownAt = performance.now();
  let isShown = false;
  return {
    show({ phase, done, total }) {
      if (!process.stderr.isTTY || process.env.TERM === "dumb" || performance.now() - shownAt < EVERY_MS) return;
      shownAt = performance.now();
      isShown = true;
      process.stderr.write(`${CLEAR_LINE}Indexing: ${phase}${total > 0 ? ` ${done}/${total}` : ""}`);
    },
    clear() {
      if (isShown) process.stderr.write(CLEAR_LINE);
    },
  };
}
