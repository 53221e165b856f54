import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import type { CodegraphBackend, Setup } from "../../backends/codegraph/backend.ts";
import type { Host } from "../host.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

interface Badge {
  icon: string;
  color: ThemeColor;
  text: string;
}

/** Adds the `CG` badge. Returns the function that redraws it, and runs the spinner while a setup is under way. */
export function addCodegraphBadge(host: Host, backend: CodegraphBackend, ownRoot: string | undefined): () => void {
  const isTerminal = host.ctx.mode === "tui";
  host.addBadge("pi-codegraph", () => {
    const badge = badgeFor(backend, ownRoot, isTerminal);
    if (!badge) return undefined;
    const { icon, color, text } = badge;
    const { ui } = host.ctx;
    return isTerminal ? `${ui.theme.fg(color, icon)} ${ui.theme.fg("dim", text)}` : `${icon} ${text}`;
  });

  let nextFrame: NodeJS.Timeout | undefined;
  host.onClose(() => clearTimeout(nextFrame));
  return function refresh() {
    clearTimeout(nextFrame);
    host.statusChanged();
    const isSpinning = isTerminal && !host.signal.aborted && activeSetup(backend);
    if (isSpinning) nextFrame = setTimeout(() => host.background(refresh), FRAME_MS);
  };
}

const activeSetup = ({ setups }: CodegraphBackend): Setup | undefined =>
  setups.values().find(({ state }) => state === "indexing" || state === "busy");

function badgeFor(backend: CodegraphBackend, ownRoot: string | undefined, isAnimated: boolean): Badge | undefined {
  const { setups, isUnavailable, runningQueries } = backend;
  if (isUnavailable) return { icon: "!", color: "warning", text: "CG: prerequisites missing" };
  const active = activeSetup(backend);
  if (active) return progressBadge(active, isAnimated);
  if (runningQueries > 0) return { icon: "●", color: "accent", text: "CG" };
  if (setups.values().some(({ state }) => state === "corrupt")) {
    return { icon: "!", color: "error", text: "CG: setup failed" };
  }
  const own = ownRoot === undefined ? undefined : setups.get(ownRoot);
  if (!own) return undefined;
  return own.state === "ready"
    ? { icon: "✓", color: "success", text: "CG · indexed" }
    : { icon: "○", color: "dim", text: "CG · missing" };
}

function progressBadge({ state, since }: Setup, isAnimated: boolean): Badge {
  const elapsedMs = isAnimated ? Date.now() - since : 0;
  const activity = state === "busy" ? "waiting for index" : "indexing";
  return {
    icon: SPINNER.charAt(Math.floor(elapsedMs / FRAME_MS) % SPINNER.length),
    color: "dim",
    text: `CG · ${activity}${isAnimated ? ` ${Math.floor(elapsedMs / 1000)}s` : ""}`,
  };
}
