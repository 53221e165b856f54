/** SQL, in its own files and in the strings of any language. */
import { blank } from "../base/spans.ts";
import { LANGUAGES } from "../languages/registry.ts";
import { isTestPath } from "../languages/test-code.ts";
import { mayHoldSql, type SqlToken, statementsInStrings, statementsOf } from "../syntax/sql.ts";
import { queriedBy } from "../syntax/sql-queries.ts";
import { stepsOf } from "../syntax/sql-schema.ts";
import { type DataName, definesData, namesOfSteps, oncePerFile, symbolAround, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";

/** Rails and Django keep the outcome of these in `schema.rb` and in models. */
const SUMMED_UP = /(^|\/)db\/\w*migrate\/.*\.rb$|(^|\/)migrations\/\d{4}_\w+\.py$/;
/** Here a query may name classes and their properties, as JPQL and DQL do. */
const MAY_NAME_CLASSES = /\.(java|kt|scala|php)$/;

const statementsIn = oncePerFile((file): SqlToken[][] => {
  if (!file.path.endsWith(".sql")) return mayHoldSql(file.text) ? statementsInStrings(file.lexed) : [];
  let sql = "";
  for (const { start, end } of file.lexed.strings)
    if (start >= sql.length) sql += `${file.text.slice(sql.length, start)}0${blank(file.text.slice(start + 1, end))}`;
  return statementsOf(sql + file.text.slice(sql.length));
});

/** What a stored procedure does happens when it is called. */
const stepsIn = oncePerFile((file) =>
  statementsIn(file)
    .flatMap(stepsOf)
    .filter(({ at }) => !file.path.endsWith(".sql") || !symbolAround(file, at, /function/)),
);

const schema = (file: RuledFile) =>
  stepsIn(file).length === 0 || isTestPath(file.path) || SUMMED_UP.test(file.path)
    ? []
    : namesOfSteps(file, stepsIn(file));

function queries(file: RuledFile): DataName[] {
  const steps = stepsIn(file);
  // A test's tables are its own, and a file that drops or renames is a migration by any name.
  const own = new Set(steps.length > 0 && isTestPath(file.path) ? steps.map(({ table }) => table) : []);
  const isOptional = steps.some(({ action, column }) => action === "rename" || (column && action === "drop"));
  const found = statementsIn(file).flatMap((statement) => {
    const { tables, columns } = queriedBy(statement);
    if (tables.some(({ text }) => own.has(text))) return [];
    const isClass = ({ text, word }: SqlToken) => word !== "" && /^[A-Z][a-z]/.test(text);
    const traits = { isOptional, isPossible: MAY_NAME_CLASSES.test(file.path) && tables.some(isClass) };
    return [
      ...tables.map(({ text, start }): DataName => ({ kind: "table", name: text, at: start, ...traits })),
      ...columns.map(({ name: { text, start }, tables: owners }): DataName => {
        const [name = "", ...otherNames] = owners.map((table) => `${table}.${text}`);
        return { kind: "column", name, otherNames, at: start, ...traits };
      }),
    ];
  });
  // The rows of a dump repeat the same names without end.
  const isDump = file.path.endsWith(".sql") && found.length > 2000;
  return isDump ? [...new Map(found.map((one) => [one.name, one])).values()] : found;
}

export const sql: Framework = {
  name: "SQL",
  languages: ["sql", ...LANGUAGES.filter(({ tier }) => tier === "resolved").map(({ name }) => name)],
  names: [...definesData(schema), ...usesData(queries)],
};
