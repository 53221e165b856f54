import { Refusal } from "../../base/refusal.ts";
import type { Project } from "../../model/project.ts";
import { type Code, CodeFinder } from "./anchors.ts";
import { type Entity, type Fact, maskedFact, SCOPES, type Scope, textKey } from "./fact.ts";
import { FactStore } from "./fact-store.ts";
import type { Filter } from "./fact-table.ts";

export interface Held {
  scope: Scope;
  fact: Fact;
}

export interface Reference {
  scope: Scope;
  id: string;
}

/** A fact as it stands against the code of this worktree, with secrets masked. */
export interface Recalled extends Held {
  entities: { text: string; id?: string; state?: "same" | "changed" | "gone" }[];
  isCodeChanged: boolean;
}

/** The facts of a project and of its user, for the length of one call. */
export class Memory {
  readonly finder: CodeFinder;
  readonly stores: FactStore[];
  readonly #root: string;

  /** Without a `scope`, both. */
  constructor(project: Project, scope?: Scope) {
    this.#root = project.root;
    this.finder = new CodeFinder(project);
    this.stores = (scope ? [scope] : SCOPES).map((each) => new FactStore(project.root, each));
  }

  get(id: string): Held {
    const [found] = this.stores.flatMap(({ scope }) => this.load({ scope, id }) ?? []);
    if (found) return found;
    const scopes = this.stores.map(({ scope }) => scope).join(" or ");
    const message = `No ${scopes} fact has the id "${id}". tracedecay_fact_store_list gives ids, and one of the user's own needs memory_scope: "user".`;
    throw new Refusal("not_found_or_not_authorized", "fact_not_found", message);
  }

  /** Nothing if another process has just removed it. */
  load({ scope, id }: Reference): Held | undefined {
    const fact = new FactStore(this.#root, scope).read((table) => table.get(id));
    return fact && { scope, fact };
  }

  list(filter: Filter): Reference[] {
    return this.stores.flatMap(
      (store) => store.read((table) => table.list(filter))?.map((id) => ({ scope: store.scope, id })) ?? [],
    );
  }

  /** Best first. */
  search(query: string, filter: Filter): Reference[] {
    return this.stores
      .flatMap(
        (store) =>
          store.read((table) => table.search(query, filter))?.map((hit) => ({ ...hit, scope: store.scope })) ?? [],
      )
      .sort((a, b) => b.score - a.score);
  }

  /** The facts about any of this code, or with one of these plain entities, in that order. */
  about(codes: readonly Code[], texts: readonly string[], filter: Filter): Held[] {
    const stores = this.stores.filter(({ file }) => file);
    if (stores.length === 0) return [];
    const ids = codes.map(({ id }) => id);
    const plain = new Set([...ids, ...texts].map(textKey));
    const keys = [
      ...plain,
      ...codes.flatMap((code) => [`id ${code.id}`, `name ${code.name}`, `code ${this.finder.digestOf(code)}`]),
    ];
    const rankOf = ({ text, anchor }: Entity) => {
      const place = ids.indexOf((anchor ? this.finder.locate(anchor).code?.id : text) ?? "");
      return place >= 0 ? place : texts.some((wanted) => textKey(wanted) === textKey(text)) ? ids.length : Infinity;
    };
    return stores
      .flatMap(
        (store) =>
          store.read((table) => table.filedUnder(keys, filter))?.map((fact) => ({ scope: store.scope, fact })) ?? [],
      )
      .map((held) => ({ held, rank: Math.min(...held.fact.entities.map(rankOf)) }))
      .filter(({ rank }) => rank < Infinity)
      .sort((a, b) => a.rank - b.rank)
      .map(({ held }) => held);
  }

  recall(held: Held): Recalled {
    const fact = maskedFact(held.fact);
    const entities = fact.entities.map(({ text, anchor }): Recalled["entities"][number] => {
      if (!anchor) return { text };
      const { code, isChanged } = this.finder.locate(anchor);
      if (code && !isChanged && ![anchor.id, ...anchor.laterIds].includes(code.id))
        this.#follow(held, anchor.id, code.id);
      return { text, id: code?.id ?? anchor.id, state: code ? (isChanged ? "changed" : "same") : "gone" };
    });
    return {
      ...held,
      fact,
      entities,
      isCodeChanged: entities.some(({ state }) => state === "changed" || state === "gone"),
    };
  }

  /** Notes the new place, so that the fact still finds its code once that has also been edited. */
  #follow({ scope, fact: { fact_id } }: Held, from: string, to: string): void {
    try {
      new FactStore(this.#root, scope).write((table) => {
        const fact = table.get(fact_id);
        for (const { anchor } of fact?.entities ?? []) if (anchor?.id === from) anchor.laterIds.push(to);
        if (fact) table.put(fact);
      });
    } catch (error) {
      // The answer is right without it.
      if (!(error instanceof Refusal && error.code === "facts_unusable")) throw error;
    }
  }
}
