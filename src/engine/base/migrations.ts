/** What a path tells about a migration of a database. */
import { folderOf } from "./folders.ts";

const IN_FOLDER = /^(.*?(?:^|\/)(?:[\w.-]*migrations?|migrate|alembic|changelog|evolutions))\/(.*)$/i;
const NUMBERED = /(^|\/)([VU]?\d[^/]*\.sql|[^/]*migrat[^/]*)$/i;
const DIALECT = /(?<![a-z])(postgres|mysql|mariadb|sqlite|mssql|sqlserver|oracle|clickhouse|cockroach|h2|hsqldb)/i;
/** Made on first need, since that takes as long as loading twenty modules. */
let byNumbers: Intl.Collator | undefined;

export const dialectOf = (path: string): string | undefined => DIALECT.exec(path)?.[1]?.toLowerCase();

/** The folder that holds the series which this migration belongs to. Nothing for any other file. */
export function migrationFolderOf(path: string): string | undefined {
  const [, folder, rest = ""] = IN_FOLDER.exec(path) ?? [];
  // A whole schema may lie among them.
  if (folder) return rest.endsWith(".sql") && /^\D*(schema|latest|structure)\D*$/i.test(rest) ? undefined : folder;
  return NUMBERED.test(path) ? folderOf(path) : undefined;
}

export const isMigration = (path: string): boolean => migrationFolderOf(path) !== undefined;

/** `V1__a.sql` runs before `V1_1__b.sql`, and that before `V10__c.sql`. */
export function compareMigrations(a: string, b: string): number {
  const versionOf = (path: string) => path.replace(/__[^/]*$|\.\w+$/, "");
  byNumbers ??= new Intl.Collator("en", { numeric: true });
  return byNumbers.compare(versionOf(a), versionOf(b)) || byNumbers.compare(a, b);
}
