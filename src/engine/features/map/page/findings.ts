/** An overlay's findings, each with the circles that stand for it on one chart. */
import type { Atlas } from "./atlas.ts";
import type { Chart } from "./chart.ts";
import type { Mark, Overlay, Tone } from "./data.ts";
import { lineageOf, type Place } from "./place.ts";

export interface Finding extends Mark {
  /** That of its list. */
  title: string;
  tone: Tone;
  /** Its node, the files of its cycle in order, or the folder of a file that is not on the map. It may have none. */
  places: Place[];
}

export function findingsOf(overlay: Overlay | undefined, atlas: Atlas, chart: Chart): Finding[] {
  const placesOf = ({ id, cycle, role }: Mark): Place[] => {
    if (cycle) return cycle.flatMap((file) => atlas.place(file) ?? []);
    const place = atlas.place(id) ?? (role && chart.shows({ role }) ? chart.folderAround(id) : undefined);
    return place ? [place] : [];
  };
  return (overlay?.lists ?? []).flatMap(({ title, tone, marks }) =>
    marks.map((mark) => ({ ...mark, title, tone, places: placesOf(mark) })),
  );
}

/** A cycle is known by the import to cut, so that its address outlives a build. */
export const cycleKey = ({ cycle }: Mark): string | undefined => cycle?.slice(0, 2).join(">");

export const findingsWithin = (findings: Finding[], outer: Place): Finding[] =>
  findings.filter(({ places }) => places.some((place) => lineageOf(place).includes(outer)));
