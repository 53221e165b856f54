import type { CgcStatus } from "../../backends/cgc/backend.ts";
import type { BackendState } from "../../runtime/backend.ts";

const NEXT_STEPS: Record<BackendState, string> = {
  unavailable: "Nothing was changed. Try `cgc doctor`; /cgc looks again.",
  unindexed: "/cgc index creates one.",
  indexing: "The footer shows when it is done.",
  busy: "Nothing was changed. /cgc looks again.",
  corrupt: "/cgc rebuild deletes this workspace's graph and indexes it anew.",
  stale: "/cgc sync indexes it anew.",
  ready: "/cgc rebuild indexes it anew all the same.",
};

const UNOPENABLE =
  "cgc cannot rebuild a database that it cannot open, and this one may hold other projects. Move it aside " +
  "(by default it is in ~/.codegraphcontext/global/db), then run /cgc.";

/** The state, why it is so, and what the user can do. */
export const describeStatus = ({ state, detail, reason, isUnopenable }: CgcStatus): string =>
  `CodeGraphContext: ${detail ?? state}. ${reason}\n${isUnopenable ? UNOPENABLE : NEXT_STEPS[state]}`;
