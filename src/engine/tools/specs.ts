import type { CatalogEntry } from "../../catalog/types.ts";
import { SPECS as EDIT } from "./edit/specs.ts";
import { SPECS as MINDPLACE } from "./mindplace/specs.ts";
import { SPECS as QUERY } from "./query/specs.ts";
import { SPECS as STATUS } from "./status/specs.ts";

/** The tools of each family. A family is a folder here, with a `specs.ts` and a `handlers.ts`. */
export const FAMILIES = {
  query: QUERY,
  edit: EDIT,
  status: STATUS,
  mindplace: MINDPLACE,
} satisfies Record<string, CatalogEntry[]>;

export const SPECS: CatalogEntry[] = Object.values(FAMILIES).flat();
