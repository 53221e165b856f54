// Generated from catalog/builtin.json by `npm run generate`. Do not edit.

export interface BuiltinArguments {
  mindplace_build: MindplaceBuildArgs;
  mindplace_explain: MindplaceExplainArgs;
  mindplace_query: MindplaceQueryArgs;
  tracedecay_active_project: ActiveProjectArgs;
  tracedecay_affected: AffectedArgs;
  tracedecay_call_chain: CallChainArgs;
  tracedecay_callees: CalleesArgs;
  tracedecay_callers: CallersArgs;
  tracedecay_changelog: ChangelogArgs;
  tracedecay_circular: CircularArgs;
  tracedecay_commit_context: CommitContextArgs;
  tracedecay_complexity: ComplexityArgs;
  tracedecay_context: ContextArgs;
  tracedecay_coupling: CouplingArgs;
  tracedecay_dead_code: DeadCodeArgs;
  tracedecay_diagnose: DiagnoseArgs;
  tracedecay_diagnostics: DiagnosticsArgs;
  tracedecay_diff_context: DiffContextArgs;
  tracedecay_fact_feedback: FactFeedbackArgs;
  tracedecay_fact_store_add: FactStoreAddArgs;
  tracedecay_fact_store_get: FactStoreGetArgs;
  tracedecay_fact_store_list: FactStoreListArgs;
  tracedecay_fact_store_probe: FactStoreProbeArgs;
  tracedecay_fact_store_related: FactStoreRelatedArgs;
  tracedecay_fact_store_remove: FactStoreRemoveArgs;
  tracedecay_fact_store_search: FactStoreSearchArgs;
  tracedecay_fact_store_supersede: FactStoreSupersedeArgs;
  tracedecay_fact_store_update: FactStoreUpdateArgs;
  tracedecay_file_dependents: FileDependentsArgs;
  tracedecay_files: FilesArgs;
  tracedecay_find_exact_symbol: FindExactSymbolArgs;
  tracedecay_grep: GrepArgs;
  tracedecay_health: HealthArgs;
  tracedecay_hotspots: HotspotsArgs;
  tracedecay_impact: ImpactArgs;
  tracedecay_implementations: ImplementationsArgs;
  tracedecay_insert_at: InsertAtArgs;
  tracedecay_insert_at_symbol: InsertAtSymbolArgs;
  tracedecay_largest: LargestArgs;
  tracedecay_memory_status: MemoryStatusArgs;
  tracedecay_message_search: MessageSearchArgs;
  tracedecay_move_symbol: MoveSymbolArgs;
  tracedecay_multi_str_replace: MultiStrReplaceArgs;
  tracedecay_overview: OverviewArgs;
  tracedecay_pr_context: PrContextArgs;
  tracedecay_rename_preview: RenamePreviewArgs;
  tracedecay_rename_symbol: RenameSymbolArgs;
  tracedecay_replace_symbol: ReplaceSymbolArgs;
  tracedecay_retrieve: RetrieveArgs;
  tracedecay_routes: RoutesArgs;
  tracedecay_search: SearchArgs;
  tracedecay_sessions_for: SessionsForArgs;
  tracedecay_source_body: SourceBodyArgs;
  tracedecay_source_edit_reconcile: SourceEditReconcileArgs;
  tracedecay_source_edit_rollback: SourceEditRollbackArgs;
  tracedecay_source_outline: SourceOutlineArgs;
  tracedecay_status: StatusArgs;
  tracedecay_str_replace: StrReplaceArgs;
  tracedecay_test_map: TestMapArgs;
  tracedecay_test_risk: TestRiskArgs;
  tracedecay_todos: TodosArgs;
  tracedecay_type_hierarchy: TypeHierarchyArgs;
}
export interface MindplaceBuildArgs {
  /**
   * Folder to map and write in
   */
  path?: string;
  /**
   * Parse every file again
   */
  force?: boolean;
  /**
   * Keep the last build's options
   */
  update?: boolean;
  /**
   * Rank and cluster by edge direction
   */
  directed?: boolean;
  /**
   * Skip graph.html
   */
  noViz?: boolean;
  /**
   * Skip the report
   */
  noReport?: boolean;
}
export interface MindplaceExplainArgs {
  /**
   * Name, node id or path
   */
  name: string;
}
export interface MindplaceQueryArgs {
  question: string;
  /**
   * Tokens, default 4000
   */
  budget?: number;
}
export interface ActiveProjectArgs {
  format?: "markdown" | "json";
}
export interface AffectedArgs {
  /**
   * @minItems 1
   */
  files: string[];
  depth?: number;
  /**
   * A glob that defines test files
   */
  filter?: string;
  format?: "markdown" | "json";
}
export interface CallChainArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  from_node_id: string;
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  to_node_id: string;
  maximum_depth?: number;
  format?: "markdown" | "json";
}
export interface CalleesArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  maximum_depth?: number;
  scope?: {
    path_prefix?: string;
  };
  meta?: {
    cursor?: string;
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface CallersArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  maximum_depth?: number;
  scope?: {
    path_prefix?: string;
  };
  meta?: {
    cursor?: string;
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface ChangelogArgs {
  from_ref: string;
  to_ref: string;
  depth?: number;
  format?: "markdown" | "json";
}
export interface CircularArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface CommitContextArgs {
  /**
   * Only what git commit would take
   */
  staged_only?: boolean;
  depth?: number;
  format?: "markdown" | "json";
}
export interface ComplexityArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface ContextArgs {
  task: string;
  /**
   * Folder or glob
   */
  path?: string;
  /**
   * @maxItems 32
   */
  lexical_anchors?: string[];
  mode?: "explore" | "plan";
  max_tokens?: number;
  max_nodes?: number;
  include_code?: boolean;
  max_code_blocks?: number;
  format?: "markdown" | "json";
}
export interface CouplingArgs {
  direction?: "both" | "fan_in" | "fan_out";
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface DeadCodeArgs {
  /**
   * Also judge a library's public symbols, which other projects may use
   */
  include_public?: boolean;
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface DiagnoseArgs {
  /**
   * Output of any compiler, linter or test runner
   */
  cargo_output: string;
  severity?: "error" | "warning" | "all";
  include_callers?: boolean;
  max_diagnostics?: number;
  format?: "markdown" | "json";
}
export interface DiagnosticsArgs {
  scope?: "workspace" | "file";
  /**
   * A file or folder
   */
  path?: string;
  maximum_diagnostics?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface DiffContextArgs {
  /**
   * @minItems 1
   */
  files?: string[];
  depth?: number;
  format?: "markdown" | "json";
}
export interface FactFeedbackArgs {
  fact_id: string;
  /**
   * Without it, project. A user fact holds in every project
   */
  memory_scope?: "project" | "user";
  /**
   * Only show what would change
   */
  dry_run?: boolean;
  action: "helpful" | "unhelpful";
  format?: "markdown" | "json";
}
export interface FactStoreAddArgs {
  /**
   * One lasting statement. Never a credential
   */
  content: string;
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  /**
   * Words to find it by
   *
   * @maxItems 20
   */
  tags?: string[];
  /**
   * What it is about: node ids, paths or plain names
   *
   * @maxItems 20
   */
  entities?: string[];
  trust?: number;
  metadata?: {
    [k: string]: unknown;
  };
  /**
   * Where it was learnt
   */
  source_label?: string;
  /**
   * Without it, project. A user fact holds in every project
   */
  memory_scope?: "project" | "user";
  /**
   * Only show what would change
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface FactStoreGetArgs {
  fact_id: string;
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  format?: "markdown" | "json";
}
export interface FactStoreListArgs {
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  /**
   * The last id of the page before
   */
  after_fact_id?: string;
  format?: "markdown" | "json";
}
export interface FactStoreProbeArgs {
  /**
   * A node id, a path or a plain name
   */
  entity: string;
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  /**
   * The next_after of the page before
   */
  after?: {
    fact_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreRelatedArgs {
  /**
   * A node id, a path or a plain name
   */
  entity: string;
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  /**
   * The next_after of the page before
   */
  after?: {
    fact_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreRemoveArgs {
  fact_id: string;
  /**
   * Without it, project. A user fact holds in every project
   */
  memory_scope?: "project" | "user";
  /**
   * Only show what would change
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface FactStoreSearchArgs {
  query: string;
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  /**
   * The next_after of the page before
   */
  after?: {
    fact_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreSupersedeArgs {
  fact_id: string;
  /**
   * Without it, project. A user fact holds in every project
   */
  memory_scope?: "project" | "user";
  /**
   * Only show what would change
   */
  dry_run?: boolean;
  /**
   * The id of the newer fact
   */
  superseded_by: string;
  format?: "markdown" | "json";
}
export interface FactStoreUpdateArgs {
  fact_id: string;
  /**
   * Without it, project. A user fact holds in every project
   */
  memory_scope?: "project" | "user";
  /**
   * Only show what would change
   */
  dry_run?: boolean;
  /**
   * One lasting statement. Never a credential
   */
  content?: string;
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  /**
   * Words to find it by
   *
   * @maxItems 20
   */
  tags?: string[];
  /**
   * What it is about: node ids, paths or plain names
   *
   * @maxItems 20
   */
  entities?: string[];
  trust?: number;
  metadata?: {
    [k: string]: unknown;
  };
  source_label?: {
    kind: "set" | "clear";
    /**
     * Where it was learnt
     */
    value?: string;
  };
  format?: "markdown" | "json";
}
export interface FileDependentsArgs {
  file: string;
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface FilesArgs {
  /**
   * A folder
   */
  path?: string;
  /**
   * A glob
   */
  pattern?: string;
  layout?: "grouped" | "flat";
  cursor?: string;
  format?: "markdown" | "json";
}
export interface FindExactSymbolArgs {
  name: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface GrepArgs {
  /**
   * JavaScript regular expression, matched per line; ignores case by default
   */
  pattern: string;
  fixed_strings?: boolean;
  case_sensitive?: boolean;
  path_glob?: string;
  context_lines?: number;
  max_results?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface HealthArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface HotspotsArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface ImpactArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  max_depth?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface ImplementationsArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface InsertAtArgs {
  /**
   * A file in the project, from its root
   */
  path: string;
  /**
   * A line number, or text that occurs exactly once
   */
  anchor: string;
  /**
   * Inserted as written, with the file's line ends
   */
  content: string;
  /**
   * Insert above the anchor's line
   */
  before?: boolean;
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface InsertAtSymbolArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  symbol: string;
  /**
   * It is indented like the symbol, and set off by blank lines Pattern: \S
   */
  content: string;
  position?: "before" | "after";
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface LargestArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface MemoryStatusArgs {
  /**
   * Without it, both
   */
  memory_scope?: "project" | "user";
  format?: "markdown" | "json";
}
export interface MessageSearchArgs {
  query: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface MoveSymbolArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  symbol: string;
  /**
   * From the project's root. It is created if its folder exists
   */
  dest_file: string;
  /**
   * Point other files' imports at dest_file. Without it the old file re-exports the symbol
   */
  update_references?: boolean;
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface MultiStrReplaceArgs {
  /**
   * A file in the project, from its root
   */
  path: string;
  /**
   * Pairs of [old, new]. Each old text occurs exactly once in the file as it is now, and none overlap
   *
   * @minItems 1
   * @maxItems 200
   */
  replacements: string[][];
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface OverviewArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface PrContextArgs {
  /**
   * The branch, tag or commit that the work forked from
   */
  base_ref?: string;
  /**
   * A commit to review in place of the files on disk
   */
  head_ref?: string;
  depth?: number;
  format?: "markdown" | "json";
}
export interface RenamePreviewArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  /**
   * Also checks that this name is valid and free
   */
  new_name?: string;
  format?: "markdown" | "json";
}
export interface RenameSymbolArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  /**
   * A bare identifier
   */
  new_name: string;
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Checked when given
   */
  qualified_name?: string;
  /**
   * Checked when given
   */
  kind?: string;
  /**
   * Checked when given
   */
  file?: string;
  /**
   * Checked when given
   */
  old_name?: string;
  /**
   * From the dry run. Checked when given
   */
  accepted_preview?: {
    /**
     * Pattern: ^sha256:[0-9a-f]{64}$
     */
    preview_id: string;
    /**
     * Pattern: ^sha256:[0-9a-f]{64}$
     */
    preview_digest: string;
    /**
     * Pattern: ^sha256:[0-9a-f]{64}$
     */
    plan_digest: string;
    repository_revision?: string;
    /**
     * Pattern: ^sha256:[0-9a-f]{64}$
     */
    graph_revision: string;
  };
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface ReplaceSymbolArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  symbol: string;
  /**
   * The whole new declaration: decorators, export and other modifiers, overloads, signature and body. It is indented to fit. The comment above the symbol stays, unless this begins with a comment to replace it
   */
  new_source: string;
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface RetrieveArgs {
  handle: string;
  offset?: number;
  max_chars?: number;
  format?: "markdown" | "json";
}
export interface RoutesArgs {
  /**
   * Folder, file or glob, or the start of a URL
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface SearchArgs {
  query: string;
  /**
   * Folder or glob
   */
  path?: string;
  /**
   * @maxItems 32
   */
  lexical_anchors?: string[];
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface SessionsForArgs {
  /**
   * A node id, a name or a path
   */
  node_id: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface SourceBodyArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  format?: "markdown" | "json";
}
export interface SourceEditReconcileArgs {
  /**
   * The key of the interrupted call
   */
  idempotency_key: string;
  /**
   * The outcome you expect. It decides only when later changes to a file hide the real one
   */
  disposition?: "confirm_committed" | "confirm_rolled_back";
  /**
   * The edit's tool, such as str_replace. Checked when given
   */
  kind?: string;
  /**
   * Checked when given
   */
  effect_id?: string;
  /**
   * Checked when given Pattern: ^sha256:[0-9a-f]{64}$
   */
  input_digest?: string;
  /**
   * Checked when given Pattern: ^sha256:[0-9a-f]{64}$
   */
  committed_state?: string;
  /**
   * Accepted, but not needed
   */
  attempt_idempotency_key?: string;
  /**
   * Accepted, but not needed
   */
  confirm?: true;
  format?: "markdown" | "json";
}
export interface SourceEditRollbackArgs {
  /**
   * The key that the edit was applied with
   */
  original_idempotency_key: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Checked when given
   */
  effect_id?: string;
  /**
   * Checked when given Pattern: ^sha256:[0-9a-f]{64}$
   */
  original_input_digest?: string;
  /**
   * The edit's committed_state. Checked when given Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Accepted, but not needed
   */
  confirm?: true;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface SourceOutlineArgs {
  file: string;
  format?: "markdown" | "json";
}
export interface StatusArgs {
  format?: "markdown" | "json";
}
export interface StrReplaceArgs {
  /**
   * A file in the project, from its root
   */
  path: string;
  /**
   * Text that occurs exactly once. Line ends need not match the file's
   */
  old_str: string;
  /**
   * Inserted as written, with the file's line ends
   */
  new_str: string;
  /**
   * Needed to apply: the value that the dry run returned Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  /**
   * Needed to apply: any string not used before. The same key replays the first result
   */
  idempotency_key?: string;
  /**
   * Parse the result and warn of what the edit breaks
   */
  verify?: boolean;
  /**
   * Show the diff and write nothing
   */
  dry_run?: boolean;
  format?: "markdown" | "json";
}
export interface TestMapArgs {
  file?: string;
  node_id?: string;
  format?: "markdown" | "json";
}
export interface TestRiskArgs {
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface TodosArgs {
  /**
   * @minItems 1
   *
   * Items: Pattern: ^\w+$
   */
  kinds?: string[];
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
export interface TypeHierarchyArgs {
  /**
   * An id such as src/a.ts#Class.method, or a name
   */
  node_id: string;
  maximum_depth?: number;
  /**
   * Folder or glob
   */
  path?: string;
  limit?: number;
  cursor?: string;
  format?: "markdown" | "json";
}
