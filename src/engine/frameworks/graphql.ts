/** GraphQL: the fields of a schema, the resolvers that serve them, and the operations that select them. */
import type { Span } from "../base/spans.ts";
import { scanGraphql } from "../syntax/graphql.ts";
import { entriesAt } from "../syntax/values.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Found, type RuledFile, type Shape, uses } from "./api/name-rules.ts";
import { decorator } from "./api/name-shapes.ts";

const TAG = /\b(gql|graphql|buildSchema)\s*\(?\s*(?=`|""")|\/\* GraphQL \*\/\s*(?=`)/;
const TAGGED = { languages: ["typescript", "python"], cue: /\b(gql|graphql|buildSchema)\s*[(`]|\btypeDefs\b/ };

/** The file itself, or each string of it that is marked as GraphQL. */
function documentsIn({ path, lexed }: RuledFile): Span[] {
  if (/\.(graphqls?|gql)$/.test(path)) return [{ start: 0, end: lexed.text.length }];
  return [...lexed.text.matchAll(new RegExp(`${TAG.source}|(?=\`#graphql)`, "g"))].flatMap(({ 0: tag, index }) => {
    const start = index + tag.length;
    const quote = lexed.text[start] === "`" ? "`" : '"""';
    const isString = lexed.strings.some((string) => string.start === start);
    return isString ? { start: start + quote.length, end: lexed.text.indexOf(quote, start + quote.length) } : [];
  });
}

const scanned = (file: RuledFile) => documentsIn(file).map((span) => scanGraphql(file.lexed.text, span));

const fields: Shape = {
  find: (file) =>
    scanned(file).flatMap(({ declared }) =>
      declared.map(({ path: name, type, start, end }): Found => {
        const symbol = file.symbols.find((one) => one.start === start);
        return {
          name,
          qualifier: type,
          at: start,
          symbol,
          declares: symbol ? undefined : { name, kind: "field", start, end },
        };
      }),
    ),
};

const selections: Shape = {
  find: (file) =>
    scanned(file).flatMap(({ selected }) => selected.map(({ path, start }) => ({ name: path, at: start }))),
};

/** `{ Query: { lift() {} } }` */
const resolverMaps: Shape = {
  cue: /\b(Query|Mutation|Subscription)\s*:\s*\{/,
  find: ({ lexed }) =>
    [...lexed.text.matchAll(/\b(Query|Mutation|Subscription)\s*:\s*(?=\{)/g)].flatMap(({ 0: head, 1: type, index }) =>
      (entriesAt(lexed, { start: index + head.length, end: lexed.text.length }) ?? []).flatMap(
        ({ key, start, end }) => {
          const name = key ?? /^(?:async\s+)?(\w+)/.exec(lexed.textOf({ start, end }))?.[1];
          return name ? { name: `${type}.${name}`, at: start } : [];
        },
      ),
    ),
};

/** `@Query(() => Lift, { name: "lift" })` of NestJS and TypeGraphQL, and Spring's `@QueryMapping`. */
const decorated = (type: string): Shape => ({
  find: (file) =>
    decorator(`${type} ${type}Mapping`, { argument: ["options.name", "name", "value", 0], orOwnName: true })
      .find(file)
      .map((found) => ({ ...found, name: `${type}.${found.name}` })),
});

/** gqlgen: `func (r *queryResolver) Lift(…)` */
const generatedResolvers: Shape = {
  cue: /\b(query|mutation|subscription)Resolver\)/,
  find: ({ symbols }) =>
    symbols.flatMap((symbol) => {
      const [, type, name] = /#(\w+)Resolver\.(\w+)$/.exec(symbol.id) ?? [];
      return name ? { name: `${type}.${name}`, at: symbol.start, symbol } : [];
    }),
};

const BY_DECORATOR = { languages: ["typescript", "java", "kotlin"], imports: /graphql/ };

export const graphql: Framework = {
  name: "GraphQL",
  languages: ["graphql"],
  names: [
    defines("graphql", fields),
    defines("graphql", fields, TAGGED),
    uses("graphql", selections),
    uses("graphql", selections, TAGGED),
    defines("resolver", resolverMaps, { languages: ["typescript"] }),
    defines("resolver", generatedResolvers, { languages: ["go"] }),
    ...["Query", "Mutation", "Subscription"].map((type) => defines("resolver", decorated(type), BY_DECORATOR)),
  ],
};
