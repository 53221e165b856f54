import { whySecret } from "../../base/secrets/files.ts";
import type { Descriptor } from "../api/descriptor.ts";
import type { Extract } from "../api/language.ts";

function data(name: string, extensions: string, load: () => Promise<{ extract: Extract }>): Descriptor {
  const loadExtractor = async () => (await load()).extract;
  return { name, tier: "data", extensions: extensions.split(" "), load: async () => ({ loadExtractor }) };
}

const schema: typeof data = (...given) => ({ ...data(...given), isSchema: true });

/** Every cold index reads these, so each is scanned in one pass and with no grammar. */
export const DATA_LANGUAGES: Descriptor[] = [
  schema("graphql", ".graphql .graphqls .gql", () => import("./graphql.ts")),
  data("markdown", ".md .markdown", () => import("./markdown.ts")),
  schema("prisma", ".prisma", () => import("./prisma.ts")),
  {
    ...schema("protobuf", ".proto", () => import("./protobuf.ts")),
    routing: async () => (await import("./protobuf-routes.ts")).routing,
  },
  {
    ...data("properties", ".properties", () => import("./properties.ts")),
    // Not `.env` itself, which holds the real values.
    paths: /(^|\/)(\.?env(\.\w+)?\.(example|sample|template|dist)(\.(complete|full))?|example\.env)$/,
    whyNotSource: whySecret,
  },
  schema("sql", ".sql", () => import("./sql.ts")),
  { ...data("toml", ".toml", () => import("./toml.ts")), whyNotSource: whySecret },
  {
    ...data("yaml", ".yaml .yml", () => import("./yaml.ts")),
    indentationMatters: true,
    indentedStrings: "all",
    whyNotSource: whySecret,
  },
];
