/** Sorts the places that spell the name into edits and possible uses. */
import { LineMap } from "../../../base/line-map.ts";
import type { Mention } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Family } from "./family.ts";
import type { RenamePlan } from "./model.ts";
import type { Survey } from "./survey.ts";
import { type Verdict, verdictOn } from "./verdict.ts";

const ALIKE = "This member may stand for it, since objects match by the names of their members.";

type Sites = Pick<RenamePlan, "edits" | "possible">;

export function sitesIn(survey: Survey, family: Family, symbol: CodeSymbol, newName: string): Sites {
  const sites: Sites = { edits: [], possible: [] };
  for (const file of survey.files) {
    const lines = new LineMap(file.text);
    for (const mention of file.mentions) {
      const verdict = verdictOn(mention, file, family, symbol);
      const site = { file: file.path, line: lines.lineAt(mention.start) };
      if (verdict === "possible") sites.possible.push(site);
      else if (verdict === "alike") sites.possible.push({ ...site, reason: ALIKE });
      else if (verdict !== "unrelated")
        sites.edits.push({ ...site, ...rewriting(mention, verdict, file.text, symbol.name, newName) });
    }
  }
  for (const { path, text, offsets } of survey.unwritable) {
    const lines = new LineMap(text);
    for (const offset of offsets) sites.possible.push({ file: path, line: lines.lineAt(offset) });
  }
  return sites;
}

/** In `Point { x }` one word is a field and a variable, so both are written out. */
function rewriting(mention: Mention, verdict: Verdict, text: string, name: string, newName: string) {
  const { start, shorthand, place, rewrite } = mention;
  const end = start + name.length;
  const plain = { isDeclaration: place === "declaration", isUse: place === "use", start, end, nameOffset: 0 };
  if (!shorthand) return { ...plain, text: newName, ...rewrite?.(newName) };
  if (verdict === "variable") return { ...plain, text: `${name}: ${newName}`, nameOffset: name.length + 2 };
  return { ...plain, start: shorthand.start, text: `${newName}: ${text.slice(shorthand.start, end)}` };
}
