import { join, relative } from "node:path";
import type { Staleness } from "../../backends/graphify/freshness.ts";
import { type Artifact, artifactsIn, type Output } from "../../backends/graphify/output.ts";
import { findProgram } from "../../process/find.ts";
import { packagePath } from "../../workspace/package.ts";
import { shellWord } from "../../workspace/shell-word.ts";

const MAX_NAMED_FILES = 3;

export const SKILL_FILE = packagePath("skills/graphify/SKILL.md");

export const INSTALL_ADVICE =
  "graphify is not on PATH. To install it, run `uv tool install graphifyy` or `pipx install graphifyy`.";
const NO_INSTALL = "graphify is not on PATH: never install it unless the user asks.";

/** An output folder as seen from Pi's working directory. */
export interface OutputPlace extends Output {
  cwd: string;
}

export const hasCli = (): boolean => findProgram("graphify") !== undefined;

export const isStale = ({ changed, isFlagged }: Staleness): boolean => isFlagged || changed.length > 0;

const shown = ({ cwd, folder }: OutputPlace, file = "") => relative(cwd, join(folder, file));
const where = ({ cwd, root }: OutputPlace) => (cwd === root ? "" : ` (after \`cd ${shellWord(relative(cwd, root))}\`)`);

/** The system prompt's section. Staleness is left to tool results, so that an edit does not break caching. */
export function guidanceFor(place: OutputPlace): string {
  const artifacts = artifactsIn(place);
  const more = `${hasCli() ? "" : `${NO_INSTALL} `}More commands: ${SKILL_FILE}`;
  if (artifacts.length === 0) {
    return `${shown(place)}/ holds no graphify graph yet. \`graphify update .\`${where(place)} builds one. ${more}`;
  }
  const questions =
    `- A specific question${where(place)}: \`graphify query "question"\`, \`graphify path "A" "B"\` or ` +
    '`graphify explain "X"`. Do not read a report first.';
  return [
    `${shown(place)}/ holds a graphify knowledge graph. Use it before a broad search of raw files.`,
    ...(artifacts.includes("graph.json") ? [questions] : []),
    `- Orientation or architecture: ${orientation(place, artifacts)}.`,
    "Then read just the source files it points to. When a result says the graph is stale, run `graphify update .` " +
      "before relying on it for changed code.",
    more,
  ].join("\n");
}

function orientation(place: OutputPlace, artifacts: Artifact[]): string {
  const [best, next] = artifacts.filter((name) => name !== "graph.json").map((name) => shown(place, name));
  if (!best) return `there is only ${shown(place, "graph.json")}, so query it or search in it, and never read it whole`;
  return `start at ${best}${next ? `, then ${next}` : ""}`;
}

export function reminderFor(place: OutputPlace): string {
  const artifacts = artifactsIn(place);
  const canAsk = artifacts.includes("graph.json") && hasCli();
  const ask = canAsk ? `try \`graphify query "question"\`${where(place)}. For orientation, ` : "";
  return `graphify: this project has a knowledge graph. Before more broad searches, ${ask}${orientation(place, artifacts)}.`;
}

export function staleNoteFor(place: OutputPlace, { changed, isFlagged }: Staleness): string {
  const unnamed = changed.length - MAX_NAMED_FILES;
  const names = `${changed.slice(0, MAX_NAMED_FILES).join(", ")}${unnamed > 0 ? ` and ${unnamed} more` : ""}`;
  const causes = [
    ...(changed.length > 0 ? [`${names} changed since it was built`] : []),
    ...(isFlagged ? [`${shown(place, "needs_update")} is set`] : []),
  ];
  const advice = `Run \`graphify update .\`${where(place)} before relying on it for what changed.`;
  return `graphify: the graph is stale: ${causes.join(", and ")}. ${advice}`;
}
