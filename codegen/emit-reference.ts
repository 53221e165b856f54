import type { Catalog, CatalogEntry, CatalogSource } from "../src/catalog/types.ts";
import { compareText } from "../src/engine/base/order.ts";
import { generatedNotice } from "./notice.ts";
import { listParameters, type Parameter } from "./parameters.ts";

const ORIGINS: Record<CatalogSource["kind"], string> = {
  help: "read from the program's help",
  schemas: "read from the program's `schemas.json`",
  "known-tools": "derived from `catalog/known-tools.json`",
  "hand-written": "written by hand",
};

export function emitReference(name: string, { source, tools }: Catalog): string {
  const groups = [...Map.groupBy(tools, (tool) => tool.group ?? "other")].sort(([a], [b]) => compareText(a, b));
  const program = [source.program, source.version].filter(Boolean).join(" ");
  const blocks = [
    `<!-- ${generatedNotice(name)} -->`,
    `# Tools of ${prose(program)}`,
    `${tools.length} ${tools.length === 1 ? "tool" : "tools"}, ${ORIGINS[source.kind]}. ${prose(source.note ?? "")}`.trim(),
    groups.map(([group, members]) => `- **${prose(group)}:** ${members.map(link).join(", ")}`).join("\n"),
    ...groups.flatMap(([group, members]) => [`## ${prose(group)}`, ...members.flatMap(toolSection)]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

const link = ({ name }: CatalogEntry): string => `[\`${name}\`](#${name.toLowerCase()})`;

function toolSection(tool: CatalogEntry): string[] {
  const parameters = listParameters(tool.parameters);
  const none = tool.parameters.properties ? "No parameters." : "Its parameters are not recorded.";
  return [
    `### \`${tool.name}\``,
    prose(tool.description),
    `*${effectOf(tool)}${tool.policy?.everyday ? " Declared in every request." : ""}*`,
    parameters.length > 0 ? table(["Parameter", "Type", "Required", "Notes"], parameters.map(parameterRow)) : none,
  ].filter(Boolean);
}

function effectOf({ read_only, policy }: CatalogEntry): string {
  if (read_only) return "Read-only.";
  if (!policy?.preview) return "Needs approval.";
  return policy.preview.by_default
    ? "Previews by default; `dry_run: false` needs approval."
    : "Needs approval, except as a preview with `dry_run: true`.";
}

function parameterRow({ path, type, required, limits, description }: Parameter): string[] {
  const notes = [description, limits.length > 0 ? `(${limits.join(", ")})` : ""];
  return [`\`${path}\``, `\`${type.replaceAll("`", "'")}\``, required ? "yes" : "", prose(notes.join(" "))];
}

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** Another program's text as one line of Markdown. Code spans stay; tags, links and headings become plain text. */
function prose(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/`[^`]+`|[`<[*\\]|^[#>~]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}
