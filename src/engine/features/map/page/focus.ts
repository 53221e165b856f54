import type { Answers } from "./answers.ts";
import type { Atlas } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import type { Overlay, Tone } from "./data.ts";
import { type Bond, isGroup, isSymbol, liftBonds, lineageOf, type Place, withAncestors } from "./place.ts";

/** What the map shows beyond its circles: the selection with its neighbours, and coloured marks. */
export interface Focus {
  place?: Place;
  /** Between the selected place and its neighbours: symbols for a symbol, files for a file, and so on. */
  bonds: Bond[];
  marks: Map<Place, Tone>;
  /** Those of the overlay. */
  arrows: Bond[];
  /** For each place that is marked or holds a mark, the most urgent tone, so that a closed one shows what it hides. */
  tones: Map<Place, Tone>;
  /** The places that stay bright. Without it, all do. */
  lit?: Set<Place>;
  /** The places that are open however small they are on screen. */
  opened: Set<Place>;
}

/** With more neighbours than this, arrows go to the files or groups that hold them. */
export const MAX_NAMED_NEIGHBOURS = 24;

export function focusOn(atlas: Atlas, chart: Chart, place?: Place, answers?: Answers, overlay?: Overlay): Focus {
  const marks = new Map<Place, Tone>();
  const mark = (id: string, tone: Tone) => {
    const marked = atlas.place(id);
    if (marked && chart.shows(marked) && !marks.has(marked)) marks.set(marked, tone);
  };
  for (const { tone, marks: listed } of overlay?.lists ?? []) for (const { id } of listed) mark(id, tone);
  if (!overlay) for (const { symbol } of answers?.impact.found ?? []) mark(symbol.id, "impact");
  const tones = new Map<Place, Tone>();
  for (const [marked, tone] of marks) for (const outer of lineageOf(marked)) tones.set(outer, tones.get(outer) ?? tone);
  const arrows = (overlay?.arrows ?? []).flatMap((ends) => {
    const [source, target] = [atlas.place(ends.source), atlas.place(ends.target)];
    return source && target ? { source, target, count: 1 } : [];
  });

  if (!place)
    return {
      bonds: [],
      arrows,
      marks,
      tones,
      lit: marks.size > 0 ? new Set(tones.keys()) : undefined,
      opened: new Set(),
    };
  const bonds = answers && isSymbol(place) ? symbolBonds(atlas, chart, place, answers) : fileBonds(chart, place);
  const neighbours = bonds.flatMap(({ source, target }) => [source, target]);
  const named = isSymbol(place) && bonds.length <= MAX_NAMED_NEIGHBOURS ? neighbours : [];
  const opened = new Set([...lineageOf(place), ...[...withAncestors(named)].filter(isGroup)]);
  const isPlainGroup = isGroup(place) && marks.size === 0;
  const lit = isPlainGroup ? undefined : withAncestors([place, ...neighbours, ...marks.keys()]);
  return { place, bonds, arrows, marks, tones, lit, opened };
}

function symbolBonds(atlas: Atlas, chart: Chart, place: Place, answers: Answers): Bond[] {
  const { callers, callees, innerCalls, usedBy, uses, impact } = answers;
  const certain = (reached: Answers["callers"]) =>
    reached.filter((item) => item.certain).map(({ symbol }) => symbol.id);
  const direct = impact.found.filter(({ depth }) => depth === 1).map(({ symbol }) => symbol.id);
  const inner = innerCalls.filter((call) => call.certain).map(({ to }) => to.id);
  const shown = (ids: string[]) =>
    [...new Set(ids)].flatMap((id) => atlas.place(id) ?? []).filter((other) => other !== place && chart.shows(other));
  const users = shown([...certain(callers), ...usedBy.map(({ source }) => source), ...direct]);
  const used = shown([...certain(callees), ...inner, ...uses.map(({ target }) => target)]);
  return [
    ...users.map((source) => ({ source, target: place, count: 1 })),
    ...used.map((target) => ({ source: place, target, count: 1 })),
  ];
}

/** A file's neighbours are files. A group's are the largest groups or files that do not hold it. */
function fileBonds(chart: Chart, place: Place): Bond[] {
  const around = new Set(lineageOf(place));
  const isInside = (file: Place) => lineageOf(file).includes(place);
  const peerOf = (file: Place) => (isGroup(place) ? lineageOf(file).findLast((outer) => !around.has(outer)) : file);
  const crossing = chart.links.filter(({ source, target }) => isInside(source) !== isInside(target));
  return liftBonds(crossing, (file) => (isInside(file) ? place : peerOf(file)));
}
