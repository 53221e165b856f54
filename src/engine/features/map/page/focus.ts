import type { Answers } from "./answers.ts";
import type { Atlas } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import { routeName, type Tone } from "./data.ts";
import { type Finding, findingsWithin } from "./findings.ts";
import { apartFrom, type Bond, isGroup, isSymbol, liftBonds, lineageOf, type Place, withAncestors } from "./place.ts";

/** What the map shows beyond its circles: the selection with its neighbours, and coloured marks. */
export interface Focus {
  place?: Place;
  /** Between the selected place and its neighbours: symbols for a symbol, files for a file, and so on. */
  bonds: Bond[];
  /** The names of the routes that the selection handles. */
  routes?: string[];
  marks: Map<Place, Tone>;
  /** What each tone of `marks` means. */
  key: Map<Tone, Set<string>>;
  /** Those of the overlay's cycles. */
  arrows: Bond[];
  /** The files of the opened cycle, in order. */
  cycle?: Place[];
  /** For each place that is marked or holds a mark, the most urgent tone, so that a closed one shows what it hides. */
  tones: Map<Place, Tone>;
  /** The places that stay bright. Without it, all do. */
  lit?: Set<Place>;
  /** The places that are open however small they are on screen. */
  opened: Set<Place>;
}

/** With more neighbours than this, arrows go to the files or groups that hold them. */
export const MAX_NAMED_NEIGHBOURS = 24;

/** With a selection, only the findings inside it stay marked, so that the rest of the map can show its impact. */
export function focusOn(atlas: Atlas, chart: Chart, place?: Place, answers?: Answers, all: Finding[] = []): Focus {
  const findings = place ? findingsWithin(all, place) : all;
  const reached = (answers?.impact.found ?? []).flatMap(({ symbol }) => atlas.place(symbol.id) ?? []);
  const inside = findings.map((finding) => ({
    ...finding,
    places: finding.places.filter((marked) => !place || lineageOf(marked).includes(place)),
  }));
  const impact = answers ? [{ title: "a change can reach", tone: "impact" as const, places: reached }] : [];
  const marking = markingOf(chart, [...inside, ...impact]);
  const { marks, tones } = marking;
  if (!place) {
    const lit = marks.size > 0 ? new Set(tones.keys()) : undefined;
    return { ...marking, bonds: [], arrows: findings.flatMap(arrowsOf), lit, opened: new Set() };
  }
  const isNode = isSymbol(place) || atlas.named.leadTo(place);
  const bonds = answers && isNode ? symbolBonds(atlas, chart, place, answers) : fileBonds(chart, place);
  const neighbours = bonds.flatMap(({ source, target }) => [source, target]);
  const named = isNode && bonds.length <= MAX_NAMED_NEIGHBOURS ? neighbours : [];
  const opened = new Set([...lineageOf(place), ...[...withAncestors(named)].filter(isGroup)]);
  const isPlainGroup = isGroup(place) && marks.size === 0;
  const lit = isPlainGroup ? undefined : withAncestors([place, ...neighbours, ...marks.keys()]);
  return { ...marking, place, routes: answers?.routes.map(routeName), bonds, arrows: [], lit, opened };
}

export function focusOnCycle(chart: Chart, finding: Finding): Focus {
  const cycle = finding.places;
  const lit = withAncestors(cycle);
  const marking = markingOf(chart, [{ ...finding, title: "in this cycle" }]);
  marking.key.set("warning", new Set(["cheapest import to cut"]));
  return { ...marking, bonds: [], arrows: arrowsOf(finding), cycle, lit, opened: new Set([...lit].filter(isGroup)) };
}

function markingOf(chart: Chart, findings: Pick<Finding, "title" | "tone" | "places">[]) {
  const marks = new Map<Place, Tone>();
  const key = new Map<Tone, Set<string>>();
  for (const { title, tone, places } of findings) {
    key.set(tone, (key.get(tone) ?? new Set<string>()).add(title));
    for (const place of places.filter(chart.shows)) marks.set(place, marks.get(place) ?? tone);
  }
  const tones = new Map<Place, Tone>();
  for (const [marked, tone] of marks) for (const outer of lineageOf(marked)) tones.set(outer, tones.get(outer) ?? tone);
  return { marks, key, tones };
}

/** None for a cycle that leaves the map, since an arrow over the gap would be no import. */
function arrowsOf({ cycle, places }: Finding): Bond[] {
  if (places.length !== cycle?.length) return [];
  return places.map((source, position) => ({
    source,
    target: places[(position + 1) % places.length] as Place,
    count: 1,
  }));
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
  const isInside = (file: Place) => lineageOf(file).includes(place);
  const peerOf = (file: Place) => (isGroup(place) ? apartFrom(place, file) : file);
  const crossing = chart.links.filter(({ source, target }) => isInside(source) !== isInside(target));
  return liftBonds(crossing, (file) => (isInside(file) ? place : peerOf(file)));
}
