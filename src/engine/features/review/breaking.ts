import { posix } from "node:path";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { callsTo } from "../graph/call-graph.ts";
import { isConstructor } from "../graph/dependents.ts";
import type { Break } from "./break.ts";
import { Mentions, type Place } from "./mentions.ts";
import type { Declaration } from "./pair-symbols.ts";
import { type Demands, verdictOn } from "./signatures.ts";
import { listAt, tokensOf } from "./tokens.ts";

/** A call's arguments are looked for this far below its line. */
const CALL_LINES = 40;

/** A change that may leave other code behind. */
export interface Risk {
  kind: "removed" | "renamed" | "moved" | "hidden" | "signature" | "member";
  /** As it was. For a new member, the type that gained it. */
  old: CodeSymbol;
  now?: CodeSymbol;
  demands?: Demands;
}

interface Left extends Risk {
  /** What was left behind: uses, calls, or the types that lack the member. */
  places: Place[];
  /** False where only types changed, so that the calls may well still fit. */
  certain: boolean;
}

/** What only the base's graph knows about a risk. */
export interface Precedent extends Risk {
  /** Who used it, or implemented it. */
  users: CodeSymbol[];
  /** Files that imported its file. */
  importers: string[];
}

export function precedentOf(project: Project, graph: Graph, risk: Risk): Precedent {
  const sources = (id: string, wanted: (relation: string) => boolean) =>
    graph
      .boundTo(id)
      .flatMap(({ source, certain, relation }) => (certain && wanted(relation) && project.symbol(source)) || []);
  const { id, file, parent } = risk.old;
  const users = sources(id, (relation) => risk.kind !== "member" || relation === "inherits");
  const importers = parent === file ? sources(file, (relation) => relation === "imports").map((user) => user.file) : [];
  return { ...risk, users, importers };
}

/** A member without a body, which each type behind the interface or abstract class must supply. */
export function isRequiredMember({ symbol, tokens, parent }: Declaration): boolean {
  if (symbol.kind !== "method" && symbol.kind !== "field") return false;
  const nameAt = tokens.indexOf(symbol.name);
  if (tokens.slice(0, nameAt).some((token) => /^abstract(method)?$/.test(token))) return true;
  if (parent?.symbol.kind !== "interface" || tokens[nameAt + 1] === "?" || tokens.includes("static")) return false;
  const rest = tokens.slice(symbol.kind === "method" ? (listAt(tokens, nameAt)?.end ?? 0) : nameAt);
  const hasValue = rest.some((token, index) => token === "=" && (rest[index + 1] !== ">" || symbol.kind === "method"));
  return (
    !hasValue &&
    (symbol.kind === "field" ||
      !rest.some((token, index) => token === "{" && !/^([:<|]|interface)$/.test(rest[index - 1] ?? "")))
  );
}

export interface Edits {
  /** The ids of new and modified symbols, and all files that differ. */
  ids: ReadonlySet<string>;
  files: ReadonlySet<string>;
  /** The tokens of each changed file in the base, joined by NULs. */
  oldCode: ReadonlyMap<string, string>;
}

