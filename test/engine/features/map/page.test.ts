import fc from "fast-check";
import { expect, test } from "vitest";
import { answersAbout } from "../../../../src/engine/features/map/page/answers.ts";
import { Atlas } from "../../../../src/engine/features/map/page/atlas.ts";
import { Chart } from "../../../../src/engine/features/map/page/chart.ts";
import { focusOn } from "../../../../src/engine/features/map/page/focus.ts";
import { chooseLabels } from "../../../../src/engine/features/map/page/labels.ts";
import { movePlace, placed } from "../../../../src/engine/features/map/page/layout.ts";
import { matchPlaces } from "../../../../src/engine/features/map/page/match.ts";
import { lineageOf, withAncestors } from "../../../../src/engine/features/map/page/place.ts";
import { placeAt, spokesOf, visibleDiscs } from "../../../../src/engine/features/map/page/scene.ts";
import { anyGraph, dataOf, graphOf } from "./graphs.ts";

function laidOut(graph, grouping = "community", packages = []) {
  const atlas = new Atlas(dataOf(graph, packages));
  const chart = new Chart(atlas, grouping, new Set(["code"]), 1.5);
  const place = (id) => placed(atlas.place(id));
  const focus = (id) => focusOn(atlas, chart, place(id), answersAbout(atlas, place(id).symbol, 3));
  return { atlas, places: atlas.places.filter(chart.shows).map(placed), groups: chart.groups, place, focus };
}

function viewAt(k, { x, y } = { x: 0, y: 0 }, opened = []) {
  return { k, x: 500 - k * x, y: 400 - k * y, width: 1000, height: 800, opened: new Set(opened) };
}
const pairsOf = (items) => items.flatMap((a, position) => items.slice(position + 1).map((b) => [a, b]));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const ids = (places) => [...places].map((place) => place.id);

test("circles lie inside their parents and clear of their siblings, in the same spot each time", () => {
  fc.assert(
    fc.property(anyGraph, fc.constantFrom("community", "folder"), (graph, grouping) => {
      const { places, groups } = laidOut(graph, grouping);
      const siblings = [groups, ...[...withAncestors(places)].map((place) => place.children)].flatMap(pairsOf);
      expect(siblings.some(([a, b]) => distance(a, b) < a.r + b.r)).toBe(false);
      expect(places.every((place) => distance(place, place.parent) + place.r <= place.parent.r)).toBe(true);
      expect(laidOut(graph, grouping).places.map(({ x }) => x)).toEqual(places.map(({ x }) => x));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("no label covers another, at any zoom", () => {
  fc.assert(
    fc.property(anyGraph, fc.constantFrom(10, 40, 150, 400), (graph, k) => {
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

test("the impact of a selection is marked, through a cycle", () => {
  const { marks } = laidOut(CHAIN).focus("low.ts#parse");
  expect(ids(marks.keys()).sort()).toEqual(["mid.ts#parseAll", "mid.ts#reparse", "top.ts#main"]);
});

test("a few callers get an arrow each, and many in a closed file share one", () => {
  const callers = (count) => {
    const calls = Array.from({ length: count }, (_, n) => [`mid.ts#f${n}`, "low.ts#parse"]);
    const focus = laidOut(graphOf(calls)).focus("low.ts#parse");
    return spokesOf(focus, viewAt(1, undefined, focus.opened)).map(({ neighbour }) => neighbour.place.id);
  };
  expect(callers(2)).toEqual(["mid.ts#f0", "mid.ts#f1"]);
  expect(callers(30)).toEqual(["mid.ts"]);
});

test("a symbol dragged far from its file can still be seen and picked", () => {
  const { groups, place } = laidOut(CHAIN);
  const symbol = place("low.ts#parse");
  movePlace(symbol, 5000, 0);
  expect(placeAt(visibleDiscs(groups, viewAt(80, symbol, lineageOf(symbol))), 500, 400)).toBe(symbol);
});

test.each([
  ["src/a/f src/a/g src/b/f src/c/deep/f src/f tools/f", [], ["a", "b", "c/deep", "src/*", "tools"]],
  ["com/acme/app/db/f com/acme/app/ui/f", [], ["db", "ui"]],
  ["lib/f lib/g", [], ["lib"]],
  ["a/f a/x.test b/test/f", [], ["a"]],
  ["p/a/src/x/f p/a/src/x/g p/a/src/y/f p/b/src/f p/c/f", ["p/a", "p/b", "p/c"], ["a", "b", "c"]],
  ["src/v4/core/f src/v4/core/g src/v4/mini/f src/mini/f", [], ["src/mini", "core", "v4/mini"]],
])("the files %s with the packages %j have the main parts %j", (files, packages, parts) => {
  const graph = graphOf(files.split(" ").map((file) => [`${file}.ts#f`, `${file}.ts#f`]));
  const labels = laidOut(graph, "folder", packages).groups.map(({ label }) => label);
  expect(labels.sort()).toEqual(parts.sort());
});

test.each([
  ["a/gone.ts", "/a/"],
  ["a/one/gone/f.ts", "/a/"],
  ["b/gone.ts", "/b/only/"],
  ["gone.ts", "/*"],
  ["gone/f.ts", undefined],
])("the deleted file %s marks the folder %s", (path, folder) => {
  const files = ["a/f", "a/one/left/f", "b/only/f", "c/f", "d/f", "f"];
  const atlas = new Atlas(dataOf(graphOf(files.map((file) => [`${file}.ts#f`, `${file}.ts#f`]))));
  expect(new Chart(atlas, "folder", new Set(["code"]), 1).folderAround(path)?.id).toBe(folder);
});

test.each([
  ["PARSE", ["low.ts#parse", "mid.ts#parseAll", "mid.ts#reparse"]],
  ["mid parse", ["mid.ts#parseAll", "mid.ts#reparse"]],
  ["top.ts", ["top.ts", "top.ts#main"]],
  ["./low.ts:1", ["low.ts#parse"]],
  ["/home/me/app/top.ts:1:4", ["top.ts#main"]],
  ["low.ts:9", []],
  ["parse()", ["low.ts#parse"]],
  ["mid::reparse", ["mid.ts#reparse"]],
  ["(.*", []],
  [" ", []],
])("a search for %j finds %j", (query, found) => {
  expect(ids(matchPlaces(laidOut(CHAIN).atlas, query, () => true))).toEqual(found);
});
