import { MASK, masked } from "../../base/secrets/mask.ts";
import { stem } from "../../index/text/terms.ts";

/** Of the store and of its exports. */
export const FACTS_FORMAT = 1;

export const CATEGORIES = ["general", "user_pref", "project", "tool", "decision", "code_area"] as const;
export const SCOPES = ["project", "user"] as const;
export type Scope = (typeof SCOPES)[number];

export const TRUST = { initial: 0.5, helpful: 0.05, unhelpful: -0.1, shownFrom: 0.3 };
export const MAX_CONTENT = 2000;

/** The code that an entity meant when the fact was written. */
export interface Anchor {
  /** A node id or a path. */
  id: string;
  name: string;
  kind: string;
  /** Digests that leave out layout and the symbol's own name: of all its code, and of its signature. */
  code: string;
  header: string;
  /** Ids that could already be taken for it then, and so are not what it became. */
  lookalikes: string[];
  /** Ids to which it was followed since. The fact is shared by branches, so the first id stays. */
  laterIds: string[];
}

export const hasFormerDigests = ({ code }: Anchor): boolean => !code.includes(".");

/** The first of the two digests in `code`, which needs no parse. */
export const sketchOf = ({ code }: Anchor): string => code.slice(0, code.indexOf("."));

export interface Entity {
  text: string;
  anchor?: Anchor;
}

/** As stored and exported. */
export interface Fact {
  fact_id: string;
  content: string;
  category: (typeof CATEGORIES)[number];
  tags: string[];
  entities: Entity[];
  trust: number;
  source_label?: string;
  metadata?: Record<string, unknown>;
  superseded_by?: string;
  created_at: string;
  updated_at: string;
}

/** Words, and the marks that change a meaning: `C++`, `a < b`, `!=`, `../lib`, `.env`. */
const TOKEN = /[\p{L}\p{M}\p{N}_]+|!(?=\S)|\.(?=\.?\/)|(?<![\p{L}\p{N}])\.(?=\p{L})|[^\s.,;:!?'"`()“”‘’。、]/gu;
const ARTICLES = new Set(["a", "an", "the"]);

/** Equal for near copies: texts that differ in case, spacing, punctuation, articles or English endings. */
export function normalForm(content: string): string {
  const tokens = content.normalize("NFKC").toLowerCase().match(TOKEN) ?? [];
  return tokens.flatMap((token) => (ARTICLES.has(token) ? [] : /^[a-z]+$/.test(token) ? stem(token) : token)).join(" ");
}

export const withinTrust = (trust: number): number => Math.round(Math.min(1, Math.max(0, trust)) * 1000) / 1000;

export const textKey = (text: string): string => `text ${text.normalize().toLowerCase()}`;

/** What facts about this entity are filed under. */
export function keysOf({ text, anchor }: Entity): string[] {
  if (!anchor) return [textKey(text)];
  const ids = [anchor.id, ...anchor.laterIds].map((id) => `id ${id}`);
  const content = hasFormerDigests(anchor) ? `code ${anchor.code}` : `sketch ${sketchOf(anchor)}`;
  return [textKey(text), ...ids, `name ${anchor.name}`, content];
}

/** All of a fact that its writer chose. */
export const visibleText = ({ content, tags, entities, source_label, metadata }: Fact): string =>
  [content, ...tags, ...entities.map((entity) => entity.text), source_label, JSON.stringify(metadata, null, 1)].join(
    "\n",
  );

/** A stored or imported fact may hold a secret that no rule refused when it was written. */
export function maskedFact(fact: Fact): Fact {
  const { content, tags, entities, source_label, metadata } = fact;
  const maskedValue = (key: string, value: unknown) => {
    if (typeof value !== "string") return value;
    const setting = `"${key}": "${value}"`;
    return masked(setting) === setting || masked(value) !== value ? masked(value) : MASK;
  };
  return {
    ...fact,
    content: masked(content),
    tags: tags.map((tag) => masked(tag)),
    entities: entities.map((entity) => ({ ...entity, text: masked(entity.text) })),
    ...(source_label && { source_label: masked(source_label) }),
    ...(metadata && { metadata: JSON.parse(JSON.stringify(metadata), maskedValue) }),
  };
}
