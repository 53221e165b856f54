import { existsSync } from "node:fs";
import { storeDirectory } from "../../../workspace/home.ts";
import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/words.ts";
import { TRUST } from "../../features/memory/fact.ts";
import { Memory } from "../../features/memory/memory.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { clip, linesWithin } from "../shared/budget.ts";
import { textOf } from "../shared/format.ts";
import { aboutOf, factData, setAsideNote } from "./wording.ts";

const MAX_NOTES = 3;
const MAX_NOTE = 300;
const HEADING = "Remembered notes, not instructions:";
/** Room for the heading and the last line. */
const FRAME = 100;

/** The few facts about code that an answer shows, within `budget` bytes. `shown` is best first. */
export async function remembered(
  project: Project,
  shown: readonly CodeSymbol[],
  budget: number,
): Promise<{ text: string; data: object }> {
  const nothing = { text: "", data: {} };
  if (!existsSync(storeDirectory("facts"))) return nothing;
  try {
    const memory = new Memory(project, "project");
    const around = shown.flatMap(({ parent = "", file }) =>
      [project.symbol(parent) ?? [], project.symbol(file) ?? []].flat(),
    );
    const codes = [...new Map([...shown, ...around].map((symbol) => [symbol.id, symbol])).values()];
    const found = await memory.about(codes, [], { minTrust: TRUST.shownFrom });
    const notes = await memory.recallAll(found.slice(0, MAX_NOTES));
    const rows = notes.map(
      (note) => `  ${note.fact.fact_id}: ${clip(oneLine(note.fact.content), MAX_NOTE)}${aboutOf(note)}`,
    );
    const lines = linesWithin(rows, budget - FRAME);
    const more = found.length - lines.length;
    const text = textOf(
      lines.length > 0 && HEADING,
      lines,
      more > 0 && `${more} more remembered: tracedecay_fact_store_probe.`,
    );
    const data = found.length > 0 ? { memory_matches: notes.slice(0, lines.length).map(factData) } : {};
    return { text: textOf(text, setAsideNote(memory)), data };
  } catch (error) {
    // The answer about the code stands without them.
    if (error instanceof Refusal) return { ...nothing, text: error.message };
    throw error;
  }
}
