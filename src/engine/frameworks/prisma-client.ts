/** Prisma's client: `prisma.lift.findMany({ where: { shaft: { depth: 3 } } })` */
import type { Span } from "../base/spans.ts";
import { words } from "../base/words.ts";
import { entriesAt } from "../syntax/values.ts";
import { type DataName, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { member } from "./api/name-shapes.ts";

const QUERY = /^(find(Many|(Unique|First)(OrThrow)?)|(create|update|delete)(Many\w*)?|upsert|count|aggregate|groupBy)$/;
const CLIENT = /([pP]risma\w*(\.client)?|\b(db|tx|trx|transaction|database))(\(\))?$/;
const CUE = /\.find(Many|Unique|First)|(risma\w*(\.client)?|\b(db|tr?x|transaction|database))[()!?\s]*\.\w+\s*\.\w/;
const GENERATED = /prisma\/client|generated\/prisma/;
/** The keys under these are fields. Under the other operators they may also be operators. */
const OF_FIELDS = words(
  "where select include omit data orderBy cursor having by distinct create some every none is isNot",
);
const OPERATORS = words("update updateMany upsert createMany connect connectOrCreate disconnect set delete deleteMany");
const ANYWHERE = /^(AND|OR|NOT|_(count|sum|avg|min|max))$/;
const FILTERS = words(
  "equals not in notIn lt lte gt gte contains startsWith endsWith mode take skip increment decrement",
);

function fieldsIn(file: RuledFile, value: Span, path: string, state: "arguments" | "fields" | "either"): DataName[] {
  if (!/^[{[]/.test(file.text.charAt(value.start))) return [];
  const isList = file.text[value.start] === "[";
  return (entriesAt(file.lexed, value) ?? []).flatMap((entry): DataName[] => {
    if (isList) return fieldsIn(file, entry, path, state);
    const key = entry.key ?? /^\w+$/.exec(file.lexed.textOf(entry))?.[0];
    if (!key || (state !== "fields" && FILTERS.has(key))) return [];
    if (ANYWHERE.test(key)) return fieldsIn(file, entry.value, path, key.startsWith("_") ? "either" : "fields");
    if (state !== "fields" && (OF_FIELDS.has(key) || OPERATORS.has(key)))
      return fieldsIn(file, entry.value, path, OF_FIELDS.has(key) || state === "arguments" ? "fields" : "either");
    const name = `${path}.${key}`;
    if (state === "arguments") return [];
    return [{ kind: "field", name, at: entry.start }, ...fieldsIn(file, entry.value, name, "either")];
  });
}

/** `this.db.lift` as the client and its model. */
function queriesIn(file: RuledFile) {
  return file.calls().flatMap((call) => {
    const written = call.receiver && QUERY.test(call.name) ? file.lexed.spaced(call.receiver).replaceAll(" ", "") : "";
    const [, client, model] = /^(.+?)[!?]?\.(\w+)$/.exec(written) ?? [];
    return client && model ? { call, client, model } : [];
  });
}

/** A client is known by its name, or by a method that only Prisma has. Drizzle has these on `db.query`. */
function queries(file: RuledFile): DataName[] {
  const all = queriesIn(file);
  const finders = all.filter(({ call, client }) => call.name.startsWith("find") && !/(query|^this)$/.test(client));
  const clients = new Set(finders.map(({ client }) => client));
  return all.flatMap(
    ({
      call: {
        receiver,
        arguments: [given],
      },
      client,
      model,
    }) => {
      if (!clients.has(client) && !CLIENT.test(client)) return [];
      const fields = given ? fieldsIn(file, given.value, model, "arguments") : [];
      return [{ kind: "model", name: model, at: (receiver?.end ?? 0) - model.length }, ...fields];
    },
  );
}

/** `import { Way } from "@prisma/client"` and `Way.UP` */
const generated = (file: RuledFile) =>
  file.syntax.imports
    .flatMap(({ from, names }) => (GENERATED.test(from) ? names : []))
    .filter(({ name }) => /^(?!Prisma)[A-Z]/.test(name))
    .flatMap(({ name, local, at }): DataName[] => [
      { kind: "model", name, at },
      ...member(local)
        .find(file)
        .map((one): DataName => ({ ...one, kind: "field", name: `${name}.${one.name}` })),
    ]);

const IN_CLIENT = { qualifier: "schema" };

export const prismaClient: Framework = {
  name: "Prisma's client",
  languages: ["typescript"],
  names: [
    ...usesData(queries, { ...IN_CLIENT, cue: CUE }),
    ...usesData(generated, { ...IN_CLIENT, imports: GENERATED }),
  ],
};
