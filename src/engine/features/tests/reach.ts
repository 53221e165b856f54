/** Walks from changed code to the tests that run it, along whatever edges the graph has. */

import type { Test } from "../../languages/api/testing/testing.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { overridersOf, type Use, usesOf } from "../graph/dependents.ts";
import { Walk } from "../graph/walk.ts";
import { casesIn, isRunnable, spans, suiteAt } from "./cases.ts";

/** What each kind of step adds to a test's distance. A step's total is a whole number, which indexes the walk's queue. */
const COST = {
  call: 4,
  /** A mention, a closure's maker, or a call to a method that this one overrides. */
  indirect: 6,
  perDoubling: 1.5,
  /** A call whose target cannot be proved. */
  possible: 10,
  /** From a member that nothing names, such as an operator or a hook, to its class. */
  owner: 10,
  /** From top-level code to the files that import it. */
  import: 14,
  /** From a suite's set-up to each of its tests. */
  setup: 3,
};

const VIA = 4;

export interface Trail {
  /** The changed symbol that it leads to. */
  origin: CodeSymbol;
  /** The first few symbols between the two, from the changed one on. */
  via: readonly CodeSymbol[];
  steps: number;
  cost: number;
  /** Every step of it is proved. */
  certain: boolean;
}

export interface ReachingTest extends Test, Trail {
  /** The line of the test, or else of the use. */
  line: number;
  /** The line of the use in the test's file. */
  useLine: number;
  /** For a test that no trail leads to: why it is chosen all the same. */
  guess?: string;
}

/** A use that no edge stands for, since its target is gone, no longer fits, or is only named in a string. */
export interface StaleUse {
  origin: CodeSymbol;
  user: CodeSymbol;
  line: number;
  isPossible?: boolean;
}

export interface ReachOptions {
  stale?: readonly StaleUse[];
  /** With it, only proved steps are followed, and at most this many. */
  certainSteps?: number;
}

/** The tests that use `changed`, each with its most direct trail: a cheapest-first walk against the edges. */
export function testsReaching(
  project: Project,
  graph: Graph,
  changed: readonly CodeSymbol[],
  { certainSteps, stale = [] }: ReachOptions = {},
): ReachingTest[] {
  const found = new Map<string, ReachingTest>();
  const done = new Set<string>();
  const walk = new Walk();
  const start = changed.map((symbol) => ({
    symbol,
    trail: { origin: symbol, via: [], steps: 0, cost: 0, certain: true },
  }));
  const byCost: { symbol: CodeSymbol; trail: Trail }[][] = [start];

  function record(test: ReachingTest): void {
    const key = `${test.file}:${test.testCase?.line}`;
    const known = found.get(key);
    if (!known || test.cost < known.cost) found.set(key, { ...test, certain: test.certain || known?.certain === true });
    else known.certain ||= test.certain;
  }

  function follow(user: CodeSymbol, use: Pick<Use, "lines" | "relation">, trail: Trail): void {
    const { tests, isEnd } = testsAt(project, user, use, trail);
    for (const test of tests) if (!test.testCase?.isSkipped) record(test);
    if (isEnd || done.has(user.id)) return;
    byCost[trail.cost] ??= [];
    byCost[trail.cost]?.push({ symbol: user, trail: { ...trail, via: [...trail.via, user].slice(0, VIA) } });
  }

  for (const { origin, user, line, isPossible } of stale) {
    // At the top level it is mostly an import, which says less than a use.
    const cost =
      user.kind === "file" && !casesIn(project, user.file).some((testCase) => spans(testCase, line))
        ? COST.import
        : COST.call;
    follow(user, { lines: [line], relation: "calls" }, { origin, via: [], steps: 1, cost, certain: !isPossible });
  }
  // The loop also meets the entries that it appends, since every step costs something.
  for (const waiting of byCost) {
    for (const { symbol, trail } of waiting ?? []) {
      if (done.has(symbol.id)) continue;
      done.add(symbol.id);
      for (const { use, cost } of stepsFrom(project, graph, symbol, walk)) {
        const next = {
          ...trail,
          steps: trail.steps + 1,
          cost: trail.cost + cost,
          certain: trail.certain && use.certain,
        };
        const isAllowed =
          certainSteps === undefined || (next.certain && next.steps <= certainSteps && use.relation !== "imports");
        const user = isAllowed ? project.symbol(use.source) : undefined;
        if (user) follow(user, use, next);
      }
    }
  }
  return [...found.values()];
}

function stepsFrom(project: Project, graph: Graph, symbol: CodeSymbol, walk: Walk): { use: Use; cost: number }[] {
  const uses = usesOf(project, graph, symbol, walk).filter(
    ({ relation }) => relation !== "overrides" && (relation !== "imports" || symbol.kind === "file"),
  );
  const costs = new Map<string, number>();
  const steps = uses.map((use) => {
    const key = `${use.relation} ${use.certain} ${use.target}`;
    const cost = costs.get(key) ?? costOf(graph, use, symbol);
    costs.set(key, cost);
    return { use, cost };
  });
  const { parent, file, id, line } = symbol;
  if (!parent || parent === file || uses.some(({ certain }) => certain)) return steps;
  // In a test class, a member that nothing calls is set-up, which the runner calls.
  const isSetup = isTestPath(file);
  if (project.symbol(parent)?.kind === "module") return steps;
  const use: Use = { source: parent, target: id, relation: "contains", certain: isSetup, lines: [line] };
  return [...steps, { use, cost: isSetup ? COST.setup : COST.owner }];
}

function costOf(graph: Graph, { certain, relation, target }: Use, symbol: CodeSymbol): number {
  if (relation === "imports") return COST.import;
  if (!certain) return COST.possible;
  if (target === symbol.id || target === symbol.parent) return relation === "calls" ? COST.call : COST.indirect;
  // The more methods override the one that is called, the less likely it is that this one runs.
  const rivals = Math.max(1, overridersOf(graph, target).length);
  return COST.indirect + Math.round(COST.perDoubling * Math.log2(rivals));
}

/** The tests that run a use. `isEnd` if it stands in a test, which nothing else depends on. */
function testsAt(
  project: Project,
  user: CodeSymbol,
  { lines, relation }: Pick<Use, "lines" | "relation">,
  trail: Trail,
) {
  const { file } = user;
  const cases = casesIn(project, file);
  const tests: ReachingTest[] = [];
  let isEnd = true;
  for (const useLine of lines.length > 0 ? lines : [user.line]) {
    const own = cases.filter((testCase) => spans(testCase, useLine));
    const isSetup = own.length === 0 && (user.kind === "file" || user.kind === "class") && isTestPath(file);
    // `const { add } = require("./math")` mentions a name and prepares nothing.
    const isMention = relation === "references" && user.kind === "file" && !suiteAt(cases, useLine);
    const scope = (user.kind === "file" && suiteAt(cases, useLine)) || user;
    const prepared = isSetup && !isMention ? cases.filter(({ line }) => spans(scope, line)) : [];
    const cost = trail.cost + (isSetup ? COST.setup : 0);
    for (const testCase of [...own, ...prepared])
      tests.push({ ...trail, cost, file, testCase, line: testCase.line, useLine });
    // Its tests have no names that can be told, or are inherited.
    const isWholeFile = cases.length === 0 && isRunnable(project, file);
    if (isWholeFile) tests.push({ ...trail, file, line: useLine, useLine });
    isEnd &&= own.length > 0;
  }
  return { tests, isEnd };
}
