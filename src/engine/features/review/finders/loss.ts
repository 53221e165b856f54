/** Whether a name that the resolver no longer finds is surely broken, or may come from where the resolver cannot see. */
import { posix } from "node:path";
import { offsetsOfWord } from "../../../base/words.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { NameUse } from "../../../languages/api/uses.ts";
import { groupsSteeredBy } from "../../../languages/registry.ts";
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Finding } from "../break.ts";
import type { Change } from "../change.ts";
import { type Declaration, isMarkedOverride, marksOf } from "../declarations.ts";
import { shapeOf } from "../fit.ts";
import type { Source } from "../source.ts";
import { lastName, namingOf } from "../uses.ts";

export interface Loss {
  use: NameUse;
  /** The use in the old version. Nothing if it is new code. */
  was?: NameUse;
  /** What it meant, if that was a symbol or a file. */
  old?: CodeSymbol;
  /** It is looked for in the same type or module as before. */
  isSameOwner: boolean;
  file: Source;
}

export class LossJudge {
  readonly #change: Change;
  readonly #head: Project;
  /** The symbols that are no longer where they were, by name. */
  readonly #gone: Map<string, CodeSymbol[]>;
  readonly #newMembers: Set<string>;
  readonly #changesDependencies: boolean;

  constructor(change: Change, head: Project) {
    const { removed, renamed, moved, added } = change.symbols;
    this.#change = change;
    this.#head = head;
    this.#gone = Map.groupBy([...removed, ...[...renamed, ...moved].map(({ old }) => old)], ({ name }) => name);
    this.#newMembers = new Set([...added, ...moved.map(({ now }) => now)].filter(isMember).map(({ name }) => name));
    this.#changesDependencies = change.files.keys().some((path) => groupsSteeredBy(path).length > 0);
  }

  successorId(id: string): string {
    const old = this.#change.before.get(id);
    return (old && this.#change.successors.get(old)?.symbol.id) ?? id;
  }

  /** The symbol that new code would have found in the old version. */
  formerlyAt({ name, owner }: NameUse, path: string): CodeSymbol | undefined {
    return this.#gone.get(name)?.find(({ parent = "", file, namespace }) => {
      if (owner !== undefined) return this.successorId(parent) === owner || (parent === file && namespace === owner);
      return (
        parent === file && (file === path || (namespace !== undefined && posix.dirname(file) === posix.dirname(path)))
      );
    });
  }

  memberGoneFrom(path: string, name: string): CodeSymbol | undefined {
    return this.#gone.get(name)?.find((symbol) => symbol.file === path && isMember(symbol));
  }

  /** Whether a file that does not parse may hold what is looked for. */
  isHidden({ name, owner }: NameUse, old?: CodeSymbol): boolean {
    const { damaged, files } = this.#change;
    const homes = [old?.file, owner && this.#head.symbol(owner)?.file].flatMap((path) => path || []);
    const spells = (path: string) => offsetsOfWord(files.get(path)?.after?.text ?? "", old?.name ?? name).length > 0;
    return (
      homes.some((path) => damaged.has(path) || (files.get(path)?.after?.fault && spells(path))) ||
      damaged.values().some(spells)
    );
  }

  /** Nothing if there is no reason to speak. */
  async certaintyOf(loss: Loss): Promise<boolean | undefined> {
    const { use, was, old, file } = loss;

    if (use.isSurelyMissing) return true;
    if (this.#isStillSpelled(use.name, old?.file ?? this.#head.symbol(use.owner ?? "")?.file)) return undefined;
    if (use.isModule || (was && !old && use.isImport))
      return was?.state === "declared" ? !this.#changesDependencies : undefined;
    const owner = use.owner === undefined ? undefined : this.#head.symbol(use.owner);
    if (old ? isMember(old) : use.owner !== undefined && owner?.kind !== "file") return this.#ofMember(loss, owner);

    const isBare = use.owner === undefined;
    if (isBare && file.checks.isBuiltin?.(use.name)) return undefined;
    if (use.isOpen || this.#gainedWildcard(file.path) || (old && this.#gainedWildcard(old.file))) return false;
    if (!old && (!isBare || was?.state === "declared")) return isBare ? !file.isLenient : undefined;
    // A library's name that lost its import may be a global as well.
    const wasImported = this.#change.files.get(file.path)?.before?.importedNames.has(use.name);
    if (!old) return wasImported ? file.checks.listsAllBuiltins === true : undefined;
    return loss.isSameOwner;
  }

  async #ofMember({ use, was, old, file, isSameOwner }: Loss, owner?: CodeSymbol): Promise<boolean | undefined> {
    const { checks } = file;
    if (was && was.state !== "declared") return undefined;
    if (checks.isDynamic && file.assigned.has(use.at)) return undefined;
    const earlier = old && this.#change.before.get(old.id);
    const naming = await namingOf(old?.file ?? file.path);
    if (old && naming?.calledByName?.test(old.signature)) return undefined;
    const libraries = (use.outsideBases ?? []).filter((base) => !naming?.hooks?.plainBases?.test(lastName(base)));
    const type = earlier?.parent;
    const typeNow = type && this.#change.successors.get(type);
    const gained = [typeNow, owner && this.#change.after.get(owner.id)].flatMap((now) => {
      const before = now && this.#change.predecessors.get(now);
      return before ? marksOf(now).filter((mark) => !marksOf(before).includes(mark)) : [];
    });
    if (
      (libraries.length + gained.length > 0 || use.isOpen) &&
      earlier &&
      (isMarkedOverride(earlier) || earlier.tokens.includes("super"))
    )
      return undefined;

    const successor = earlier && this.#change.successors.get(earlier);
    const isRenamed = successor !== undefined && successor.symbol.name !== old?.name;
    const isInherited = libraries.length > 0 && !(checks.marksOverrides && type?.symbol.kind !== "interface");
    const holder = owner ?? typeNow?.symbol;
    const doubts = [
      !isSameOwner,
      (isInherited || use.isOpen) && !isRenamed,
      // An interface repeats a member of its base without saying so.
      isInherited && type?.symbol.kind === "interface",
      use.outsideBases?.some((base) => was && !was.outsideBases?.includes(base)),
      gained.some((mark) => !checks.keepsSignature?.test(mark) && !checks.isBuiltin?.(mark)),
      file.isLenient && !use.isCall,
      use.isOnType && typeNow?.syntax?.bases.some((base) => !type?.syntax?.bases.includes(base)),

      checks.isDynamic && (this.#newMembers.has(use.name) || (await this.#isInLineage(holder, "below", use.name))),
      checks.catchAllMethod && (await this.#isInLineage(holder, "above", checks.catchAllMethod)),
      checks.isDynamic && !old && this.#isAssignedElsewhere(use.name),
    ];
    return !doubts.some(Boolean);
  }

  #gainedWildcard(path: string): boolean {
    const { before, after } = this.#change.files.get(path) ?? {};
    return after?.wildcards.some((from) => !before?.wildcards.includes(from)) === true;
  }

  /** `delegate :total` and `make_getter!(total)` declare what no symbol shows. */
  #isStillSpelled(name: string, path = ""): boolean {
    const { before, after } = this.#change.files.get(path) ?? {};
    const countIn = (source: typeof before) =>
      source?.calls.filter((call) => call.arguments.some(({ literal }) => literal === name)).length ?? 0;
    return countIn(after) > countIn(before);
  }

  /** Whether the change sets an attribute of this name in a new place, where the resolver may not tie it to the type. */
  #isAssignedElsewhere(name: string): boolean {
    const assigns = (each?: Declaration) =>
      each?.tokens.some((token, at, all) => token === name && all[at + 1] === "=" && all[at - 1] === ".");
    return this.#change.after.values().some((each) => assigns(each) && !assigns(this.#change.predecessors.get(each)));
  }

  async #isInLineage(type: CodeSymbol | undefined, direction: "above" | "below", name: string): Promise<boolean> {
    if (!type) return false;
    const lineage = [type, ...relativesOf(this.#head, await this.#head.graph("code"), type, direction)];
    return this.#head.symbolsNamed(name).some(({ parent }) => lineage.some(({ id }) => id === parent));
  }
}

