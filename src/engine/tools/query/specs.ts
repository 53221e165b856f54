import type { CatalogEntry, SchemaObject, ToolPolicy } from "../../../catalog/types.ts";

/** The value of an argument that a call leaves out. */
export const DEFAULTS = {
  contextTokens: 2000,
  contextNodes: 10,
  contextCodeBlocks: 5,
  searchResults: 10,
  exactMatches: 20,
  grepResults: 50,
  callDepth: 1,
  impactDepth: 3,
  chainDepth: 12,
  importDepth: 10,
  diffDepth: 2,
  diagnostics: 50,
} as const;

const text = (description?: string): SchemaObject => ({ type: "string", ...(description && { description }) });
const name = (description?: string): SchemaObject => ({ ...text(description), minLength: 1 });
const flag: SchemaObject = { type: "boolean" };
const choice = (...values: string[]): SchemaObject => ({ type: "string", enum: values });
const count = (fallback: number, minimum = 1): SchemaObject => ({ type: "integer", minimum, default: fallback });
const object = (properties: Record<string, SchemaObject>, ...required: string[]): SchemaObject => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

const NODE_ID = name("An id such as src/a.ts#Class.method, or a name");
const CHANGED_FILES: SchemaObject = { type: "array", items: name(), minItems: 1 };
const CALL_ARGUMENTS = object(
  {
    node_id: NODE_ID,
    maximum_depth: count(DEFAULTS.callDepth),
    scope: object({ path_prefix: text() }),
    // Open, because callers who know TraceDecay send `projection` and `order` with every cursor.
    meta: { type: "object", properties: { cursor: text() } },
  },
  "node_id",
);

const EVERYDAY: ToolPolicy = { everyday: true };
const PAGED: ToolPolicy = { everyday: true, cursor_argument: "cursor" };
const PAGED_BY_META: ToolPolicy = { everyday: true, cursor_argument: "meta.cursor" };

const family =
  (group: string) =>
  (tool: string, description: string, parameters: SchemaObject, policy?: ToolPolicy): CatalogEntry => ({
    name: `tracedecay_${tool}`,
    description,
    parameters,
    read_only: true,
    group,
    ...(policy && { policy }),
  });
const search = family("code search");
const navigation = family("code navigation");
const analysis = family("code analysis & tests");
const review = family("git & review");

export const SPECS: CatalogEntry[] = [
  search(
    "context",
    "Start here: finds the symbols that matter for a task or question, with their ids, relations and excerpts.",
    object(
      {
        task: name("Plain words, with any names you know"),
        max_tokens: count(DEFAULTS.contextTokens),
        max_nodes: count(DEFAULTS.contextNodes),
        include_code: flag,
        max_code_blocks: count(DEFAULTS.contextCodeBlocks, 0),
      },
      "task",
    ),
    { everyday: true, token_budget: true },
  ),
  search(
    "search",
    "Ranks symbols by keywords or parts of a name. Gives ids and signatures.",
    object({ query: name(), limit: count(DEFAULTS.searchResults), cursor: text() }, "query"),
    PAGED,
  ),
  navigation(
    "find_exact_symbol",
    "Lists the declarations of an exact name, bare or as Class.method.",
    object({ name: name(), limit: count(DEFAULTS.exactMatches) }, "name"),
    EVERYDAY,
  ),
  search(
    "grep",
    "Searches every text file that is not ignored, and names the symbol around each hit.",
    object(
      {
        pattern: name("JavaScript regular expression, matched per line; ignores case by default"),
        fixed_strings: flag,
        case_sensitive: flag,
        path_glob: text(),
        context_lines: { ...count(0, 0), maximum: 10 },
        max_results: count(DEFAULTS.grepResults),
        cursor: text(),
      },
      "pattern",
    ),
    PAGED,
  ),
  navigation(
    "files",
    "Lists indexed source files with their symbol counts.",
    object({ path: text("A folder"), pattern: text("A glob"), layout: choice("grouped", "flat"), cursor: text() }),
    PAGED,
  ),
  navigation(
    "source_outline",
    "Lists a file's symbols with line ranges and signatures. Cheaper than reading the file.",
    object({ file: name() }, "file"),
    EVERYDAY,
  ),
  navigation("source_body", "Gives one symbol's source.", object({ node_id: NODE_ID }, "node_id"), EVERYDAY),
  navigation(
    "callers",
    "Lists what calls a symbol, with the lines. Possible calls are kept apart from certain ones.",
    CALL_ARGUMENTS,
    PAGED_BY_META,
  ),
  navigation("callees", "Lists what a symbol calls in this project.", CALL_ARGUMENTS, PAGED_BY_META),
  navigation(
    "impact",
    "Lists what may break if a symbol or file changes, through calls, references, inheritance and overrides.",
    object({ node_id: NODE_ID, max_depth: count(DEFAULTS.impactDepth), cursor: text() }, "node_id"),
    PAGED,
  ),
  navigation(
    "affected",
    "Lists the test files that depend on the given files, nearest first.",
    object(
      { files: CHANGED_FILES, depth: count(DEFAULTS.importDepth), filter: text("A glob that defines test files") },
      "files",
    ),
    EVERYDAY,
  ),
  analysis(
    "test_map",
    "Shows which tests reach a symbol, or each function of a file, and what none reaches. Give file or node_id.",
    object({ file: name(), node_id: name() }),
    EVERYDAY,
  ),
  analysis(
    "diagnostics",
    "Lists syntax errors and broken imports. Runs no compiler, so it finds no type errors.",
    object({
      scope: choice("workspace", "file"),
      path: text("A file or folder"),
      maximum_diagnostics: count(DEFAULTS.diagnostics),
      cursor: text(),
    }),
    PAGED,
  ),
  analysis(
    "diagnose",
    "Maps each error in a build's output to its symbol and that symbol's callers.",
    object(
      {
        cargo_output: name("Output of tsc, rustc, go, gcc or clang, or a Python traceback"),
        severity: choice("error", "warning", "all"),
        include_callers: flag,
        max_diagnostics: count(DEFAULTS.diagnostics),
      },
      "cargo_output",
    ),
    EVERYDAY,
  ),
  review(
    "diff_context",
    "For changed files: the symbols that differ from git HEAD, what depends on them, and the tests to run.",
    object({ files: CHANGED_FILES, depth: count(DEFAULTS.diffDepth) }, "files"),
    EVERYDAY,
  ),
  navigation(
    "call_chain",
    "Finds the shortest chain of calls from one symbol to another. It never follows a call backwards.",
    object(
      { from_node_id: NODE_ID, to_node_id: NODE_ID, maximum_depth: count(DEFAULTS.chainDepth) },
      "from_node_id",
      "to_node_id",
    ),
  ),
  search(
    "retrieve",
    "Continues an answer that was cut, by the handle it gave. A handle lasts 24 hours and belongs to one project.",
    object({ handle: name(), offset: count(0, 0), max_chars: { type: "integer", minimum: 1 } }, "handle"),
  ),
];
