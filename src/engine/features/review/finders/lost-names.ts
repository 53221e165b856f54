/**
 * Names that stood for something in the old version and stand for nothing in the new one, and new uses of nothing.
 * The files to read are those whose recorded lookups the change answers differently, so the cause does not matter: a
 * removed function, a line gone from a barrel, a dropped base class and a moved file are all found alike.
 */

import type { NameUse } from "../../../languages/api/uses.ts";
import { type CodeSymbol, isCallable, isMember } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { isParsed } from "../changed-paths.ts";
import { usesIn } from "../uses.ts";
import { describeLoss, type Loss, LossJudge } from "./loss.ts";
import { describeNewName, isNoSuchName } from "./new-names.ts";

interface OldUse extends NameUse {
  symbol?: CodeSymbol;
}

export const lostNames: Finder = async (change, project) => {
  if (!change.files.keys().some((path) => isParsed(project, path))) return undefined;
  const earlier = new Map<string, Map<string, OldUse[]>>();
  // Of the old version's uses, only the namesakes of what is missing now are of interest.
  const missing = new Map<string, Set<string>>();
  for (const path of change.files.keys()) {
    const uses = await usesIn(project, path);
    missing.set(path, new Set(uses.flatMap(({ state, name }) => (state === "missing" ? name : []))));
  }
  return {
    async inBase(base) {
      for (const path of new Set([...change.files.keys(), ...(await base.affected())])) {
        const uses = (await usesIn(base, path, missing.get(path))).filter(({ state }) => state !== "unknown");
        const described = uses.map((use) => ({
          ...use,
          symbol: use.targets[0] ? base.symbol(use.targets[0]) : undefined,
        }));
        earlier.set(
          path,
          Map.groupBy(described, ({ name }) => name),
        );
      }
    },
    async findings(head) {
      const judge = new LossJudge(change, head);
      const findings: Finding[] = [];
      for (const [path, before] of earlier) {
        if (!change.damaged.has(path)) findings.push(...(await lostIn(path, before, change, head, judge)));
      }
      return findings;
    },
  };
};

async function lostIn(path: string, before: Map<string, OldUse[]>, change: Change, head: Project, judge: LossJudge) {
  const isEdited = change.files.has(path);
  const uses = await usesIn(head, path);
  const untyped = uses.flatMap((use) => (use.state === "unknown" ? maybeLost(use, path, change, head, judge) : []));
  const suspects = uses.flatMap((use) => {
    if (use.state !== "missing") return [];
    const namesakes = before.get(use.name)?.filter(({ isModule }) => isModule === use.isModule) ?? [];
    const same = namesakes.filter(({ owner }) => (owner && judge.successorId(owner)) === use.owner);
    if (same.some((old) => old.state === "missing" && (old.isSurelyMissing || !use.isSurelyMissing))) return [];
    const inPlace = isEdited ? undefined : namesakes.find(({ at }) => at === use.at);
    if (inPlace?.state === "missing" && !use.isSurelyMissing) return [];
    const was =
      [inPlace, ...same].find((old) => old?.state === "declared") ?? same.find(({ state }) => state === "outside");
    const old = was?.symbol ?? judge.formerlyAt(use, path);
    const mayBeNew = use.isSurelyMissing || (isEdited && !use.outsideBases?.length);
    return was || old || mayBeNew ? { use, was, old, isSameOwner: !was || same.includes(was) } : [];
  });
  const file = suspects.length > 0 ? await change.sources.in(head, path) : undefined;
  if (!file) return untyped;

  const findings = untyped;
  for (const suspect of suspects) {
    const loss: Loss = { ...suspect, file };
    const { use } = loss;
    const isNew = !loss.was && !loss.old;
    if (judge.isHidden(use, loss.old) || file.expectsFailure(use.at)) continue;
    const certain = isNew ? await isNoSuchName(use, file, head) : await judge.certaintyOf(loss);
    if (certain === undefined) continue;
    const told = isNew ? describeNewName(use, path, head) : describeLoss(loss, change, head);
    findings.push({ ...told, certain, sites: [file.placeOf(use.at)] });
  }
  return findings;
}

/** A field that is gone from this file, and is still selected here from something of an unknown type. */
function maybeLost(use: NameUse, path: string, change: Change, head: Project, judge: LossJudge): Finding[] {
  const file = change.files.get(path)?.after;
  const old = judge.memberGoneFrom(path, use.name);
  if (!file || !old || file.text[use.at - 1] !== "." || use.isCall || isCallable(old)) return [];
  if (head.symbolsNamed(use.name).some(isMember)) return [];
  const message = "is gone, and its name is still used on a value of unknown type";
  return [{ kind: "removed", certain: false, symbol: old, message, sites: [file.placeOf(use.at)] }];
}
