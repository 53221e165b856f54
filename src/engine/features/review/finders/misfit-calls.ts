/** Calls whose arguments no longer fit, new calls that cannot, and calls that a change of types may have harmed. */
import { cached } from "../../../base/cached.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import type { NameUse } from "../../../languages/api/uses.ts";
import { type CodeSymbol, isCallable } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";

import type { Finder, Finding } from "../break.ts";
import { Callees, type Fit, makesInstances, suggests } from "../callees.ts";
import type { Change } from "../change.ts";
import { retypedFrom, shapeOf } from "../fit.ts";
import { typeOfMember } from "../members.ts";
import type { Source, WrittenCall } from "../source.ts";
import { checksOf, usesIn } from "../uses.ts";

interface Judged {
  call: WrittenCall;
  use: NameUse;
  fit: Fit;
  file: Source;
}

export const misfitCalls: Finder = async (change, head) => {
  const reshaped = reshapedIn(change, head);
  const graph = reshaped.size > 0 ? await head.graph("code") : undefined;
  const callers = [...reshaped].flatMap((id) => {
    const isSole = soleMethod(head, head.symbol(id)?.name ?? "") !== undefined;
    const edges = isSole ? graph?.incoming(id) : graph?.boundTo(id);
    return edges?.flatMap(({ source }) => head.symbol(source)?.file ?? []) ?? [];
  });
  const callees = new Callees(head, change.sources);
  const suspects = new Map<string, Judged[]>();
  const retyped: Finding[] = [];
  for (const path of new Set([...change.files.keys(), ...callers, ...(await unboundCallers(reshaped, head))])) {
    const { before, after } = change.files.get(path) ?? {};
    const known = new Set(before?.calls.map(({ code }) => code));
    const isNew = ({ code }: WrittenCall) => after !== undefined && !known.has(code);
    if (change.damaged.has(path) || (reshaped.size === 0 && !after?.calls.some(isNew))) continue;
    const isSuspect = (call: WrittenCall, { targets }: NameUse) =>
      isNew(call) || targets.some((id) => reshaped.has(id));
    for (const judged of await judge(head, callees, path, change, isSuspect)) {
      if (change.damaged.has(judged.fit.callee.file) || judged.file.expectsFailure(judged.call.at)) continue;
      if (judged.fit.misfits.some(Boolean)) cached(suspects, path, () => []).push(judged);
      if (judged.fit.misfits.includes(undefined) && !isNew(judged.call)) retyped.push(...retypedBy(change, judged));
    }
  }
  if (suspects.size === 0) return { findings: () => retyped };

  const findings: Finding[] = [];
  return {
    async inBase(base) {
      const oldCallees = new Callees(base, change.sources);
      for (const [path, all] of suspects) {
        const names = new Set(all.map(({ call }) => call.name));
        const earlier = await judge(base, oldCallees, path, change, ({ name }) => names.has(name));
        const byName = Map.groupBy(earlier, ({ call }) => call.name);
        for (const [name, same] of Map.groupBy(all, ({ call }) => call.name))
          findings.push(...newMisfits(same, byName.get(name) ?? []));
      }
    },
    findings: () => [...findings, ...retyped],
  };
};

/** The new version's symbols that may take other arguments than before. */
function reshapedIn(change: Change, head: Project): Set<string> {
  const { before, after, predecessors, successors } = change;
  const ids = new Set<string>();
  const lostNames = new Set<string>();
  for (const old of before.values()) {
    const type = old.parent && successors.get(old.parent)?.symbol;
    if (successors.get(old)?.symbol.name === old.symbol.name || !isCallable(old.symbol) || !type) continue;
    lostNames.add(`${type.id} ${old.symbol.name}`);
    if (makesInstances(head, old.symbol, old.parent?.symbol)) ids.add(type.id);
  }
  for (const now of after.values()) {
    const { symbol, parent, headers } = now;
    const isOverloadLost = lostNames.has(`${symbol.parent} ${symbol.name}`);
    if (shapeOf(headers) === shapeOf(predecessors.get(now)?.headers ?? []) && !isOverloadLost) continue;
    ids.add(symbol.id);
    if (parent && makesInstances(head, symbol, parent.symbol)) ids.add(parent.symbol.id);
  }
  return ids;
}

/** The files that spell a function to which their calls may no longer be bound. */
async function unboundCallers(reshaped: Set<string>, head: Project): Promise<string[]> {
  const functions: CodeSymbol[] = [];
  for (const symbol of [...reshaped].flatMap((id) => head.symbol(id) ?? []))
    if ((await checksOf(symbol.file)).bindsByLabels) functions.push(symbol);
  const languages = new Set(functions.map(({ file }) => head.files.get(file)?.language));
  return [...(languages.size > 0 ? head.files.values() : [])].flatMap(({ path, language }) => {
    const text = languages.has(language) ? head.read(path) : "";
    return functions.some(({ name }) => offsetsOfWord(text, name).length > 0) ? path : [];
  });
}

