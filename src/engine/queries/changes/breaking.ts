import { posix } from "node:path";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { qualifiedName } from "../../parse/stable-ids.ts";
import { callsTo } from "../call-graph.ts";
import { isConstructor } from "../dependents.ts";
import { Mentions, type Place } from "./mentions.ts";
import type { Declaration } from "./pair-symbols.ts";
import { listAt, tokensOf } from "./tokens.ts";

/** A call's arguments are looked for this far below its line. */
const CALL_LINES = 40;

/** A change that may leave other code behind. */
export interface Risk {
  kind: "removed" | "renamed" | "moved" | "hidden" | "signature" | "member";
  /** As it was. For a new member, the type that gained it. */
  old: CodeSymbol;
  now?: CodeSymbol;
}

export interface Break extends Risk {
  /** What was left behind: uses, calls, or the types that lack the member. */
  places: Place[];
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
  /** The ids of new and modified symbols, and their files. */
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
    return mentions.of(old, files).filter(counts);
  }
  /** Where the graph still binds a use to it, the language allows that use. */
  const maySeeUnexported = (file: string, { id, file: home }: CodeSymbol) =>
    file === home || graph.boundTo(id).some(({ source, certain }) => certain && project.symbol(source)?.file === file);

  function staleCalls(precedent: Precedent): Place[] {
    const now = precedent.now as CodeSymbol;
    const bound = callsTo(project, graph, now).flatMap(({ to, certain, lines }) =>
      certain ? lines.map((line) => ({ user: to, line })) : [],
    );
    const names = [now.name, ...(isConstructor(project, now) ? [project.symbol(now.parent ?? "")?.name] : [])];
    // Where calls are bound by their arguments, one that no longer fits has lost its edge.
    const all = new Map(
      [...bound, ...stillNamed(precedent)].map((place) => [`${place.user.file}:${place.line}`, place]),
    );
    return [...all.values()].filter(({ user, line }) => {
      const tokens = tokensOf(
        project
          .read(user.file)
          .split(/\r\n?|\n/)
          .slice(line - 1, line + CALL_LINES)
          .join("\n"),
      );
      const start = tokens.findIndex((token) => names.includes(token));
      const end = /^[(<:]$/.test(tokens[start + 1] ?? "") ? listAt(tokens, start)?.end : undefined;
      const before = edits.oldCode.get(user.file);
      if (end === undefined)
        return before === undefined && bound.some((place) => place.user === user && place.line === line);
      return before === undefined || before.includes(tokens.slice(start, end + 1).join("\0"));
    });
  }

  const placesOf = (precedent: Precedent): Place[] => {
    if (precedent.kind === "member") return typesLacking(project, graph, precedent);
    return precedent.kind === "signature" ? staleCalls(precedent) : stillNamed(precedent);
  };
  return precedents.flatMap((precedent) => {
    const [{ kind, old, now }, places] = [precedent, placesOf(precedent)];
    return places.length > 0 ? { kind, old, now, places } : [];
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
