import { join, resolve } from "node:path";
import envPaths from "env-paths";

const STORES = {
  indexes: "cache",
  catalogs: "cache",
  answers: "cache",
  conversations: "cache",
  guards: "cache",
  facts: "data",
  receipts: "data",
  pending: "data",
  cgc: "data",
} as const;

/** The folder of one store, outside every repository. It may not exist yet. */
export function storeDirectory(store: keyof typeof STORES): string {
  const home = process.env.PI_TRACEDECAY_HOME;
  return join(home ? resolve(home) : envPaths("pi-tracedecay", { suffix: "" })[STORES[store]], store);
}
