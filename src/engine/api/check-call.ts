import { withMeantKeys } from "../../catalog/guessed-names.ts";
import type { Arguments, CatalogEntry } from "../../catalog/types.ts";
import { checkArguments, InvalidArguments } from "../../catalog/validate.ts";
import { Refusal } from "../base/refusal.ts";

export function checkCall(spec: CatalogEntry, raw: unknown): Arguments {
  try {
    return checkArguments(spec.parameters, withMeantKeys(spec, raw));
  } catch (error) {
    if (!(error instanceof InvalidArguments)) throw error;
    throw new Refusal("invalid_request", "application_surface_invalid_request", error.message);
  }
}
