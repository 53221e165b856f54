/** Accounts for every place that spells one name, in the terms of the shared rename. */
import { cached } from "../../../base/cached.ts";
import { LineMap } from "../../../base/line-map.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { isMember } from "../../../model/graph.ts";
import type { Lookups } from "../../api/lookups.ts";
import type { Declaration, Meaning, Mention, ReadSpellings, ScopeKey, Spellings } from "../../api/naming.ts";
import type { Facts } from "../facts.ts";
import { meaningOf, typeOf } from "../link/evaluate.ts";
import { isImplicit } from "../link/names.ts";
import type { Node } from "../link/node.ts";
import type { Program } from "../link/program.ts";
import { alternatives, apparent } from "../link/resolve.ts";
import { EXTERNAL_TYPE, type Type } from "../link/types.ts";
import { exportsByModule } from "./exports.ts";
import { membersBeside, membersKeyedBy } from "./keys.ts";
import { mayMatch, meetingsIn, pathOf, sourceOf, takesAnything } from "./shapes.ts";
import { type Flow, type ReadFile, readAgain, type Site } from "./snapshot.ts";
import { declaredIn, ownersOf, Ties } from "./ties.ts";

/** The keys of the object that stands in for a module are that module's exports. */
const MOCKS_MODULE = /\.(mock|doMock|unstable_mockModule|module)$/;

export const spellingsReader =
  (lookups: Lookups<Facts>): ReadSpellings =>
  (texts, name) =>
    new Reading(readAgain(lookups, texts, name), name).spellings();

class Reading {
  readonly #files: ReadFile[];
  readonly #name: string;
  readonly #ties: Ties;
  /** The members that each string is the key of. */
  readonly #keys = new Map<Flow, Node[]>();
  /** The types that declare the members of a scope. */
  readonly #owners = new Map<ScopeKey, Type[]>();
  readonly #handed = new Map<ScopeKey, NonNullable<Declaration["handedTo"]>>();
  readonly #traits = new Map<ScopeKey, { isDeclared: boolean; isBuiltin: boolean }>();

