// The real `tracedecay`: yours, or one built from its crate. `.ci/run` runs this file early, so that the build overlaps.
import { join } from "node:path";
import { cargoProgram } from "./install.ts";

export const TRACEDECAY =
  process.env.TRACEDECAY_BIN ?? join(cargoProgram("tracedecay@0.0.68", "tracedecay", "lite"), "tracedecay");
