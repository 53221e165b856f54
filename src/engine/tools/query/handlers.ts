import type { Handlers } from "../tool.ts";
import { retrieve } from "./answer-store.ts";
import { callChain, callees, callers } from "./calls.ts";
import { context } from "./context.ts";
import { diagnose } from "./diagnose.ts";
import { diagnostics } from "./diagnostics.ts";
import { grep } from "./grep.ts";
import { impact } from "./impact.ts";
import { findExactSymbol, search } from "./search.ts";
import { files, sourceBody, sourceOutline } from "./source.ts";
import { affected, testMap } from "./tests.ts";

export const HANDLERS: Handlers = {
  tracedecay_affected: affected,
  tracedecay_call_chain: callChain,
  tracedecay_callees: callees,
  tracedecay_callers: callers,
  tracedecay_context: context,
  tracedecay_diagnose: diagnose,
  tracedecay_diagnostics: diagnostics,
  // It alone starts a program, and the library for that is slow to load.
  tracedecay_diff_context: async (args, call) => (await import("./diff-context.ts")).diffContext(args, call),
  tracedecay_files: files,
  tracedecay_find_exact_symbol: findExactSymbol,
  tracedecay_grep: grep,
  tracedecay_impact: impact,
  tracedecay_retrieve: retrieve,
  tracedecay_search: search,
  tracedecay_source_body: sourceBody,
  tracedecay_source_outline: sourceOutline,
  tracedecay_test_map: testMap,
};
