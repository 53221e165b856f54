import { digest } from "../../../base/digest.ts";
import type { SurfacePart } from "../../language.ts";
import type { Facts, Ref, Term } from "../facts.ts";
import { isCallableMember } from "../link/symbol-index.ts";
import type { Scope } from "./scope.ts";
import type { Writer } from "./writer.ts";

/**
 * Other files see this one only through the terms that its exports and globals lead to, and through the names of its
 * methods. So a body counts only as far as it decides an inferred type.
 */
export function surfaceOf(facts: Facts, file: Writer, scope: Scope): SurfacePart[] {
  const describer = new Describer(file, scope);
  const named = (role: string, members: Ref[]) =>
    members.map((ref) => describer.describe(String(file.terms[ref]?.[1]), role, [ref]));
  const parts = [
    ...unlistedExports(facts, file, describer),
    ...named("export", file.exports),
    ...named("global", file.globals),
    ...facts.augmentations.flatMap((ref) => {
      const [, specifier, members = []] = file.get(ref, "namespace") ?? [];
      return named(`in ${specifier}`, members);
    }),
    ...file.list.symbols
      .filter(isCallableMember)
      .map(({ name, id }) => ({ defines: [name], mentions: [], hash: digest(id) })),
    ...describer.describeReached(),
  ];
  // A default import depends on a name that it does not spell.
  const importsDefault = facts.imports.some(({ names }) => names?.some(([name]) => name === "default"));
  return importsDefault ? [...parts, { defines: [], mentions: ["default"], hash: "" }] : parts;
}

/** A plain ES module has none, so that a change in what it imports dirties only its own names. */
function unlistedExports(
  { wildcards, listsAllExports, assigned }: Facts,
  file: Writer,
  describer: Describer,
): SurfacePart[] {
  if (listsAllExports && wildcards.length === 0) return [];
  const layout = JSON.stringify([wildcards, listsAllExports, assigned !== undefined && file.exports.length > 0]);
  return [{ ...describer.describe("*", layout, assigned === undefined ? [] : [assigned]), needsImport: true }];
}

/** Hashes the terms that can be reached from a root. A top-level name ends the way, and gets a part of its own. */
class Describer {
  readonly #file: Writer;
  readonly #topLevel = new Set<Ref>();
  /** Top-level names that were met and not yet described. */
  readonly #reached = new Set<Ref>();
  readonly #described = new Set<Ref>();

  constructor(file: Writer, scope: Scope) {
    this.#file = file;
    for (const { ref, declarations } of scope.bindings.values()) {
      // An import is followed instead, so that what is mentioned is the name that the other file defines.
      if (!declarations.every((each) => file.get(each, "forward"))) this.#topLevel.add(ref);
    }
  }

  *describeReached(): Iterable<SurfacePart> {
    for (const ref of this.#reached) {
      if (!this.#described.has(ref)) yield this.describe(String(this.#file.terms[ref]?.[1]), "local", [ref]);
    }
  }

  describe(name: string, role: string, roots: Ref[]): SurfacePart {
    const file = this.#file;
    const mentions = new Set<string>();
    // Terms are numbered in the order in which they are met, which edits elsewhere do not change.
    const order = [...roots];
    const numbers = new Map(roots.map((ref, index) => [ref, index]));
    const numberOf = (ref: Ref) => numbers.get(ref) ?? (numbers.set(ref, order.length) && order.push(ref) - 1);
    let text = role;
    for (const ref of order) {
      const term = file.terms[ref] as Term;
      const mention = mentionIn(term);
      if (mention !== undefined) mentions.add(mention);
      if (this.#topLevel.has(ref) && term[1] !== name) {
        this.#reached.add(ref);
        mentions.add(String(term[1]));
        text += `\n${term[1]}`;
        continue;
      }
      if (this.#topLevel.has(ref)) this.#described.add(ref);
      text += `\n${file.symbolOf(ref)?.id ?? ""}`;
      for (const item of term) {
        text += ` ${typeof item === "number" ? numberOf(item) : Array.isArray(item) ? item.map(numberOf) : item}`;
      }
    }
    return { defines: [name], mentions: [...mentions], hash: digest(text) };
  }
}

/** The name, if any, that a term may look up in another file. */
function mentionIn(term: Term): string | undefined {
  switch (term[0]) {
    case "global":
    case "qualified":
    case "member":
      return term[1];
    case "primitive":
      return term[1] === "string" ? term[2] : undefined;
    case "narrowed":
      return term[2] === "equals" ? term[4] : undefined;
    default:
      return undefined;
  }
}
