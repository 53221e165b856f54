/**
 *     <mapper namespace="zoo.PenMapper">
 *       <select id="countEmpty">select count(*) from pen</select>
 *
 * MyBatis makes a class of this that implements the interface, so each statement overrides the method of its name.
 */

import { blank } from "../../base/spans.ts";
import { Collector } from "../../resolve/extract/collector.ts";
import { define } from "../../resolve/extract/declarations.ts";
import { finish } from "../../resolve/extract/finish.ts";
import type { Facts } from "../../resolve/facts.ts";
import { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Extraction, Language } from "../api/language.ts";

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const MAPPER = /<mapper\s+namespace\s*=\s*["'](?<name>[^"'<]+)["']\s*>/d;
const STATEMENT =
  /<(?<tag>select|insert|update|delete|sql|resultMap)\s[^<>]*?(?<=\s)id\s*=\s*["'](?<name>[^"'<]+)[^<>]*>/dg;

export const language: Language<Facts> = { loadExtractor: async () => extract };

function extract(path: string, written: string): Extraction<Facts> {
  const text = written.includes("<mapper") ? written.replace(COMMENT, blank) : "";
  const root = new Syntax(text, "document", undefined, 0, text.length);
  const file = new Collector(path, text, root, new Map());
  const mapper = MAPPER.exec(text);
  if (mapper) readMapper(file, mapper);
  return { symbols: file.list.symbols, ...finish(file), syntaxErrors: [], searchText: mapper ? written : "" };
}

/** The element that `tag` opens, which ends before `limit`. */
function elementAt({ root }: Collector, tag: RegExpExecArray, limit: number) {
  const bodyStart = tag.index + tag[0].length;
  const closer = `</${tag.groups?.tag ?? "mapper"}>`;
  const length = root.spanning(bodyStart, limit).text.indexOf(closer);
  const [nameStart = 0, nameEnd = 0] = tag.indices?.groups?.name ?? [];
  return {
    node: root.spanning(tag.index, length < 0 ? bodyStart : bodyStart + length + closer.length),
    name: root.spanning(nameStart, nameEnd),
    body: root.spanning(bodyStart),
    exported: true,
  };
}

function readMapper(file: Collector, mapper: RegExpExecArray): void {
  const { text, end } = file.root;
  const element = elementAt(file, mapper, end);
  const { name } = element;
  function header() {
    const parts = name.text.split(/[.$]/);
    const type = parts.reduce((owner, part) => file.select(owner, part, "any"), file.add("namespace", ""));
    const lastPart = name.spanning(name.end - (parts.at(-1)?.length ?? 0));
    return { bases: [file.instance(file.use(file.imports(type, lastPart), lastPart))] };
  }
  // Not named after the interface, whose name would then mean two symbols.
  define(file, { ...element, label: "mapper", kind: "class", header }, () => {
    const tags = [...text.matchAll(STATEMENT)];
    for (const [index, tag] of tags.entries()) {
      const kind = /sql|resultMap/.test(tag.groups?.tag ?? "") ? "key" : "method";
      const statement = { ...elementAt(file, tag, tags[index + 1]?.index ?? end), kind } as const;
      if (kind === "method") define(file, statement, () => {});
      else file.declare(statement, () => {});
    }
  });
}