/** The risks that did leave something behind in `project`, the head. */
export function breaksAmong(project: Project, graph: Graph, precedents: readonly Precedent[], edits: Edits): Break[] {
  const mentions = new Mentions(project, graph);

  /** A line counts inside code that used the symbol before. A top-level name also counts in imports and in new code. */
  function stillNamed({ old, users, importers, kind }: Precedent): Place[] {
    const isTopLevel = old.parent === old.file;
    const userIds = new Set(users.map(({ id }) => id));
    const earlier = new Set([...users.map(({ file }) => file), ...importers]);
    const near = isTopLevel
      ? [...edits.files].filter(
          (file) => file === old.file || graph.boundFrom(file).some(({ target }) => target === old.file),
        )
      : [];
    const counts = ({ user }: Place) =>
      userIds.has(user.id) || (isTopLevel && (user.kind === "file" || edits.ids.has(user.id)));
    const files = [...earlier, ...near].filter((file) => kind !== "hidden" || !maySeeUnexported(file, old));
    // Unless a file used the symbol and is as it was, the name there may be a variable of its own.
    const isSureUser = (file: string) => !edits.files.has(file) && users.some((user) => user.file === file);
    const isRebound = (file: string) => isTopLevel && !isSureUser(file) && mentions.bindsLocally(file, old.name);
    return mentions
      .of(
        old,
        files.filter((file) => !isRebound(file)),
        userIds,
      )
      .filter(counts);
  }
  /** Where the graph still binds a use to it, the language allows that use. */
  const maySeeUnexported = (file: string, { id, file: home }: CodeSymbol) =>
    file === home || graph.boundTo(id).some(({ source, certain }) => certain && project.symbol(source)?.file === file);

  function staleCalls(precedent: Precedent): Pick<Left, "places" | "certain"> {
    const now = precedent.now as CodeSymbol;
    const bound = callsTo(project, graph, now).flatMap(({ to, certain, lines }) =>
      certain ? lines.map((line) => ({ user: to, line })) : [],
    );
    const names = [now.name, ...(isConstructor(project, now) ? [project.symbol(now.parent ?? "")?.name] : [])];
    // Where calls are bound by their arguments, one that no longer fits has lost its edge.
    const all = new Map(
      [...stillNamed(precedent), ...bound].map((place) => [`${place.user.file}:${place.line}`, place]),
    );
    const judged = [...all.values()].map((place) => {
      const { file } = place.user;
      const lines = project.read(file).split(/\r\n?|\n/);
      const tokens = tokensOf(lines.slice(place.line - 1, place.line + CALL_LINES).join("\n"));
      const start = tokens.findIndex((token, index) => names.includes(token) && /^[(<]$/.test(tokens[index + 1] ?? ""));
      const isOnLine = start >= 0 && start < tokensOf(lines[place.line - 1] ?? "").length;
      const call = isOnLine && tokens[start - 1] !== "<" ? listAt(tokens, start) : undefined;
      const before = edits.oldCode.get(file);
      // A call without parentheses, or by another name, has no arguments to count.
      if (!call) return { place, verdict: before === undefined && bound.includes(place) ? "doubtful" : undefined };
      const isUpdated = before !== undefined && !before.includes(tokens.slice(start, call.end + 1).join("\0"));
      return { place, verdict: isUpdated ? undefined : verdictOn(call.items, precedent.demands as Demands) };
    });
    const placesThat = (wanted: string) => judged.filter(({ verdict }) => verdict === wanted).map(({ place }) => place);
    const broken = placesThat("broken");
    return {
      places: broken.length > 0 ? broken : placesThat("doubtful").filter((place) => bound.includes(place)),
      certain: broken.length > 0,
    };
  }

  function leftBehind(precedent: Precedent): Pick<Left, "places" | "certain"> {
    if (precedent.kind === "signature") return staleCalls(precedent);
    return {
      places: precedent.kind === "member" ? typesLacking(project, graph, precedent) : stillNamed(precedent),
      certain: true,
    };
  }
  return precedents
    .map((precedent) => ({
      kind: precedent.kind,
      old: precedent.old,
      now: precedent.now,
      demands: precedent.demands,
      ...leftBehind(precedent),
    }))
    .filter(({ places }) => places.length > 0)
    .sort((a, b) => Number(b.certain) - Number(a.certain))
    .map(({ kind, old, now = old, certain, places }) => {
      const symbol = kind === "signature" || kind === "member" ? now : old;
      const message = {
        removed: "is removed and still used",
        renamed: `is renamed to ${now.name} and still used by its old name`,
        moved: `moved to ${now.id} and is still looked for in its old place`,
        hidden: "is no longer exported and still used",
        signature: `is now \`${now.signature}\`, and these calls ${certain ? "were not updated" : "are unchanged"}`,
        member: "is new, and these types lack it",
      }[kind];
      const sites = places.map(({ user, line }) => ({ file: user.file, line }));
      return { kind, certain, symbol, message, sites, key: `${kind} ${symbol.id}` };
    });
}

/** The base's implementers count too, since a type that implements an interface implicitly stops doing so. */
function typesLacking(project: Project, graph: Graph, { now, users }: Precedent): Place[] {
  const member = now as CodeSymbol;
  const related = (id: string, end: "source" | "target") =>
    (end === "source" ? graph.boundTo(id) : graph.boundFrom(id)).flatMap(
      (edge) => (edge.relation === "inherits" && edge.certain && project.symbol(edge[end])) || [],
    );
  const suppliers = project.symbolsNamed(member.name).filter(({ id }) => id !== member.id);
  // A method may be declared apart from its type, elsewhere in the package.
  const declares = (type: CodeSymbol) =>
    suppliers.some(
      (supplier) =>
        supplier.parent === type.id ||
        (qualifiedName(supplier).endsWith(`${type.name}.${member.name}`) &&
          posix.dirname(supplier.file) === posix.dirname(type.file)),
    );
  function supplies(type: CodeSymbol): boolean {
    const lineage = new Map([[type.id, type]]);
    for (const { id } of lineage.values()) for (const parent of related(id, "target")) lineage.set(parent.id, parent);
    return lineage.values().some(declares);
  }
  const isAbstract = ({ kind, signature }: CodeSymbol) => kind === "interface" || /\babstract\b/.test(signature);
  const direct = [
    ...related(member.parent as string, "source"),
    ...users.flatMap(({ id }) => project.symbol(id) ?? []),
  ];
  const types = new Map(direct.map((type) => [type.id, type]));
  for (const type of types.values())
    for (const child of isAbstract(type) ? related(type.id, "source") : []) types.set(child.id, child);
  return [...types.values()]
    .filter((type) => !isAbstract(type) && !supplies(type))
    .map((user) => ({ user, line: user.line }));
}
