import { Refusal } from "../../base/refusal.ts";
import type { Project } from "../../model/project.ts";
import { type Code, CodeFinder } from "./anchors.ts";
import {
  type Anchor,
  type Entity,
  type Fact,
  hasFormerDigests,
  maskedFact,
  SCOPES,
  type Scope,
  textKey,
} from "./fact.ts";
import { FactStore } from "./fact-store.ts";
import type { FactTable, Filter } from "./fact-table.ts";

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
  async about(codes: readonly Code[], texts: readonly string[], filter: Filter): Promise<Held[]> {
    const stores = this.stores.filter(({ file }) => file);
    if (stores.length === 0) return [];
    const { digests } = this.finder;
    const ids = codes.map(({ id }) => id);
    const keys = [
      ...new Set([...ids, ...texts].map(textKey)),
      ...codes.flatMap((code) => [`id ${code.id}`, `name ${code.name}`, `sketch ${digests.sketch(code)}`]),
    ];
    const filed = (table: FactTable) => {
      const formerKeys = table.hasFormerDigests ? codes.map((code) => `code ${digests.former(code)}`) : [];
      return table.filedUnder([...keys, ...formerKeys], filter);
    };
    const rankOf = async ({ text, anchor }: Entity) => {
      const place = ids.indexOf((anchor ? await this.finder.idOf(anchor) : text) ?? "");
      return place >= 0 ? place : texts.some((wanted) => textKey(wanted) === textKey(text)) ? ids.length : Infinity;
    };
    const ranked: { held: Held; rank: number }[] = [];
    for (const store of stores) {
      for (const fact of store.read(filed) ?? []) {
        const rank = Math.min(...(await Promise.all(fact.entities.map(rankOf))));
        if (rank < Infinity) ranked.push({ held: { scope: store.scope, fact }, rank });
      }
    }
    return ranked.sort((a, b) => a.rank - b.rank).map(({ held }) => held);
  }

  async recall(held: Held): Promise<Recalled> {
    const fact = maskedFact(held.fact);
    const entities: Recalled["entities"] = [];
    for (const { text, anchor } of fact.entities) {
      if (!anchor) {
        entities.push({ text });
        continue;
      }
      const { code, isChanged } = await this.finder.locate(anchor);
      if (code && !isChanged) await this.#follow(held, anchor, code);
      entities.push({ text, id: code?.id ?? anchor.id, state: code ? (isChanged ? "changed" : "same") : "gone" });
    }
    return {
      ...held,
      fact,
      entities,
      isCodeChanged: entities.some(({ state }) => state === "changed" || state === "gone"),
    };
  }

  recallAll(facts: readonly Held[]): Promise<Recalled[]> {
    return Promise.all(facts.map((held) => this.recall(held)));
  }

  /**
   * Notes the new place of unchanged code, so that the fact still finds it once it has also been edited. An anchor
   * with former digests gets today's.
   */
  async #follow({ scope, fact: { fact_id } }: Held, known: Anchor, code: Code): Promise<void> {
    const isNewTo = ({ id, laterIds }: Anchor) => id !== code.id && !laterIds.includes(code.id);
    const digests = hasFormerDigests(known) ? await this.finder.digestsOf(code) : undefined;
    if (!digests && !isNewTo(known)) return;
    try {
      new FactStore(this.#root, scope).write((table) => {
        const fact = table.get(fact_id);
        for (const { anchor } of fact?.entities ?? []) {
          if (anchor?.id !== known.id || anchor.code !== known.code) continue;
          if (isNewTo(anchor)) anchor.laterIds.push(code.id);
          Object.assign(anchor, digests);
        }
        if (fact) table.put(fact);
      });
    } catch (error) {
      // The answer is right without it.
      if (!(error instanceof Refusal && error.code === "facts_unusable")) throw error;
    }
  }
}
