/** What the engine's results are promised to hold. The library's types come from it, and a test holds the engine to it. */

import type { SchemaObject } from "../src/catalog/types.ts";

type Fields = Record<string, SchemaObject>;

const text = { type: "string" };
const number = { type: "number" };
const flag = { type: "boolean" };
const textOrNull = { type: ["string", "null"] };
const list = (items: SchemaObject): SchemaObject => ({ type: "array", items });
const object = (always: Fields, sometimes: Fields = {}): SchemaObject => ({
  type: "object",
  properties: { ...always, ...sometimes },
  required: Object.keys(always),
});

const SYMBOL = { id: text, name: text, kind: text, file: text, line: number };
const symbol = object(SYMBOL);
const symbols = list(symbol);
const paths = list(text);
const sites = list(object({ file: text, line: number }));
const lines = list(object({ file: text, line: number, text }));
const tests = list(object({ file: text, name: textOrNull, line: number }));
const commands = list(object({ cwd: text, command: text }));
const unread = list(object({ path: text, reason: text }));
const aboutUses = (fields: Fields) => object(fields, { not_covered: unread });
const calls = list(object({ symbol, depth: number, sites }));
const callGraph = aboutUses({ items: calls, possible: calls, total: number, next_cursor: textOrNull });
const review = aboutUses({
  added: symbols,
  removed: symbols,
  modified: symbols,
  breaking: list(object({ ...SYMBOL, reason: text, sites })),
  affected_tests: paths,
  commands,
});
const ranking = object({ ranking: list(object({ ...SYMBOL, score: number })), total: number, next_cursor: textOrNull });
const relatives = aboutUses({ symbols, total: number, next_cursor: textOrNull });
const edit = object(
  { success: flag, dry_run: flag, expected_state: text, files: paths },
  { diff: text, replayed: flag },
);

export const RESULTS: Fields = {
  tracedecay_active_project: object({ project_root: text }),
  tracedecay_affected: aboutUses({ changed_files: paths, affected_tests: paths, ranked_tests: tests, commands }),
  tracedecay_call_chain: object({ found: flag }, { certain: flag, path: symbols }),
  tracedecay_callees: callGraph,
  tracedecay_callers: callGraph,
  tracedecay_changelog: review,
  tracedecay_circular: object({
    cycles: list(object({ members: paths, cut: object({ from: text, to: text, line: number, uses: number }) })),
    next_cursor: textOrNull,
  }),
  tracedecay_commit_context: review,
  tracedecay_complexity: ranking,
  tracedecay_context: object({ symbols, match: { type: "string", enum: ["strong", "weak"] } }),
  tracedecay_coupling: ranking,
  tracedecay_dead_code: aboutUses({
    symbols,
    test_only: symbols,
    exports: symbols,
    files: paths,
    next_cursor: textOrNull,
  }),
  tracedecay_diagnose: object({ diagnostics: list(object({ severity: text, message: text })) }),
  tracedecay_diagnostics: object({
    diagnostics: list(object({ file: text, line: number, message: text })),
    total: number,
  }),
  tracedecay_diff_context: aboutUses({ modified_symbols: symbols, impacted_symbols: symbols, affected_tests: paths }),
  tracedecay_file_dependents: aboutUses({ files: paths, possible: paths, next_cursor: textOrNull }),
  tracedecay_files: object({ files: list(object({ path: text })), next_cursor: textOrNull }),
  tracedecay_find_exact_symbol: object({ matches: symbols }),
  tracedecay_grep: object({ results: lines, next_cursor: textOrNull }),
  tracedecay_hotspots: ranking,
  tracedecay_impact: aboutUses({
    nodes: list(object({ ...SYMBOL, depth: number })),
    node_count: number,
    complete: flag,
    next_cursor: textOrNull,
  }),
  tracedecay_implementations: relatives,
  tracedecay_largest: ranking,
  tracedecay_overview: object({ entry_points: paths, central: symbols, commands }),
  tracedecay_pr_context: review,
  tracedecay_insert_at: edit,
  tracedecay_insert_at_symbol: edit,
  tracedecay_move_symbol: edit,
  tracedecay_multi_str_replace: edit,
  tracedecay_rename_symbol: edit,
  tracedecay_replace_symbol: edit,
  tracedecay_routes: object({ routes: list(object({ method: text, path: text, handler: text })) }),
  tracedecay_search: object({ results: symbols, next_cursor: textOrNull }),
  tracedecay_source_body: object({ file: text, start_line: number, end_line: number, body: text }),
  tracedecay_source_outline: object({ symbols }),
  tracedecay_status: object({ project_root: text, skipped: unread }),
  tracedecay_str_replace: edit,
  tracedecay_test_map: aboutUses({ coverage: symbols, uncovered: symbols, test_files: paths }),
  tracedecay_test_risk: ranking,
  tracedecay_todos: object({ results: lines, next_cursor: textOrNull }),
  tracedecay_type_hierarchy: relatives,
};
