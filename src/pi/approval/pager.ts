import type { ExtensionContext, Theme } from "@earendil-works/pi-coding-agent";
import { type KeyId, matchesKey, truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";

/** Rows left to the pager's own hint and to Pi's footer. */
const RESERVED_ROWS = 7;
const CLOSING_KEYS: KeyId[] = ["escape", "enter", "q", "ctrl+c"];

export function paintDiffLine(line: string, theme: Theme): string {
  if (/^(?:\+\+\+ |--- |@@ )/.test(line)) return theme.fg("muted", line);
  if (line.startsWith("+")) return theme.fg("toolDiffAdded", line);
  return theme.fg(line.startsWith("-") ? "toolDiffRemoved" : "text", line);
}

/** Shows all of `lines`, scrollable, until the user goes back or the call is aborted. */
export function showPager(ctx: ExtensionContext, lines: string[], signal: AbortSignal): Promise<void> {
  return ctx.ui.custom<void>((tui, theme, _keybindings, done) => {
    const close = () => done();
    signal.addEventListener("abort", close);
    const height = () => Math.max(tui.terminal.rows - RESERVED_ROWS, 3);
    let wrapped = { width: 0, rows: [] as string[] };
    let top = 0;
    return {
      render(width) {
        if (wrapped.width !== width) {
          wrapped = { width, rows: lines.flatMap((line) => wrapTextWithAnsi(paintDiffLine(line, theme), width)) };
        }
        top = Math.max(0, Math.min(top, wrapped.rows.length - height()));
        const rows = wrapped.rows.slice(top, top + height());
        const hint = `${top + 1}-${top + rows.length} of ${wrapped.rows.length} · ↑↓ PgUp PgDn Home End scroll · Esc back`;
        return [...rows, truncateToWidth(theme.fg("accent", hint), width)];
      },
      handleInput(data) {
        const page = height();
        const all = wrapped.rows.length;
        const moves = { up: -1, down: 1, pageUp: -page, pageDown: page, space: page, home: -all, end: all };
        for (const [key, rows] of Object.entries(moves)) if (matchesKey(data, key as KeyId)) top += rows;
        if (CLOSING_KEYS.some((key) => matchesKey(data, key))) close();
        else tui.requestRender();
      },
      invalidate() {
        wrapped.width = 0;
      },
      dispose: () => signal.removeEventListener("abort", close),
    };
  });
}
