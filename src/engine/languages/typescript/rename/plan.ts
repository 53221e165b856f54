import { LineMap } from "../../../base/line-map.ts";
import { compareText } from "../../../base/order.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { RenamePlan } from "../../api/language.ts";
import type { Lookups } from "../../api/lookups.ts";
import type { Facts } from "../facts.ts";
import { meaningOf } from "../link/evaluate.ts";
import { exportsNamed } from "../link/modules.ts";
import { isImplicit } from "../link/names.ts";
import type { Node } from "../link/node.ts";
import { familyOf } from "./family.ts";
import { objectionTo } from "./new-name.ts";
import { type Site, Snapshot } from "./snapshot.ts";

type Edit = RenamePlan["edits"][number];

/** An edit, and where in its text the new name stands. */
interface Replacement extends Edit {
  nameOffset: number;
}

const WILDCARD_EXPORT = /export\s*(?:type\s*)?\*/;

export function planRename(project: Lookups<Facts>, symbol: CodeSymbol, newName: string): RenamePlan {
  const objection = objectionTo(symbol, newName);
  return objection ? refuse(objection) : new Rename(project, symbol, newName).plan();
}

const refuse = (refusal: string): RenamePlan => ({ refusal, edits: [], possible: [] });

class Rename {
  readonly #project: Lookups<Facts>;
  readonly #symbol: CodeSymbol;
  readonly #newName: string;
  /** The files that hold either name. */
  readonly #texts = new Map<string, string>();
  readonly #lines = new Map<string, LineMap>();
  readonly #barrels: string[] = [];

  constructor(project: Lookups<Facts>, symbol: CodeSymbol, newName: string) {
    this.#project = project;
    this.#symbol = symbol;
    this.#newName = newName;
    for (const path of project.paths) {
      const text = project.read(path) ?? "";
      if (text.includes(symbol.name) || text.includes(newName)) this.#texts.set(path, text);
      if (WILDCARD_EXPORT.test(text)) this.#barrels.push(path);
    }
  }

  plan(): RenamePlan {
    const { name, file, id } = this.#symbol;
    const before = new Snapshot(this.#project, this.#texts);
    const declaration = before.declarationOf(this.#symbol);
    if (!declaration) return refuse(`${id} is no longer in ${file}. Look it up again.`);
    const sites = before.sitesOf(name);
    const family = familyOf(declaration, name, sites);
    const replacements = this.#replacements(sites, family);
    const refusal = this.#obstacle(before, family, replacements) ?? this.#changeOfMeaning(replacements);
    if (refusal) return refuse(refusal);
    const possible = sites.filter(({ node }) => !family.has(node) && this.#mayMean(node, declaration));
    return {
      edits: replacements.map(({ nameOffset: _, ...edit }) => edit),
      possible: possible.map(({ file, start }) => ({ file, line: this.#lineAt(file, start) })),
    };
  }

  #mayMean(node: Node, declaration: Node): boolean {
    const { kind, exported } = this.#symbol;
    const { doubt, declarations } = meaningOf(node);
    if (isImplicit(node)) return exported || kind === "field" || kind === "method";
    if (doubt === "open") return node.is("member") && (exported || kind === "method" || kind === "field");
    return doubt === "guessed" && declarations.includes(declaration);
  }

  /** In `{ a }` one word is both a key and a variable. When only one of them is renamed, both are written out. */
  #replacements(sites: Site[], family: Set<Node>): Replacement[] {
    const { name } = this.#symbol;
    const newName = this.#newName;
    const replacements = [...Map.groupBy(sites, placeOf).values()].flatMap((word) => {
      const renamed = word.filter(({ node }) => family.has(node));
      if (!renamed[0]) return [];
      const { file, start, end, spelling } = renamed[0];
      if (spelling) return { file, line: this.#lineAt(file, start), start, end, ...spelling.rewrite(newName) };
      const isSplit = renamed.length < word.length && word.some(({ isShorthandKey }) => isShorthandKey);
      const keepsKey = isSplit && !renamed[0].isShorthandKey;
      const text = isSplit ? (keepsKey ? `${name}: ${newName}` : `${newName}: ${name}`) : newName;
      return {
        file,
        line: this.#lineAt(file, start),
        start,
        end,
        text,
        nameOffset: keepsKey ? text.length - newName.length : 0,
      };
    });
    return replacements.sort((a, b) => compareText(a.file, b.file) || a.start - b.start);
  }

  #obstacle(before: Snapshot, family: Set<Node>, replacements: Replacement[]): string | undefined {
    const { name } = this.#symbol;
    if ([...family].some(({ unit }) => unit.isBuiltin)) {
      return `"${name}" is a member of a built-in type, which would keep the old name. Add a new member instead.`;
    }
    const edited = new Set(replacements.map(({ file }) => file));
    for (const file of edited) {
      const blindSpot = before.blindSpotIn(file);
      if (blindSpot) return blindSpot;
    }
    const clash = [...edited, ...this.#barrels].find((file) => {
      const unit = before.program.unit(file);
      return (
        unit &&
        exportsNamed(unit, name).some((each) => family.has(each)) &&
        exportsNamed(unit, this.#newName).length > 0
      );
    });
    return clash && `"${this.#newName}" would collide: ${clash} already exports that name. Choose another name.`;
  }

  /** Reads the project as it would be. The new name must stand for the symbol in the edited places, and only there. */
  #changeOfMeaning(replacements: Replacement[]): string | undefined {
    const newName = this.#newName;
    const texts = new Map(this.#texts);
    const expected = new Map<string, Replacement>();
    for (const [file, inFile] of Map.groupBy(replacements, ({ file }) => file)) {
      const original = texts.get(file) ?? "";
      let [text, copied] = ["", 0];
      for (const replacement of inFile) {
        text += original.slice(copied, replacement.start);
        expected.set(`${text.length + replacement.nameOffset} ${file}`, replacement);
        text += replacement.text;
        copied = replacement.end;
      }
      texts.set(file, text + original.slice(copied));
    }

    const after = new Snapshot(this.#project, texts);
    const sites = after.sitesOf(newName);
    const { file, line } = this.#symbol;
    const declared = sites.find((site) => isAt(expected.get(placeOf(site)), file, line));
    const family = declared && familyOf(declared.node, newName, sites);
    const found = new Map(sites.filter(({ node }) => family?.has(node)).map((site) => [placeOf(site), site]));
    const captured = [...found.values()].find((site) => !expected.has(placeOf(site)));
    if (captured) {
      const where = `${captured.file}:${new LineMap(texts.get(captured.file) ?? "").lineAt(captured.start)}`;
      return `"${newName}" would collide with or shadow the "${newName}" at ${where}. Choose another name.`;
    }
    const [, lost] = [...expected].find(([place]) => !found.has(place)) ?? [];
    return (
      lost &&
      `"${newName}" would be shadowed, or mean something else, at ${lost.file}:${lost.line}. Choose another name.`
    );
  }

  #lineAt(file: string, offset: number): number {
    const lines = this.#lines.get(file) ?? new LineMap(this.#texts.get(file) ?? "");
    this.#lines.set(file, lines);
    return lines.lineAt(offset);
  }
}

const placeOf = ({ file, start }: Site): string => `${start} ${file}`;

const isAt = (edit: Edit | undefined, file: string, line: number): boolean => edit?.file === file && edit.line === line;