/** What a call on a value of unknown type may mean, if nothing else has its name. */
function soleMethod(project: Project, name: string): CodeSymbol | undefined {
  const [only, another] = project.symbolsNamed(name);
  return only?.kind === "method" && !another ? only : undefined;
}

/** The type that `Self { … }` makes. */
function ownTypeIn({ name, at, receiver }: WrittenCall, file: Source, project: Project): NameUse[] | undefined {
  if (name !== file.checks.ownTypeWord || receiver) return undefined;
  const around = project.symbolsIn(file.path).findLast((each) => isCallable(each) && each.start <= at && at < each.end);
  const type = around?.kind === "method" ? typeOfMember(project, around) : undefined;
  return type?.kind === "class" ? [{ name, at, state: "declared", targets: [type.id], isCall: true }] : undefined;
}

async function judge(
  project: Project,
  callees: Callees,
  path: string,
  { sources }: Change,
  isWanted: (call: WrittenCall, use: NameUse) => boolean,
): Promise<Judged[]> {
  const withGuess = (use: NameUse) => {
    const method = use.state === "unknown" && use.isCall && soleMethod(project, use.name);
    return method ? { ...use, targets: [method.id] } : use;
  };
  const bound = (await usesIn(project, path))
    .map(withGuess)
    .filter(({ targets, isImport }) => targets.length > 0 && !isImport);
  const mayCall = bound.length > 0 || (project.files.has(path) && (await checksOf(path)).ownTypeWord);
  const file = mayCall ? await sources.in(project, path) : undefined;
  if (!file) return [];
  const usesAt = Map.groupBy(bound, ({ at }) => at);
  const judged: Judged[] = [];
  for (const call of file.calls) {
    const uses = usesAt.get(call.at) ?? ownTypeIn(call, file, project);
    if (!uses) continue;
    const use = {
      ...(uses.find(({ isCall }) => isCall) ?? (uses[0] as NameUse)),
      targets: uses.flatMap(({ targets }) => targets),
    };
    const guess = use.state === "unknown" ? soleMethod(project, use.name) : undefined;
    if (!isWanted(call, use) || (guess && !suggests(call, file.text, guess))) continue;
    const fit = await callees.fitOf(call, use, file);
    if (fit) judged.push({ call, use, fit: guess ? { ...fit, isDoubtful: true } : fit, file });
  }
  return judged;
}

/** A call that did not fit before either is not this change's doing, or is misread. */
function newMisfits(now: Judged[], earlier: Judged[]): Finding[] {
  const isMisfit = ({ fit }: Judged) => fit.misfits.every(Boolean);
  const byCode = Map.groupBy(earlier, ({ call }) => call.code);
  const wereMisfits = earlier.filter(isMisfit).length;
  const hasMoreMisfits = wereMisfits === 0 || now.filter(isMisfit).length > wereMisfits;
  const fittedBefore = earlier.some((each) => !isMisfit(each));
  return now.flatMap(({ call, fit, file }) => {
    const alike = byCode.get(call.code) ?? [];
    const ofCallee = alike.filter((twin) => twin.fit.callee.id === fit.callee.id);
    const twins = ofCallee.length > 0 ? ofCallee : alike;
    const [only, another] = call.arguments;
    const maySpread = file.checks.spreadsResults && !another && file.text[(only?.end ?? 0) - 1] === ")";
    if (maySpread && twins.length === 0) return [];
    // Whether it passes its receiver is told by how it fitted before.
    const ways = fit.misfits.filter((_, way) => twins.length === 0 || twins.some((twin) => !twin.fit.misfits[way]));
    const [message] = ways;
    if (!message || !ways.every(Boolean)) return [];
    if (
      twins.length === 0 &&
      (!hasMoreMisfits || fit.isLenient || (fit.needsEarlierFit && !fittedBefore) || fit.isDoubtful)
    )
      return [];
    const certain = !fit.isLenient && !fit.isDoubtful && (twins.length > 0 || !fit.needsEarlierFit);
    return { kind: "signature", certain, symbol: fit.callee, message, sites: [file.placeOf(call.at)] };
  });
}

function retypedBy({ after, predecessors }: Change, { call, fit, file }: Judged): Finding[] {
  if (call.form === "element" || (call.form === "literal" && file.checks.mayFit?.(call, [], fit.callee, []))) return [];
  const now = after.get(fit.callee.id);
  const old = now && predecessors.get(now);
  if (!now?.headers[0] || !old?.headers[0] || shapeOf(old.headers) === shapeOf(now.headers)) return [];
  const isOverloaded = old.headers.length > 1 || now.headers.length > 1;
  const position = isOverloaded ? -1 : retypedFrom(old.headers[0], now.headers[0], file.checks);
  const isOpaque = call.arguments.some(({ spread, name }) => spread || name);
  if (position === undefined || (position >= call.arguments.length && !isOpaque)) return [];
  const message = `is now \`${now.symbol.signature}\`, and these calls are unchanged`;
  return [{ kind: "signature", certain: false, symbol: now.symbol, message, sites: [file.placeOf(call.at)] }];
}
