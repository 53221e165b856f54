/** A model or a schema that gained or lost a table or a column, while the migrations beside it stayed as they were. */
import { folderOf } from "../../../base/folders.ts";
import { compareMigrations, isMigration, migrationFolderOf } from "../../../base/migrations.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { NameFact } from "../../../model/names.ts";
import type { Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";

const MAX_NAMED = 3;
const MAY_HOLD_SCHEMA = /schema|structure|models?\b|\.prisma$/i;

export const missingMigrations: Finder = ({ files, damaged }, project) => {
  const unmigrated = new Map<string, string>();
  for (const path of files.keys()) {
    if (!MAY_HOLD_SCHEMA.test(path) || isMigration(path) || damaged.has(path)) continue;
    const migrations = migrationsBeside(path, project);
    const folders = new Set(migrations.map(migrationFolderOf));
    const newest = migrations.sort((a, b) => compareMigrations(inFolder(a), inFolder(b))).at(-1);
    if (newest && !files.keys().some((other) => folders.has(migrationFolderOf(other)))) unmigrated.set(path, newest);
  }
  if (unmigrated.size === 0) return undefined;

  async function storedIn(version: Project): Promise<NameFact[]> {
    const all = (await version.graph("names")).names?.definitions ?? [];
    return all.filter(({ kind, file }) => (kind === "table" || kind === "column") && unmigrated.has(file));
  }
  let before: NameFact[] = [];
  return {
    async inBase(base) {
      before = await storedIn(base);
    },
    async findings(head) {
      const after = await storedIn(head);
      return [...unmigrated].flatMap(([file, newest]): Finding | [] => {
        // The migration may have been committed first.
        const latest = head.read(newest);
        const isNew = ({ name }: NameFact) => offsetsOfWord(latest, name.split(".").at(-1) ?? "").length === 0;
        const gained = onlyIn(after, before, file).filter(isNew);
        const lost = onlyIn(before, after, file);
        const parts = [listed("gains", gained), listed("loses", lost)].filter(Boolean);
        if (parts.length === 0) return [];
        const message = `${parts.join(" and ")}, and no migration in ${migrationFolderOf(newest)} comes with that`;
        const sites = gained.length > 0 ? gained : [after.find((one) => isTableOf(one, lost)) ?? { file, line: 1 }];
        return { kind: "migration", certain: false, symbol: fileNode({ path: file }), message, sites };
      });
    },
  };
};

/** Those of a folder next to the file, or next to its folder of models. */
function migrationsBeside(path: string, { allPaths }: Project): string[] {
  const home = folderOf(path.replace(/\/(models|schema)\/.*$/, "/$1"));
  return allPaths.filter((other) => {
    const folder = other.includes("migrat") ? migrationFolderOf(other) : undefined;
    return folder !== undefined && folderOf(folder) === home && /\d/.test(other.slice(folder.length));
  });
}

const inFolder = (path: string) => path.slice(migrationFolderOf(path)?.length);

const isTableOf = ({ name }: NameFact, columns: NameFact[]) => columns.some((one) => one.name.startsWith(`${name}.`));

/** A table stands for its columns. */
function onlyIn(facts: NameFact[], others: NameFact[], path: string): NameFact[] {
  const known = new Set(others.map(({ name }) => name));
  const own = facts.filter(({ name, file }) => file === path && !known.has(name));
  return own.filter((fact) => !own.some((table) => isTableOf(table, [fact])));
}

function listed(verb: string, facts: NameFact[]): string {
  const names = facts.slice(0, MAX_NAMED).map(({ name }) => `\`${name}\``);
  const more = facts.length > MAX_NAMED ? ` and ${facts.length - MAX_NAMED} more` : "";
  return facts.length > 0 ? `${verb} ${names.join(", ")}${more}` : "";
}
