/**
 *     <mapper namespace="zoo.PenMapper">
 *       <select id="countEmpty">select count(*) from pen</select>
 *
 * MyBatis makes a class of this that implements the interface, so each statement overrides the method of its name.
 */

import { Collector } from "../../resolve/extract/collector.ts";
import { define } from "../../resolve/extract/declarations.ts";
import { finish } from "../../resolve/extract/finish.ts";
import type { Facts } from "../../resolve/facts.ts";
import { scanProse } from "../../syntax/prose.ts";
import { recordOfProse } from "../../syntax/record.ts";
import { Syntax } from "../../syntax/tree-sitter/node.ts";
import { parseXml, type XmlElement } from "../../syntax/xml.ts";
import type { Extraction, Language } from "../api/language.ts";

const KINDS = new Map<string, "method" | "key">([
  ["select", "method"],
  ["insert", "method"],
  ["update", "method"],
  ["delete", "method"],
  ["sql", "key"],
  ["resultMap", "key"],
]);
const PROSE = /(<!--[\s\S]*?(?:-->|$))|(?<==)"[^"<]*"/g;

export const language: Language<Facts> = { loadExtractor: async () => extract };

function extract(path: string, written: string): Extraction<Facts> {
  // Most XML is something else, and may be large.
  const text = written.includes("<mapper") ? written : "";
  const root = new Syntax(text, "document", undefined, 0, text.length);
  const file = new Collector(path, text, root, new Map());
  const mapper = parseXml(text);
  if (mapper?.name === "mapper") readMapper(file, mapper);
  const { symbols } = file.list;
  const record = recordOfProse(written, symbols, scanProse(text, PROSE));
  return { symbols, ...finish(file), ...record, syntaxErrors: [], searchText: symbols.length > 0 ? written : "" };
}

/** An element as a declaration, if it has the attribute that names it. */
function declarationOf({ root }: Collector, element: XmlElement, attribute: string) {
  const name = element.attributes.get(attribute);
  if (!name?.value) return undefined;
  return {
    node: root.spanning(element.start, element.end),
    name: root.spanning(name.start, name.end),
    body: root.spanning(element.bodyStart),
    exported: true,
  };
}

function readMapper(file: Collector, mapper: XmlElement): void {
  const element = declarationOf(file, mapper, "namespace");
  if (!element) return;
  const { name } = element;
  function header() {
    const parts = name.text.split(/[.$]/);
    const type = parts.reduce((owner, part) => file.select(owner, part, "any"), file.add("namespace", ""));
    const lastPart = name.spanning(name.end - (parts.at(-1)?.length ?? 0));
    return { bases: [file.instance(file.use(file.imports(type, lastPart), lastPart))] };
  }
  // Not named after the interface, whose name would then mean two symbols.
  define(file, { ...element, label: "mapper", kind: "class", header }, () => {
    for (const child of mapper.children) {
      const kind = KINDS.get(child.name);
      const statement = declarationOf(file, child, "id");
      if (!kind || !statement) continue;
      if (kind === "method") define(file, { ...statement, kind }, () => {});
      else file.declare({ ...statement, kind }, () => {});
    }
  });
}
