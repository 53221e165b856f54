import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripTypes } from "../../../bin/strip-types.mjs";
import type { CodeMap } from "./code-map.ts";
import type { PageData } from "./page/data.ts";

const PAGE_FOLDER = fileURLToPath(new URL("page", import.meta.url));
const PAGE_ENTRY = "main.ts";

/** One self-contained page. Its policy admits its own script and style, by hash, and nothing else. */
export function renderHtml(map: CodeMap): string {
  const library = d3Bundle();
  const script = pageScript();
  const style = read(PAGE_FOLDER, "style.css");
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(library)} ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  // With no `<` left in it, no name can end the element that holds the data.
  const data = JSON.stringify(pageData(map)).replaceAll("<", "\\u003c");
  const slots: Record<string, string> = {
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
    scripts: [
      `<script type="application/json" id="data">${data}</script>`,
      `<script>${library}</script>`,
      `<script type="module">${script}</script>`,
    ].join("\n"),
  };
  return read(PAGE_FOLDER, "index.html").replace(/<!-- slot: (\w+) -->/g, (_, name: string) => slots[name] ?? "");
}

export function pageData({ communities, nodes, edges }: CodeMap): PageData {
  const positions = new Map(nodes.map((node, position) => [node.id, position]));
  const at = (id: string) => positions.get(id) ?? -1;
  const parents = new Map(
    edges.filter((edge) => edge.relation === "contains").map((edge) => [edge.target, at(edge.source)]),
  );
  return {
    communities: communities.map((community) => community.name),
    nodes: nodes.map(({ id, label, type, sourceLocation, community, centrality }) => [
      id,
      label,
      type,
      Number(sourceLocation.slice(1)),
      parents.get(id) ?? -1,
      community,
      centrality,
    ]),
    edges: edges
      .filter((edge) => edge.relation !== "contains")
      .map((edge) => [at(edge.source), at(edge.target), edge.relation, edge.confidence === "EXTRACTED" ? 1 : 0]),
  };
}

/**
 * The page's modules as one, with the entry last. Their imports are dropped, so they share a scope: top-level names must
 * be unique, and `d3` is the bundle's global.
 */
function pageScript(): string {
  const modules = readdirSync(PAGE_FOLDER).filter((name) => name.endsWith(".ts") && name !== PAGE_ENTRY);
  return [...modules.sort(), PAGE_ENTRY]
    .map((name) => stripTypes(read(PAGE_FOLDER, name)).replace(/^import [^;]+;$/gm, ""))
    .join("\n");
}

function d3Bundle(): string {
  const folder = dirname(dirname(createRequire(import.meta.url).resolve("d3")));
  return `/*\n${read(folder, "LICENSE")}*/\n${read(folder, "dist/d3.min.js")}`;
}

/** Browsers turn CRLF into LF before they check a hash, and git may have checked these files out with CRLF. */
const read = (folder: string, name: string) => readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n");

const hashSource = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
