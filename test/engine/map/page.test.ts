import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../../src/engine/map/code-map.ts";
import { pageData } from "../../../src/engine/map/html.ts";
import { focusOn } from "../../../src/engine/map/page/focus.ts";
import { bondsOf, groupFiles, groupOf, readAtlas } from "../../../src/engine/map/page/graph.ts";
import { chooseLabels } from "../../../src/engine/map/page/labels.ts";
import { layOut, movePlace } from "../../../src/engine/map/page/layout.ts";
import { matchPlaces } from "../../../src/engine/map/page/match.ts";
import { placeAt, spokesOf, visibleDiscs } from "../../../src/engine/map/page/scene.ts";
import { anyGraph, graphOf } from "./graphs.ts";

function laidOut(graph, grouping = "community") {
  const atlas = readAtlas(pageData(analyse(graph, false)));
  const groups = groupFiles(atlas, grouping);
  layOut(groups, bondsOf(atlas.uses, groupOf));
  return { places: atlas.places, groups, place: (id) => atlas.places.find((place) => place.id === id) };
}

const viewAt = (k, { x, y } = { x: 0, y: 0 }) => ({ k, x: 500 - k * x, y: 400 - k * y, width: 1000, height: 800 });
const pairsOf = (items) => items.flatMap((a, position) => items.slice(position + 1).map((b) => [a, b]));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const ids = (places) => [...places].map((place) => place.id);

test("circles lie inside their parents and clear of their siblings, in the same spot each time", () => {
  fc.assert(
    fc.property(anyGraph, fc.constantFrom("community", "folder"), (graph, grouping) => {
      const { places, groups } = laidOut(graph, grouping);
      const siblings = [groups, ...[...groups, ...places].map((place) => place.children)].flatMap(pairsOf);
      expect(siblings.some(([a, b]) => distance(a, b) < a.r + b.r)).toBe(false);
      expect(places.every((place) => distance(place, place.parent) + place.r <= place.parent.r)).toBe(true);
      expect(laidOut(graph, grouping).places.map(({ x }) => x)).toEqual(places.map(({ x }) => x));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("no label covers another, at any zoom", () => {
  fc.assert(
    fc.property(anyGraph, fc.constantFrom(0.3, 1, 3, 8), (graph, k) => {
      const { groups, places } = laidOut(graph);
      const view = viewAt(k, places.at(-1));
      const labels = chooseLabels(visibleDiscs(groups, view), [], view, (text) => 7 * text.length);
      const apart = ([a, b]) =>
        2 * Math.abs(a.x - b.x) >= a.width + b.width || 2 * Math.abs(a.y - b.y) >= a.height + b.height;
      expect(labels.length).toBeGreaterThan(0);
      expect(pairsOf(labels).every(apart)).toBe(true);
    }),
    { seed: 1, numRuns: 25 },
  );
});

const CHAIN = graphOf([
  ["top.ts#main", "mid.ts#parseAll"],
  ["mid.ts#parseAll", "top.ts#main"],
  ["mid.ts#parseAll", "low.ts#parse"],
  ["mid.ts#reparse", "low.ts#parse"],
  ["low.ts#parse", "low.ts#read"],
  ["far.ts#maybe", "low.ts#parse", "AMBIGUOUS"],
]);

test("impact follows certain uses backwards, through a cycle", () => {
  const { impact } = focusOn(laidOut(CHAIN).place("low.ts#parse"));
  expect(ids(impact).sort()).toEqual(["mid.ts#parseAll", "mid.ts#reparse", "top.ts#main"]);
});

test("callers in a closed file share one arrow, and get their own when it opens", () => {
  const focus = focusOn(laidOut(CHAIN).place("low.ts#parse"));
  const callers = (k) =>
    ids(
      spokesOf(focus, viewAt(k))
        .filter((spoke) => spoke.isIncoming)
        .map((spoke) => spoke.neighbour.place),
    );
  expect(callers(0.3)).toEqual(["mid.ts"]);
  expect(callers(8)).toEqual(["mid.ts#parseAll", "mid.ts#reparse"]);
});

test("a symbol dragged far from its file can still be seen and picked", () => {
  const { groups, place } = laidOut(CHAIN);
  const symbol = place("low.ts#parse");
  movePlace(symbol, 5000, 0);
  expect(placeAt(visibleDiscs(groups, viewAt(8, symbol)), 500, 400)).toBe(symbol);
});

test.each([
  ["PARSE", ["low.ts#parse", "mid.ts#parseAll", "mid.ts#reparse"]],
  ["mid parse", ["mid.ts#parseAll", "mid.ts#reparse"]],
  ["top.ts", ["top.ts", "top.ts#main"]],
  ["(.*", []],
  [" ", []],
])("a search for %j finds %j", (query, found) => {
  expect(ids(matchPlaces(laidOut(CHAIN).places, query))).toEqual(found);
});
