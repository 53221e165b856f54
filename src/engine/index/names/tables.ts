/** The tables and columns that are left once each series of migrations has run. A schema in one file is a series of one. */
import { cached } from "../../base/cached.ts";
import { compareMigrations, dialectOf, migrationFolderOf } from "../../base/migrations.ts";
import { type NameFact, type NameTarget, UNSEEN } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { type Match, nearest } from "./match.ts";

/** What one series says of a table. Nothing in place of a column means that it was dropped. */
interface Table {
  /** Where it was made, or else first changed. */
  fact: NameFact;
  state: "made" | "changed" | "dropped";
  isMigrated: boolean;
  /** It has columns that are not listed. */
  isOpen?: boolean;
  /** Several schemas of the database have a table of this name, and they are not told apart. */
  hasNamesake?: boolean;
  columns: Map<string, NameFact | undefined>;
}

export interface Schema {
  table(use: NameFact, name: string): NameTarget[];
  column(use: NameFact, table: string, name: string): NameTarget[];
}

export const matchTables = (joining: Joining): Match => {
  const schema = schemaOf(joining);
  return (use) => schema.table(use, use.name);
};

export const matchColumns = (joining: Joining): Match => {
  const schema = schemaOf(joining);
  return (use) => {
    const results = [use.name, ...(use.otherNames ?? [])].map((name) => {
      const [table = "", column = ""] = name.split(".").slice(-2);
      return schema.column(use, table, column);
    });
    return results.find(({ length }) => length > 0) ?? (results.includes(UNSEEN) ? UNSEEN : []);
  };
};

export function schemaOf({ definitionsOf }: Joining): Schema {
  const steps = [...definitionsOf("table"), ...definitionsOf("column")];
  const seriesOf = (file: string) => `${migrationFolderOf(file) ?? `file ${file}`} ${dialectOf(file)}`;
  const byFile = [...Map.groupBy(steps, ({ file }) => file)].sort(([a], [b]) => compareMigrations(a, b));
  const tables = new Map<string, Table[]>();
  for (const files of Map.groupBy(byFile, ([file]) => seriesOf(file)).values()) {
    const inOrder = files.flatMap(([, own]) => own.sort((a, b) => a.line - b.line || a.column - b.column));
    for (const [name, table] of replay(inOrder)) cached(tables, name, () => []).push(table);
  }
  return schemaFrom(tables);
}

function replay(steps: NameFact[]): Map<string, Table> {
  const tables = new Map<string, Table>();
  const isMigrated = migrationFolderOf(steps[0]?.file ?? "") !== undefined;
  for (const fact of steps) {
    const [name = "", column] = fact.name.toLowerCase().split(".");
    const from = fact.otherNames?.[0]?.toLowerCase();
    const fresh = (state: Table["state"]): Table => ({ fact, state, isMigrated, columns: new Map() });
    const known = tables.get(name);
    const [action, schema = "public"] = fact.qualifier?.split(" ") ?? [];
    if (known?.hasNamesake && action === "drop") continue;
    if (column !== undefined) {
      const { columns } = cached(tables, name, () => fresh("changed"));
      if (from !== undefined && from !== column) columns.set(from, undefined);
      columns.set(column, action === "drop" ? undefined : (columns.get(column) ?? fact));
    } else if (action === "drop") {
      // Other code drops a table to make it again.
      if (isMigrated) tables.set(name, fresh("dropped"));
    } else if (from !== undefined) {
      const old = tables.get(from);
      if (isMigrated) tables.set(from, fresh("dropped"));
      tables.set(name, { ...fresh("made"), ...old, fact, state: "made", isOpen: old?.state !== "made" || old.isOpen });
    } else if (known?.state !== "made") {
      const columns = known?.state === "changed" ? known.columns : new Map();
      tables.set(name, { ...fresh("made"), columns, isOpen: action === "open" });
    } else if (schema !== (known.fact.qualifier?.split(" ")[1] ?? "public")) known.hasNamesake = known.isOpen = true;
  }
  return tables;
}

function schemaFrom(tables: Map<string, Table[]>): Schema {
  const meant = new Map<string, Table[]>();

  /** Those of the use's own application and dialect. */
  function tablesFor(use: NameFact, name: string): Table[] {
    const dialect = dialectOf(use.file);
    const all = tables.get(name) ?? [];
    const ofDialect = all.filter(({ fact }) => (dialectOf(fact.file) ?? dialect) === dialect);
    const fitting = dialect && ofDialect.length > 0 ? ofDialect : all;
    const made = fitting.filter(({ state }) => state === "made");
    const near = nearest(
      use,
      made.map(({ fact }) => fact),
    );
    const own = made.filter(({ fact }) => near.includes(fact));
    if (own.some(({ isMigrated }) => isMigrated))
      return [...own, ...fitting.filter(({ state }) => state === "changed")];
    // The migrations that continue a schema's file.
    const others = fitting.filter((table) => table.state !== "made");
    const nearby = nearest(
      near[0] ?? use,
      others.map(({ fact }) => fact),
    );
    const later = others.filter(({ fact }) => nearby.includes(fact));
    return later.some(({ state }) => state === "dropped") ? [] : [...own, ...later];
  }

  const found = (use: NameFact, name: string) =>
    tables.has(name.toLowerCase())
      ? cached(meant, `${name} ${use.file}`, () => tablesFor(use, name.toLowerCase()))
      : [];

  /** A schema and its migrations are one database, and so are its dialects. Two schemas may be two. */
  function targets(use: NameFact, own: Table[], facts: NameFact[]): NameTarget[] {
    const made = own.filter(({ state }) => state === "made");
    const sorts = new Set(made.map(({ fact, isMigrated }) => `${isMigrated} ${dialectOf(fact.file)}`));
    const certain = !use.isPossible && sorts.size === made.length && !made.some(({ hasNamesake }) => hasNamesake);
    return facts.map((definition) => ({ definition, certain }));
  }

  return {
    table(use, name) {
      const own = found(use, name);
      return targets(
        use,
        own,
        own.flatMap(({ state, fact }) => (state === "made" ? fact : [])),
      );
    },
    column(use, table, written) {
      const own = found(use, table);
      const name = written.toLowerCase();
      const migrated = own.filter(({ isMigrated, columns }) => isMigrated && columns.has(name));
      if (migrated.length > 0 && migrated.every(({ columns }) => !columns.get(name))) return [];
      const facts = own.flatMap(({ columns }) => columns.get(name) ?? []);
      if (facts.length > 0) return targets(use, own, facts);
      // A table that is gone is told once, and not for each column.
      return own.some(({ state }) => state === "made") && !own.some(({ isOpen }) => isOpen) ? [] : UNSEEN;
    },
  };
}
