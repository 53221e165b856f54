/** Which of the members that its ancestors require a type lacks, in one version of the project. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { Checks } from "../../languages/api/uses.ts";
import { type CodeSymbol, isMember } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { relativesOf } from "../graph/lineage.ts";
import { hasMadeMembers } from "./callees.ts";
import type { Declaration } from "./declarations.ts";
import type { Sources } from "./sources.ts";
import { checksOf, lastName, namingOf } from "./uses.ts";

/** A member without a body, which each type behind the interface or abstract class must supply. */
export function isRequired({ symbol, syntax, headers, parent }: Declaration): boolean {
  const marks = [...(syntax?.modifiers ?? []), ...(syntax?.decorators ?? []).map(({ name }) => lastName(name))];
  if (marks.some((mark) => /^abstract(method)?$/.test(mark))) return true;
  if (parent?.symbol.kind !== "interface" || marks.some((mark) => /^(static|optional|const)$/.test(mark))) return false;
  if (symbol.kind === "method") return headers.length > 0 && headers.every(({ body }) => !body);
  return marks.includes("required");
}

/** The name of the type that a method is for, if it stands apart from it. */
const ownerNameOf = (member: CodeSymbol): string | undefined => qualifiedName(member).split(".").at(-2);

export function typeOfMember(project: Project, member: CodeSymbol): CodeSymbol | undefined {
  const parent = project.symbol(member.parent ?? "");
  if (parent && parent.kind !== "file" && parent.kind !== "module") return parent;
  const named = project.symbolsNamed(ownerNameOf(member) ?? "").filter((each) => !isMember(each));
  const isBeside = ({ file }: CodeSymbol) => posix.dirname(file) === posix.dirname(member.file);
  return named.find(({ file }) => file === member.file) ?? named.find(isBeside);
}

const countOf = ({ headers }: Declaration) =>
  headers[0]?.parameters.filter(({ passed }) => passed !== "receiver").length;

export interface Gap {
  type: CodeSymbol;
  member: CodeSymbol;
  /** False if a library's base or a decorator may supply it. */
  certain: boolean;
}

export class Members {
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #sources: Sources;
  readonly #held = new Map<string, Promise<Declaration[]>>();
  /** By folder, and then by the name of their type. */
  readonly #apart = new Map<string, Map<string | undefined, CodeSymbol[]>>();
  #folders: Map<string, string[]> | undefined;

  constructor(project: Project, graph: Graph, sources: Sources) {
    this.#project = project;
    this.#graph = graph;
    this.#sources = sources;
  }

  /** What a type lacks of all that its ancestors require, and `also`. Nothing for a type that may lack them. */
  async gapsOf(type: CodeSymbol, also?: CodeSymbol): Promise<Gap[]> {
    const lineageOf = (start: CodeSymbol) => [start, ...relativesOf(this.#project, this.#graph, start, "above")];
    const lineage = [...lineageOf(type), ...(also ? lineageOf(also) : [])];
    if (lineage.length === 1 || type.kind === "interface") return [];
    const checks = await checksOf(type.file);
    const [own = [], ...inherited] = await Promise.all(lineage.map((each) => this.#membersOf(each)));
    const required = inherited.flat().filter(isRequired);
    const suppliers = Map.groupBy(
      [...own, ...inherited.flat()].filter((each) => !isRequired(each)),
      ({ symbol }) => symbol.name,
    );
    const lacking = required.filter((wanted) => {
      const fits = (each: Declaration) =>
        !checks.hasExactOverrides || (countOf(each) ?? countOf(wanted)) === countOf(wanted);
      return !(suppliers.get(wanted.symbol.name)?.some(fits) ?? this.#isOverriddenIn(wanted, lineage));
    });
    if (lacking.length === 0 || own.some(isRequired)) return [];

    const classes = await this.#read(lineage.filter(({ kind }) => kind !== "interface"));
    if (this.#isAbstract(type, classes[0], checks)) return [];
    const plainBases = (await namingOf(type.file))?.hooks?.plainBases;
    const known = new Set(lineage.map(({ name }) => name));
    const isUnseen = (base: string) => !known.has(lastName(base)) && !plainBases?.test(lastName(base));
    const certain = !classes.some((each) => each.syntax?.bases.some(isUnseen) || hasMadeMembers(each, checks));
    // A parameter of a constructor may supply a member without being a symbol.
    const spelled = new Set([...classes, ...own].flatMap(({ tokens }) => tokens));
    const inHead = new Set(classes.flatMap(({ tokens }) => tokens));
    const isDelegating = checks.delegatingWord !== undefined && inHead.has(checks.delegatingWord);
    return lacking
      .filter(({ symbol }) => !(symbol.kind === "field" ? spelled : inHead).has(symbol.name))
      .map(({ symbol: member }) => ({ type, member, certain: certain && !isDelegating }));
  }

  /** Where no keyword says so, a base class is abstract until something makes it. */
  #isAbstract(type: CodeSymbol, declaration: Declaration | undefined, { isDynamic }: Checks): boolean {
    if (declaration?.syntax?.modifiers.some((word) => /^(abstract|declare|expect)$/.test(word))) return true;
    const relations = new Set(
      this.#graph.boundTo(type.id).flatMap(({ relation, certain }) => (certain ? relation : [])),
    );
    const isSealed = declaration?.syntax?.modifiers.includes("sealed");
    return relations.has("inherits") && Boolean(isSealed || (isDynamic && !relations.has("calls")));
  }

  #isOverriddenIn({ symbol }: Declaration, lineage: CodeSymbol[]): boolean {
    return this.#graph.boundTo(symbol.id).some(({ relation, source }) => {
      const supplier = relation === "overrides" ? this.#project.symbol(source) : undefined;
      const type = supplier && typeOfMember(this.#project, supplier);
      return type !== undefined && type.kind !== "interface" && lineage.some(({ id }) => id === type.id);
    });
  }

  async #read(symbols: Iterable<CodeSymbol>): Promise<Declaration[]> {
    const reading = [...symbols].map((symbol) => this.#sources.declarationOf(this.#project, symbol));
    return (await Promise.all(reading)).filter((each) => each !== undefined);
  }

  #membersOf(type: CodeSymbol): Promise<Declaration[]> {
    return cached(this.#held, type.id, () => {
      const inside = this.#project.symbolsIn(type.file).filter((each) => each.parent === type.id && isMember(each));
      return this.#read([...inside, ...(this.#apartIn(posix.dirname(type.file)).get(type.name) ?? [])]);
    });
  }

  #apartIn(folder: string) {
    const project = this.#project;
    this.#folders ??= Map.groupBy(project.files.keys(), (path) => posix.dirname(path));
    const symbols = () => (this.#folders?.get(folder) ?? []).flatMap((path) => project.symbolsIn(path));
    return cached(this.#apart, folder, () =>
      Map.groupBy(
        symbols().filter((each) => isMember(each) && each.parent === each.file),
        ownerNameOf,
      ),
    );
  }
}
