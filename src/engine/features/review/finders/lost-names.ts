/**
 * Names that stood for something in the old version and stand for nothing in the new one, and new imports of nothing.
 * The files to read are those whose recorded lookups the change answers differently, so the cause does not matter: a
 * removed function, a line gone from a barrel, a dropped base class and a moved file are all found alike.
 */
import { posix } from "node:path";
import { offsetsOfWord } from "../../../base/words.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { NameUse } from "../../../languages/api/uses.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { isParsed } from "../changed-paths.ts";
import { type OpenedFile, openFile, usesIn } from "../uses.ts";
import { describeLoss, type Loss, LossJudge } from "./loss.ts";

/** A module that a build writes is not there until it has run. */
const BUILT = /(^|[^a-z])(generated|gen|dist|build|out|pb2?|_?version|config\.h)([^a-z]|$)|[$+]types/i;

interface OldUse extends NameUse {
  symbol?: CodeSymbol;
}

export const lostNames: Finder = (change, project) => {
  if (!change.files.keys().some((path) => isParsed(project, path))) return undefined;
  const earlier = new Map<string, Map<string, OldUse[]>>();
  return {
    async inBase(base) {
      for (const path of new Set([...change.files.keys(), ...(await base.affected())])) {
        const uses = (await usesIn(base, path)).filter(({ state }) => state !== "unknown");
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
  const ownerNow = ({ owner }: NameUse) => owner && judge.successorId(owner);
  const uses = await usesIn(head, path);
  const newlyMissing = uses.filter(
    (use) =>
      use.state === "missing" &&
      !before
        .get(use.name)
        ?.some(
          (old) =>
            old.state === "missing" && ownerNow(old) === use.owner && (old.isSurelyMissing || !use.isSurelyMissing),
        ),
  );
  const isEdited = change.files.has(path);
  const suspects = newlyMissing.flatMap((use) => {
    const known = before.get(use.name)?.filter(({ state }) => state !== "missing") ?? [];
    const same = known.filter((old) => ownerNow(old) === use.owner);
    const inPlace = isEdited ? undefined : known.find(({ at }) => at === use.at);
    const was = inPlace ?? same.find(({ state }) => state === "declared") ?? same[0];
    const old = was?.symbol ?? judge.formerlyAt(use, path);
    const isNewImport = isEdited && (use.isImport || use.isSurelyMissing || use.owner !== undefined);
    return was || old || isNewImport ? { use, was, old, isSameOwner: !was || same.includes(was) } : [];
  });
  const file = suspects.length > 0 ? await openFile(head, path) : undefined;
  if (!file) return [];

  const findings: Finding[] = [];
  const lostSymbols = new Map<string, Finding>();
  for (const suspect of suspects) {
    const loss: Loss = { ...suspect, file };
    const { use, was, old } = loss;
    const certain =
      was || old ? await judge.certaintyOf(loss) : judge.isHidden(use) ? undefined : isNoSuchName(use, file, head);
    if (certain === undefined || file.expectsFailure(use.at)) continue;
    const told = was || old ? describeLoss(loss, change, head) : describeImport(use, path, head);
    const finding = { ...told, certain, sites: [file.placeOf(use.at)] };
    findings.push(finding);
    if (old && use.isImport) lostSymbols.set(old.id, finding);
  }
  // A name whose import is broken may be taken for anything.
  for (const use of lostSymbols.size > 0 ? uses : []) {
    const old = use.state === "unknown" && before.get(use.name)?.find(({ owner }) => !owner)?.symbol;
    if (old && !use.owner) lostSymbols.get(old.id)?.sites.push(file.placeOf(use.at));
  }
  return findings;
}

/** True if a new import surely finds nothing, and false if it may. */
function isNoSuchName(use: NameUse, { checks }: OpenedFile, head: Project): boolean | undefined {
  if (use.isSurelyMissing) return !(use.isModule && BUILT.test(use.name));
  const owner = use.owner === undefined ? undefined : head.symbol(use.owner);
  if (use.owner === undefined || use.isOpen || (owner && owner.kind !== "file" && owner.kind !== "module"))
    return undefined;
  if (!checks.hasClosedModules) return undefined;
  const files = owner ? [owner.file] : [...head.files.keys()].filter((path) => posix.dirname(path) === use.owner);
  if (files.length === 0) return undefined;
  return files.some((path) => offsetsOfWord(head.read(path), use.name).length > 0) ? undefined : true;
}

function describeImport({ name, owner, isModule }: NameUse, path: string, head: Project) {
  const module = isModule || owner === undefined ? undefined : head.symbol(owner);
  const message = module
    ? `has no \`${name}\`, which is asked of it`
    : `${owner === undefined && !isModule ? "uses" : "imports"} \`${name}\`, which does not exist`;
  return { kind: "import" as const, symbol: module ?? fileNode({ path }), message };
}
