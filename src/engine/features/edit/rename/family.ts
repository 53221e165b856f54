/** Finds the declarations that must be renamed together. */
import type { Declaration, Meaning, Naming, ScopeKey } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { isCallable, isMember } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import type { Survey } from "./survey.ts";

const sortOf = (symbol: CodeSymbol): string =>
  isCallable(symbol) ? "callable" : symbol.kind === "field" || symbol.kind === "variable" ? "value" : "type";

/** Where the language has them, a method that is named after its type. */
export const constructs = ({ symbol, owner }: Declaration, naming: Naming): boolean =>
  naming.overloads === true && isCallable(symbol) && symbol.name.replace(/^~/, "") === owner?.name;

const parametersFit = ({ parameters: these }: Declaration, { parameters: those }: Declaration): boolean =>
  these.length === those.length && these.every((type, index) => !type || !those[index] || type === those[index]);

/** The declarations that must keep one name between them: overrides, a prototype and its definition, constructors. */
export class Family {
  readonly members: Declaration[];
  /** Some use in the project certainly means it. */
  readonly isUsed: boolean;
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #naming: Naming;
  readonly #ids = new Set<string>();
  readonly #slots = new Set<ScopeKey>();
  readonly #relatives = new Map<string, Set<string>>();

  constructor(project: Project, graph: Graph, naming: Naming, survey: Survey, first: Declaration) {
    this.#project = project;
    this.#graph = graph;
    this.#naming = naming;
    this.members = [first];
    this.#ids.add(first.symbol.id);
    const mentions = survey.files.flatMap((file) => file.mentions);
    const twins = mentions.flatMap(({ areTwins, meanings }) =>
      areTwins && meanings.length > 1
        ? [meanings.flatMap((meaning) => (meaning.kind === "symbol" ? meaning.id : []))]
        : [],
    );
    for (const member of this.members) {
      const ownTwins = new Set(twins.filter((ids) => ids.includes(member.symbol.id)).flat());
      for (const other of survey.declarations) {
        if (this.#ids.has(other.symbol.id) || !(ownTwins.has(other.symbol.id) || this.#areTied(member, other)))
          continue;
        this.#ids.add(other.symbol.id);
        this.members.push(other);
      }
    }
    for (const { declares, shorthand, meanings } of mentions) {
      if (declares && !shorthand && meanings.some((meaning) => this.includes(meaning))) this.#slots.add(declares);
    }
    this.isUsed = mentions.some(
      ({ place, meanings }) => place === "use" && meanings.some((each) => this.includes(each)),
    );
  }

  includes(meaning: Meaning): boolean {
    if (meaning.kind !== "slot") return meaning.kind === "symbol" && this.#ids.has(meaning.id);
    if (this.#slots.has(meaning.scopeKey)) return true;
    const sharesScope = ({ scopeKey, lineage }: Declaration) =>
      scopeKey === meaning.scopeKey || lineage.includes(meaning.scopeKey) || meaning.lineage?.includes(scopeKey);
    return this.#naming.sharedMembers === "all" && this.members.some(sharesScope);
  }

  /** A declaration of the new name that could not stand beside the family, or that it would override. */
  clashAmong(others: Declaration[]): Declaration | undefined {
    const { overloads, fieldsApartFromMethods, sharedMembers } = this.#naming;
    const clashes = (member: Declaration, other: Declaration) => {
      const isRelated = sharedMembers !== "none" && this.#areRelated(member, other);
      if (member.scopeKey !== other.scopeKey && !isRelated) return false;
      const callables = [member, other].filter(({ symbol }) => isCallable(symbol)).length;
      if (callables === 2 && overloads && !this.#naming.withoutOverloads?.test(member.symbol.file))
        return parametersFit(member, other);
      return !(callables === 1 && fieldsApartFromMethods && isMember(member.symbol));
    };
    return others.find((other) => this.members.some((member) => clashes(member, other)));
  }

  /** Whether the text before its body says that it overrides something. */
  isMarked({ symbol }: Declaration): boolean {
    const head = this.#project.read(symbol.file).slice(symbol.start, symbol.end);
    const name = Math.max(0, head.indexOf(symbol.name));
    return this.#naming.overrideMark?.test(head.slice(0, name) + symbol.signature) ?? false;
  }

  /** Whether it overrides a member of the family. */
  hasBase(member: Declaration): boolean {
    const isAbove = (other: Declaration) =>
      other.scopeKey !== member.scopeKey && member.lineage.includes(other.scopeKey);
    return (
      this.members.some(isAbove) || this.#graph.overrides(member.symbol.id).some(({ target }) => this.#ids.has(target))
    );
  }

  #areTied(one: Declaration, other: Declaration): boolean {
    const naming = this.#naming;
    const { overloads, sharedMembers } = naming;
    if (constructs(other, naming)) return other.owner?.id === one.symbol.id;
    if (constructs(one, naming)) return false;
    const isSameSort = sortOf(one.symbol) === sortOf(other.symbol);
    if (one.scopeKey === other.scopeKey) {
      const areAlike = !overloads || String(one.parameters) === String(other.parameters);
      return sharedMembers === "all" || (isSameSort && areAlike);
    }
    if (this.#overrides(one, other) || this.#overrides(other, one)) return true;
    if (sharedMembers === "none" || !this.#areRelated(one, other)) return false;
    if (sharedMembers === "all") return true;
    const pair = [one, other];
    if (!pair.every(({ symbol }) => isCallable(symbol)))
      return parametersFit(one, other) && (naming.sharesProperties || pair.some((each) => this.isMarked(each)));
    if (sharedMembers === "interface methods") return pair.some(({ owner }) => owner?.kind === "interface");
    return parametersFit(one, other) && pair.every(({ symbol }) => naming.isVisibleIn?.(symbol, "") !== false);
  }

  /** An edge goes by the count of parameters, so among overloads their types decide. */
  #overrides(lower: Declaration, upper: Declaration): boolean {
    const edge = this.#graph.overrides(lower.symbol.id).find(({ target }) => target === upper.symbol.id);
    return (
      edge !== undefined &&
      (!this.#naming.overloads || parametersFit(lower, upper) || (edge.certain && this.isMarked(lower)))
    );
  }

  /** Whether some type has both as members. */
  #areRelated(one: Declaration, other: Declaration): boolean {
    if (one.lineage.includes(other.scopeKey) || other.lineage.includes(one.scopeKey)) return true;
    return one.owner !== undefined && other.owner !== undefined && this.#relativesOf(one.owner.id).has(other.owner.id);
  }

  /** The ancestors of a type's descendants. */
  #relativesOf(type: string): Set<string> {
    let types = this.#relatives.get(type);
    if (types) return types;
    types = new Set([type]);
    for (const id of types)
      for (const edge of this.#graph.boundTo(id)) if (edge.relation === "inherits") types.add(edge.source);
    for (const id of types)
      for (const edge of this.#graph.boundFrom(id)) if (edge.relation === "inherits") types.add(edge.target);
    this.#relatives.set(type, types);
    return types;
  }
}