export function describeLoss(
  { use, old, file }: Loss,
  change: Change,
  head: Project,
): Omit<Finding, "certain" | "sites"> {
  const owner = use.owner === undefined ? undefined : head.symbol(use.owner);
  if (!old) {
    const symbol = owner ?? fileNode(file);
    const message = use.isModule
      ? `imports \`${use.name}\`, which is gone`
      : `no longer has \`${use.name}\`, which is still used`;
    return { kind: "removed", symbol, message };
  }
  const told = (kind: Finding["kind"], message: string) => ({ kind, symbol: old, message });
  if (old.kind === "file")
    return told("removed", `is ${head.files.has(old.id) ? "no longer found" : "gone"} and still imported`);
  const earlier = change.before.get(old.id);
  const now = earlier ? change.successors.get(earlier)?.symbol : head.symbol(old.id);
  if (!now) return told("removed", "is removed and still used");
  if (now.name !== old.name) return told("renamed", `is renamed to ${now.name} and still used by its old name`);
  if (now.parent !== old.parent) return told("moved", `moved to ${now.id} and is still looked for in its old place`);
  const later = change.after.get(now.id);
  if (use.isCall && later && shapeOf(later.headers) !== shapeOf(earlier?.headers ?? later.headers))
    return told("signature", `is now \`${now.signature}\`, which these calls do not fit`);
  if (isMember(old)) return told("hidden", `is no longer a member of ${owner?.name ?? "this type"} and still used`);
  const module = owner?.kind === "file" && owner.id !== old.file ? ` by ${owner.id}` : "";
  const isExport = use.owner !== undefined || !change.files.has(file.path) || old.exported !== now.exported;
  return told(
    "hidden",
    isExport ? `is no longer exported${module} that way and still used` : "is no longer imported and still used",
  );
}
