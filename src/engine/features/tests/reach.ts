/** Walks from changed code to the tests that run it, along whatever edges the graph has. */

import type { Test, TestCase } from "../../languages/api/testing/testing.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { overridersOf, type Use, usesOf } from "../graph/dependents.ts";
import { Walk } from "../graph/walk.ts";
import { around, casesIn, isRunnable, spans } from "./cases.ts";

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
const WHOLE_FILE = { startLine: 1, endLine: Infinity };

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
  /** By test, or else by file. */
  const found = new Map<TestCase | string, ReachingTest>();
  const done = new Set<string>();
  const lowestCosts = new Map<string, number>();
  const bestToSetUps = new Map<object, Pick<Trail, "cost" | "certain">>();
  const walk = new Walk();
  const start = changed.map((symbol) => ({
    symbol,
    trail: { origin: symbol, via: [], steps: 0, cost: 0, certain: true },
  }));
  const byCost: { symbol: CodeSymbol; trail: Trail }[][] = [start];

  function record(file: string, testCase: TestCase | undefined, useLine: number, cost: number, trail: Trail): void {
    if (testCase?.isSkipped) return;
    const known = found.get(testCase ?? file);
    const certain = trail.certain || known?.certain === true;
    if (known && known.cost <= cost) known.certain = certain;
    else {
      const { origin, via, steps } = trail;
      const line = testCase?.line ?? useLine;
      found.set(testCase ?? file, { origin, via, steps, cost, certain, file, testCase, line, useLine });
    }
  }

  /** One that is neither cheaper nor surer would change nothing for the tests of that set-up. */
  function improves(setUp: object, { cost, certain }: Trail): boolean {
    const best = bestToSetUps.get(setUp) ?? { cost: Infinity, certain: false };
    bestToSetUps.set(setUp, { cost: Math.min(cost, best.cost), certain: certain || best.certain });
    return cost < best.cost || (certain && !best.certain);
  }

  function follow(user: CodeSymbol, use: Pick<Use, "lines" | "relation">, trail: Trail): void {
    const isEnd = recordTestsAt(
      project,
      user,
      use,
      (testCase, useLine, addedCost) => record(user.file, testCase, useLine, trail.cost + addedCost, trail),
      (setUp) => improves(setUp, trail),
    );
    if (isEnd || done.has(user.id) || (lowestCosts.get(user.id) ?? Infinity) <= trail.cost) return;
    lowestCosts.set(user.id, trail.cost);
    const via = trail.via.length < VIA ? [...trail.via, user] : trail.via;
    byCost[trail.cost] ??= [];
    byCost[trail.cost]?.push({ symbol: user, trail: { ...trail, via } });
  }

  for (const { origin, user, line, isPossible } of stale) {
    // At the top level it is mostly an import, which says less than a use.
    const cost =
      user.kind === "file" && around(casesIn(project, user.file), line).cases.length === 0 ? COST.import : COST.call;
    follow(user, { lines: [line], relation: "calls" }, { origin, via: [], steps: 1, cost, certain: !isPossible });
  }
  // The loop also meets the entries that it appends, since every step costs something.
  for (const waiting of byCost) {
    for (const { symbol, trail } of waiting ?? []) {
      if (done.has(symbol.id)) continue;
      done.add(symbol.id);
      for (const { use, cost } of stepsFrom(project, graph, symbol, walk)) {
        const next = {
          origin: trail.origin,
          via: trail.via,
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

/** Records the tests that run a use, and tells whether it stands in a test, which nothing else depends on. */
function recordTestsAt(
  project: Project,
  user: CodeSymbol,
  { lines, relation }: Pick<Use, "lines" | "relation">,
  record: (testCase: TestCase | undefined, useLine: number, addedCost: number) => void,
  isBestTrailTo: (setUp: object) => boolean,
): boolean {
  const { file } = user;
  const cases = casesIn(project, file);
  let isEnd = true;
  for (const useLine of lines.length > 0 ? lines : [user.line]) {
    const { cases: own, suite } = around(cases, useLine);
    const isSetup = own.length === 0 && (user.kind === "file" || user.kind === "class") && isTestPath(file);
    // `const { add } = require("./math")` mentions a name and prepares nothing.
    const isMention = relation === "references" && user.kind === "file" && !suite;
    const scope = user.kind === "file" ? (suite ?? WHOLE_FILE) : user;
    const prepares = isSetup && !isMention && isBestTrailTo(scope === WHOLE_FILE ? cases : scope);
    const prepared = prepares ? cases.filter(({ line }) => spans(scope, line)) : [];
    for (const testCase of isSetup ? prepared : own) record(testCase, useLine, isSetup ? COST.setup : 0);
    // Its tests have no names that can be told, or are inherited.
    if (cases.length === 0 && isRunnable(project, file)) record(undefined, useLine, 0);
    isEnd &&= own.length > 0;
  }
  return isEnd;
}
