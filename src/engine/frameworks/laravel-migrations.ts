/** Laravel's migrations: `Schema::table('lifts', fn ($table) => $table->dropColumn('floor'))` */
import { underscore } from "inflection";
import { encloses } from "../base/spans.ts";
import type { CallSyntax } from "../model/syntax.ts";
import type { SchemaStep } from "../syntax/sql-schema.ts";
import { type DataName, definesData, namesOfSteps } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { namesAt } from "./api/name-shapes.ts";

const NO_COLUMN =
  /^(drop|rename|index|unique|primary|foreign$|fullText|\w+Index$|comment|engine|charset|collation|after)/i;
const UNNAMED: [RegExp, string[]][] = [
  [/^id$/, ["id"]],
  [/timestamps(Tz)?$/i, ["created_at", "updated_at"]],
  [/softDeletes(Tz)?$/i, ["deleted_at"]],
  [/rememberToken$/i, ["remember_token"]],
];

function columnSteps(
  file: RuledFile,
  table: string,
  { name, arguments: given, start, end, at }: CallSyntax,
): SchemaStep[] {
  const written = given.flatMap(({ value }) => namesAt(file, value));
  const [first, second] = written;
  const action = name.startsWith("drop") ? "drop" : "add";
  const step = (column: string, place = at): SchemaStep => ({ table, column, at: place, start, end, action });
  if (name === "renameColumn")
    return second ? [{ ...step(second.name, second.at), action: "rename", from: first?.name }] : [];
  if (/^drop(Column|ConstrainedForeignId)$/.test(name)) return written.map((one) => step(one.name, one.at));
  const related = name === "foreignIdFor" && !first && /(\w+)::class/.exec(file.text.slice(at, end))?.[1];
  if (related) return [step(`${underscore(related)}_id`)];
  if (!first) return UNNAMED.find(([pattern]) => pattern.test(name))?.[1].map((column) => step(column)) ?? [];
  if (/morphs$/i.test(name)) return [step(`${first.name}_id`), step(`${first.name}_type`)];
  const column = name === "addColumn" ? second : first;
  return NO_COLUMN.test(name) || !column ? [] : [step(column.name, column.at + 1)];
}

function migration(file: RuledFile): DataName[] {
  let open: CallSyntax | undefined;
  const steps = file.calls().flatMap((call): SchemaStep[] => {
    const { name, receiver, start, end } = call;
    const on = receiver ? file.lexed.textOf(receiver) : "";
    const [first, second] = call.arguments;
    const table = open && encloses(open, call) ? open.arguments[0]?.literal : undefined;
    if (/^\$(\w*[tT]able|t|blueprint)$/.test(on)) return table ? columnSteps(file, table, call) : [];
    if (!/^\\?Schema(::connection\(.*\))?$/.test(on) || !first?.literal) return [];
    const step = { table: first.literal, at: first.start + 1, start, end };
    if (name === "create" || name === "table") open = call;
    if (name === "rename") return [{ ...step, table: second?.literal ?? "", action: "rename", from: step.table }];
    if (name === "dropColumns")
      return namesAt(file, second).map((one) => ({ ...step, column: one.name, action: "drop" }));
    return name === "create"
      ? [{ ...step, action: "add" }]
      : /^drop(IfExists)?$/.test(name)
        ? [{ ...step, action: "drop" }]
        : [];
  });
  return namesOfSteps(file, steps);
}

export const laravelMigrations: Framework = {
  name: "Laravel's migrations",
  languages: ["php"],
  names: definesData(migration, { in: /(^|\/)migrations\//i, cue: /Schema::/ }),
};
