/** What the panel says about an overlay: all its findings, those of the selection, or one cycle. */
import type { Overlay } from "./data.ts";
import { aside, counted, element } from "./dom.ts";
import { cycleKey, type Finding, findingsWithin } from "./findings.ts";
import { heading, type PanelContext } from "./panel.ts";
import { newPlace, type Place } from "./place.ts";
import type { Entry } from "./rows.ts";

/** The rows that the lists of an overlay share before they are unfolded. */
const FIRST_ROWS = 20;

export function overlayPanel({ title, about }: Overlay, findings: Finding[], context: PanelContext): Node[] {
  const [summary = "", ...limits] = about;
  const lists = new Set(findings.map((finding) => finding.title)).size;
  return [
    element("header", "finding", element("h2", "", title)),
    aside(summary),
    ...sections(findings, context, Math.ceil(FIRST_ROWS / lists)),
    ...context.section("Limits", "", limits),
  ];
}

/** Why `place` is marked, then the findings inside it. */
export function reasonsFor(place: Place, findings: Finding[], context: PanelContext): Node[] {
  const { own = [], inside = [] } = Object.groupBy(findingsWithin(findings, place), ({ id, name }) =>
    id === place.id && !name ? "own" : "inside",
  );
  const reasons = own.map(({ title, tone, note }) =>
    element("p", `reason ${tone}`, note ? `${title}: ${note}` : title),
  );
  return [...reasons, ...sections(inside, context)];
}

export function cyclePanel({ cycle = [], lines, tone }: Finding, context: PanelContext): Node[] {
  const { atlas, section } = context;
  const steps = cycle.map((path, position): Entry => {
    const place = atlas.place(path);
    const next = cycle[(position + 1) % cycle.length] as string;
    const note = `imports ${nameOf(next)}`;
    if (!place) return `${position + 1}. ${path} ${note}`;
    const edge = atlas.graph.boundFrom(path).find(({ relation, target }) => relation === "imports" && target === next);
    return { place, name: `${position + 1}. ${place.name}`, note, lines: position === 0 ? lines : edge?.lines };
  });
  const [from, to = from] = cycle;
  return [
    heading(`A cycle of ${counted(cycle.length, "file")}`, [], context),
    element("p", "reason warning", `Cheapest to cut: the import of ${to} at ${from}:${lines?.[0]}`),
    ...section("In this cycle", tone, steps, steps.length),
  ];
}

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function sections(findings: Finding[], { atlas, section }: PanelContext, firstRows?: number): Node[] {
  const entryOf = (finding: Finding): Entry => {
    const { id, note, name, lines, role, places } = finding;
    const place = atlas.place(id);
    if (place) return { place, note, name, lines, cycle: cycleKey(finding) };
    const folder = places[0] ?? newPlace("", "", "group");
    return {
      place: folder,
      note,
      name: name ?? nameOf(id),
      path: id,
      lines,
      cycle: cycleKey(finding),
      isTest: role === "test",
    };
  };
  return [...Map.groupBy(findings, ({ title }) => title)].flatMap(([title, listed]) =>
    section(title, listed[0]?.tone ?? "", listed.map(entryOf), firstRows),
  );
}
