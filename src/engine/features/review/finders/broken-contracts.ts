/** Uses of a URL, a template, a key or any other such name that had a definition in the old version, and have none now. */
import { extname } from "node:path";
import { isMigration } from "../../../base/migrations.ts";
import { offsetsOfWord, words } from "../../../base/words.ts";
import { KINDS } from "../../../index/names/kinds.ts";
import { routesOf } from "../../../index/routes/routes.ts";
import { isTestPath } from "../../../languages/test-code.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { type NameFact, type NameTarget, UNSEEN } from "../../../model/names.ts";
import type { Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";

const DATA_KINDS = words("table column model field");

interface Lost extends NameTarget {
  use: NameFact;
  node: CodeSymbol;
}

export const brokenContracts: Finder = async (change, project) => {
  const unbound = await unboundUses(change, project);
  if (unbound.length === 0) return undefined;
  const lost: Lost[] = [];
  return {
    async inBase(base) {
      const { names } = await base.graph("names");
      for (const use of unbound) {
        const [target] = (await names?.targetsOf(use)) ?? [];
        const node = target && base.symbol(target.definition.symbol);
        if (target && node && (target.certain || use.kind === "field")) lost.push({ ...target, use, node });
      }
    },
    async findings(head) {
      const findings: Finding[] = [];
      for (const one of lost) if (!isOutOfSight(one, head)) findings.push(await findingOf(one, change, head));
      return findings;
    },
  };
};

async function unboundUses(change: Change, head: Project): Promise<NameFact[]> {
  if (!change.files.values().some(({ path, before }) => before || isMigration(path))) return [];
  const { names } = await head.graph();
  // Many uses of data never have a definition, and are no reason to open the old version.
  const definers = new Set(names?.definitions.flatMap(({ kind, file }) => (DATA_KINDS.has(kind) ? file : [])));
  const touchesData = change.files
    .values()
    .some(({ path, before, after }) => definers.has(path) || !after || /\btable\b/i.test(before?.text ?? ""));
  const unbound: NameFact[] = [];
  for (const use of names?.uses ?? []) {
    if (use.isOptional || KINDS[use.kind].isOpen || (DATA_KINDS.has(use.kind) && !touchesData)) continue;
    // Most uses of a field are on a value whose model is only guessed.
    if (use.isPossible && use.kind !== "field") continue;
    const targets = await names?.targetsOf(use);
    if (targets?.length === 0 && targets !== UNSEEN && !isNewInTest(use, change)) unbound.push(use);
  }
  return unbound;
}

/** A test that comes with the change may well check that the name is gone. */
function isNewInTest({ file, line }: NameFact, { files }: Change): boolean {
  const { before, after } = (isTestPath(file) && files.get(file)) || {};
  return after !== undefined && !before?.text.includes(after.text.split("\n")[line - 1]?.trim() ?? "");
}

/** Its file cannot be read now, or it has become a static file, or a template in a language that is not read. */
function isOutOfSight({ definition, node }: Lost, head: Project): boolean {
  const { file } = definition;
  if (head.skipped.some(({ path }) => path === file)) return true;
  const isServed = (path: string) => /(^|\/)(public|static|wwwroot)(\/.*)/.exec(path)?.[3] === definition.name;
  if (definition.kind === "url" && head.allPaths.some(isServed)) return true;
  const stem = `${file.replace(/\.[^/]*$/, "")}.`;
  const hasTakenOver = (path: string) => path.startsWith(stem) && path !== file && !head.files.has(path);
  return node.kind === "file" && !definition.name.endsWith(extname(file)) && head.allPaths.some(hasTakenOver);
}

async function findingOf(lost: Lost, change: Change, head: Project): Promise<Finding> {
  const { use, definition, node } = lost;
  const { noun, isReplayed } = KINDS[definition.kind];
  const isDropped = isReplayed === true && head.symbol(node.id)?.signature === node.signature && isMigration(node.file);
  // A named route is defined by its path.
  const plain = definition.name.startsWith("/") ? use.name : definition.name;
  const name = use.kind === "url" ? `${definition.qualifier} ${definition.name}` : plain;
  const isItself = node.kind === "file" ? !head.files.has(node.id) : name.endsWith(node.name) && !head.symbol(node.id);
  return {
    kind: "contract",
    certain: lost.certain && (isDropped || (await isSurelyGone(lost, change, head))),
    symbol: node,
    message:
      isItself || isDropped
        ? `is a ${noun} that is gone and still used`
        : `has lost the ${noun} \`${name}\`, which is still used`,
    sites: [{ file: use.file, line: use.line }],
  };
}

/** A file that spells the name as often as before may define it in a way that no rule reads. */
async function isSurelyGone({ use, definition, node }: Lost, change: Change, head: Project): Promise<boolean> {
  const { before, after } = change.files.get(definition.file) ?? {};
  const isUrl = use.kind === "url";
  if (isUrl && !head.symbol(node.id)) return true;
  if (isUrl && (await routesOf(head)).routes.some(({ handler }) => handler?.id === node.id)) return true;
  if (use.kind === "field" && (await isSpelledAnew(node.name, change, head))) return false;
  if (!before) return !isUrl;
  // Old migrations are squashed into a dump, which may not be readable.
  if (!after && KINDS[definition.kind].isReplayed) return false;
  // A new base class may bring the field.
  const [owner, successor] = [change.before, change.after].map((all) => all.get(node.parent ?? "")?.symbol);
  if (successor?.kind === "class" && successor.signature !== owner?.signature) return false;
  const parts = definition.name.replace(/[{<][^/]*|\/:\w+/g, "").match(/[\p{L}\p{N}_]+/gu) ?? [];
  const countIn = (text: string) => parts.reduce((sum, word) => sum + offsetsOfWord(text, word).length, 0);
  const ownName = use.kind === "route" ? (use.name.split(/[:.]/).at(-1) as string) : undefined;
  if (ownName && offsetsOfWord(after?.text ?? "", ownName).length < offsetsOfWord(before.text, ownName).length)
    return true;
  return !after || countIn(after.text) < countIn(before.text) || countIn(before.text) === 0;
}

/** A model has come to name it, as a macro that declares an attribute does. */
async function isSpelledAnew(name: string, { files }: Change, head: Project): Promise<boolean> {
  const { names } = await head.graph();
  const countIn = (text = "") => offsetsOfWord(text, name).length;
  const gains = (file: string) => countIn(files.get(file)?.after?.text) > countIn(files.get(file)?.before?.text);
  return names?.definitions.some(({ kind, file }) => kind === "model" && gains(file)) ?? false;
}