  constructor(files: ReadFile[], name: string) {
    this.#files = files;
    this.#name = name;
    const sites = files.flatMap((file) => file.sites);
    const flows = files.flatMap((file) => file.flows);
    const members = sites.filter(({ relatives }) => relatives);
    const { pairs, handed } = meetingsIn(members.length > 0 ? flows : [], name);
    for (const flow of flows.filter(({ key }) => key === name)) {
      const keyed = membersKeyedBy(flow);
      this.#keys.set(flow, keyed);
      for (const other of keyed) pairs.push([keyed[0] as Node, other]);
    }
    this.#ties = new Ties(files[0]?.unit.program as Program, name, sites, pairs);
    for (const site of members) {
      const [owner, ...expected] = ownersOf(site);
      if (owner && !expected.some((type) => owner.is("shape") && declaredIn(typeOf(type), name).length > 0))
        cached(this.#owners, this.#ties.scopeKeyOf(site.node), () => []).push(typeOf(owner));
    }
    const lines = new Map(files.map(({ unit, text }) => [unit, new LineMap(handed.length > 0 ? text : "")]));
    for (const { member, flow } of handed) {
      const source = sourceOf(flow.expected);
      if (takesAnything(source)) continue;
      const { unit } = flow.node;
      const place = { file: unit.path, line: lines.get(unit)?.lineAt(flow.start) ?? 1, name: pathOf(source) };
      cached(this.#handed, this.#ties.scopeKeyOf(member), () => []).push(place);
    }
  }

  spellings(): Spellings {
    const units = this.#files.map(({ unit }) => unit);
    const offered = [...exportsByModule(units, this.#name)];
    return {
      files: this.#files.map((file) => ({
        path: file.unit.path,
        mentions: this.#mentionsIn(file),
        blindSpot: blindSpotIn(file),
      })),
      declarations: this.#files.flatMap((file) => this.#declarationsIn(file)),
      exports: new Map(offered.map(([path, nodes]) => [path, nodes.map((node) => this.#slotOf(node))])),
    };
  }

  #declarationsIn({ unit }: ReadFile): Declaration[] {
    return unit.symbols.flatMap((symbol, index) => {
      if (symbol.name !== this.#name) return [];
      const node = unit.at(unit.facts.declarations[index] as number);
      const scopeKey = this.#ties.scopeKeyOf(node);
      const implementsOutside = this.#traitsOf(node).isBuiltin;
      const handedTo = this.#handed.get(scopeKey);
      return { symbol, scopeKey, lineage: [], outsideBases: [], implementsOutside, handedTo, parameters: [] };
    });
  }

  #mentionsIn({ unit, text, sites, flows }: ReadFile): Mention[] {
    const name = this.#name;
    const lines = new LineMap(text);
    const declaringLines = new Set(unit.symbols.flatMap((symbol) => (symbol.name === name ? symbol.line : [])));
    const mentions = new Map<number, Mention>();
    for (const [start, word] of Map.groupBy(sites, (site) => site.start)) {
      const isDeclaration = declaringLines.has(lines.lineAt(start));
      mentions.set(start, { ...this.#readingOf(word), start, place: isDeclaration ? "declaration" : "use", nodes: [] });
    }
    for (const flow of flows) {
      const meanings = this.#meaningsOfKey(flow);
      const start = flow.start + 1;
      if (meanings.length > 0 && !mentions.has(start))
        mentions.set(start, { start, place: "use", meanings, nodes: [] });
    }
    const covered = sites.filter(({ spelling }) => spelling);
    for (const start of offsetsOfWord(text, name, "\\$")) {
      const isPart =
        /[$#]/.test(text[start - 1] ?? "") || covered.some((site) => site.start <= start && start < site.end);
      if (!isPart && !mentions.has(start)) mentions.set(start, { start, place: "unread", meanings: [], nodes: [] });
    }
    return [...mentions.values()].sort((a, b) => a.start - b.start);
  }

  /** In `{ a }` one word is both a key and a variable. */
  #readingOf(word: Site[]): Omit<Mention, "start" | "place" | "nodes"> {
    const key = word.find(({ isShorthandKey }) => isShorthandKey);
    const site = key ?? word.find(({ relatives }) => relatives) ?? (word[0] as Site);
    const { node, start, end, spelling } = site;
    const variable = key && word.find((other) => this.#ties.setOf(other.node) !== this.#ties.setOf(key.node));
    return {
      meanings: this.#meaningsOf(node),
      shorthand: variable && { start, variable: this.#meaningsOf(variable.node) },
      rewrite: spelling && ((newName) => ({ end, ...spelling.rewrite(newName) })),
      mayMatch: site.relatives && ((declaration) => this.#mayMatch(site, declaration)),
    };
  }

  #meaningsOf(node: Node): Meaning[] {
    const { doubt, declarations } = meaningOf(node);
    if (doubt === "guessed") return [node, ...declarations].map((each) => this.#slotOf(each));
    if (this.#traitsOf(node).isDeclared) return [this.#slotOf(node)];
    return [{ kind: isImplicit(node) || mayBeOurs(node) ? "unknown" : "outside" }];
  }

  #meaningsOfKey(flow: Flow): Meaning[] {
    const keyed = this.#keys.get(flow);
    if (!keyed) return [];
    if (keyed[0]) return [this.#slotOf(keyed[0])];
    const beside = membersBeside(flow).map((node) => this.#slotOf(node));
    return beside.length > 0 ? [...beside, { kind: "unknown" }] : [];
  }

  /** Whether the member that is declared at `site` may stand for the declaration, although nothing ties the two. */
  #mayMatch(site: Site, { symbol, scopeKey }: Declaration): boolean {
    const [owner, expected] = ownersOf(site);
    if (!owner) return false;
    const isLiteral = owner.is("shape") && expected !== undefined;
    if (!isMember(symbol)) return isLiteral && symbol.exported && MOCKS_MODULE.test(pathOf(sourceOf(expected)));
    // The type that it was written for is compared in its place.
    if (isLiteral && declaredIn(typeOf(expected), this.#name).length > 0) return false;
    if (isLiteral && !takesAnything(sourceOf(expected))) return true;
    return (this.#owners.get(scopeKey) ?? []).some((type) => mayMatch(apparent(type), apparent(typeOf(owner))));
  }

  #slotOf(node: Node): Meaning {
    return { kind: "slot", scopeKey: this.#ties.scopeKeyOf(node) };
  }

  #traitsOf(node: Node) {
    return cached(this.#traits, this.#ties.scopeKeyOf(node), () => {
      const set = this.#ties.setOf(node);
      const isUse = ({ kind }: Node) => kind === "member" || kind === "global" || kind === "registered";
      const own = set.filter(({ unit }) => !unit.isBuiltin);
      return { isDeclared: !own.every(isUse), isBuiltin: own.length < set.length };
    });
  }
}

/** Whether a member that no type declares may be one of the project's after all, as that of `Partial<T>` from a library. */
function mayBeOurs(node: Node): boolean {
  if (!node.is("member")) return false;
  const isForeign = (type: Type) =>
    type === EXTERNAL_TYPE ||
    type.kind === "primitive" ||
    type.kind === "tuple" ||
    (type.kind === "module" && type.unit.facts.listsAllExports) ||
    (type.kind === "instance" && type.declarations[0]?.unit.isBuiltin);
  return !alternatives(typeOf(node.at(node.term.receiver)), apparent).every(isForeign);
}

function blindSpotIn({ unit: { path }, extraction }: ReadFile): string | undefined {
  const [error] = extraction.syntaxErrors;
  const [gap] = extraction.gaps ?? [];
  if (error) return `${path}:${error.line} has a syntax error, so some uses may be hidden. Fix it first.`;
  return gap && `${path}:${gap.line} was not read in full, so some uses may be hidden. ${gap.message} Rename by hand.`;
}
