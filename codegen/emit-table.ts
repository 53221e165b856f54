import type { Catalog } from "../src/catalog/types.ts";
import { generatedNotice } from "./notice.ts";

/** Whole entries, for a catalog whose tools are registered at start-up. */
export function emitFullTable(name: string, { tools }: Catalog): string {
  return [
    `// ${generatedNotice(name)}`,
    'import type { CatalogEntry } from "../catalog/types.ts";',
    "",
    `export const ${constantName(name)}: CatalogEntry[] = ${JSON.stringify(tools, null, 2)};`,
    "",
  ].join("\n");
}

/** A line per tool, for a large catalog whose schemas are read from its JSON file when they are needed. */
export function emitLeanTable(name: string, { tools }: Catalog): string {
  const rows = tools.map(({ name, read_only, group = "other", policy }) => {
    const fields = Object.entries({ name, read_only, group, everyday: policy?.everyday === true });
    return `  { ${fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(", ")} },`;
  });
  return [`// ${generatedNotice(name)}`, `export const ${constantName(name)} = [`, ...rows, "] as const;", ""].join(
    "\n",
  );
}

const constantName = (name: string): string => `${name.replaceAll("-", "_").toUpperCase()}_TOOLS`;
