// Generated from the tools' `result` schemas by `npm run generate`. Do not edit.

export interface BuiltinResults {
  tracedecay_active_project: ActiveProjectResult;
  tracedecay_affected: AffectedResult;
  tracedecay_call_chain: CallChainResult;
  tracedecay_callees: CalleesResult;
  tracedecay_callers: CallersResult;
  tracedecay_changelog: ChangelogResult;
  tracedecay_circular: CircularResult;
  tracedecay_commit_context: CommitContextResult;
  tracedecay_complexity: ComplexityResult;
  tracedecay_context: ContextResult;
  tracedecay_coupling: CouplingResult;
  tracedecay_dead_code: DeadCodeResult;
  tracedecay_diagnose: DiagnoseResult;
  tracedecay_diagnostics: DiagnosticsResult;
  tracedecay_diff_context: DiffContextResult;
  tracedecay_file_dependents: FileDependentsResult;
  tracedecay_files: FilesResult;
  tracedecay_find_exact_symbol: FindExactSymbolResult;
  tracedecay_grep: GrepResult;
  tracedecay_hotspots: HotspotsResult;
  tracedecay_impact: ImpactResult;
  tracedecay_implementations: ImplementationsResult;
  tracedecay_insert_at: InsertAtResult;
  tracedecay_insert_at_symbol: InsertAtSymbolResult;
  tracedecay_largest: LargestResult;
  tracedecay_move_symbol: MoveSymbolResult;
  tracedecay_multi_str_replace: MultiStrReplaceResult;
  tracedecay_overview: OverviewResult;
  tracedecay_pr_context: PrContextResult;
  tracedecay_rename_symbol: RenameSymbolResult;
  tracedecay_replace_symbol: ReplaceSymbolResult;
  tracedecay_routes: RoutesResult;
  tracedecay_search: SearchResult;
  tracedecay_source_body: SourceBodyResult;
  tracedecay_source_outline: SourceOutlineResult;
  tracedecay_status: StatusResult;
  tracedecay_str_replace: StrReplaceResult;
  tracedecay_test_map: TestMapResult;
  tracedecay_test_risk: TestRiskResult;
  tracedecay_todos: TodosResult;
  tracedecay_type_hierarchy: TypeHierarchyResult;
}
export interface ActiveProjectResult {
  project_root: string;
  [k: string]: unknown;
}
export interface AffectedResult {
  changed_files: string[];
  affected_tests: string[];
  ranked_tests: {
    file: string;
    name: string | null;
    line: number;
    [k: string]: unknown;
  }[];
  commands: {
    cwd: string;
    command: string;
    [k: string]: unknown;
  }[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface CallChainResult {
  found: boolean;
  certain?: boolean;
  path?: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface CalleesResult {
  items: {
    symbol: {
      id: string;
      name: string;
      kind: string;
      file: string;
      line: number;
      [k: string]: unknown;
    };
    depth: number;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  possible: {
    symbol: {
      id: string;
      name: string;
      kind: string;
      file: string;
      line: number;
      [k: string]: unknown;
    };
    depth: number;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface CallersResult {
  items: {
    symbol: {
      id: string;
      name: string;
      kind: string;
      file: string;
      line: number;
      [k: string]: unknown;
    };
    depth: number;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  possible: {
    symbol: {
      id: string;
      name: string;
      kind: string;
      file: string;
      line: number;
      [k: string]: unknown;
    };
    depth: number;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface ChangelogResult {
  added: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  removed: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  modified: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  breaking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    reason: string;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  affected_tests: string[];
  commands: {
    cwd: string;
    command: string;
    [k: string]: unknown;
  }[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface CircularResult {
  cycles: {
    members: string[];
    cut: {
      from: string;
      to: string;
      line: number;
      uses: number;
      [k: string]: unknown;
    };
    [k: string]: unknown;
  }[];
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface CommitContextResult {
  added: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  removed: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  modified: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  breaking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    reason: string;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  affected_tests: string[];
  commands: {
    cwd: string;
    command: string;
    [k: string]: unknown;
  }[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface ComplexityResult {
  ranking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    score: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface ContextResult {
  symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  match: "strong" | "weak";
  [k: string]: unknown;
}
export interface CouplingResult {
  ranking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    score: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface DeadCodeResult {
  symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  test_only: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  exports: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  files: string[];
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface DiagnoseResult {
  diagnostics: {
    severity: string;
    message: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface DiagnosticsResult {
  diagnostics: {
    file: string;
    line: number;
    message: string;
    [k: string]: unknown;
  }[];
  total: number;
  [k: string]: unknown;
}
export interface DiffContextResult {
  modified_symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  impacted_symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  affected_tests: string[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface FileDependentsResult {
  files: string[];
  possible: string[];
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface FilesResult {
  files: {
    path: string;
    [k: string]: unknown;
  }[];
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface FindExactSymbolResult {
  matches: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface GrepResult {
  results: {
    file: string;
    line: number;
    text: string;
    [k: string]: unknown;
  }[];
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface HotspotsResult {
  ranking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    score: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface ImpactResult {
  nodes: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    depth: number;
    [k: string]: unknown;
  }[];
  node_count: number;
  complete: boolean;
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface ImplementationsResult {
  symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface InsertAtResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface InsertAtSymbolResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface LargestResult {
  ranking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    score: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface MoveSymbolResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface MultiStrReplaceResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface OverviewResult {
  entry_points: string[];
  central: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  commands: {
    cwd: string;
    command: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface PrContextResult {
  added: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  removed: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  modified: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  breaking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    reason: string;
    sites: {
      file: string;
      line: number;
      [k: string]: unknown;
    }[];
    [k: string]: unknown;
  }[];
  affected_tests: string[];
  commands: {
    cwd: string;
    command: string;
    [k: string]: unknown;
  }[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface RenameSymbolResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface ReplaceSymbolResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface RoutesResult {
  routes: {
    method: string;
    path: string;
    handler: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface SearchResult {
  results: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface SourceBodyResult {
  file: string;
  start_line: number;
  end_line: number;
  body: string;
  [k: string]: unknown;
}
export interface SourceOutlineResult {
  symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface StatusResult {
  project_root: string;
  skipped: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface StrReplaceResult {
  success: boolean;
  dry_run: boolean;
  expected_state: string;
  files: string[];
  diff?: string;
  replayed?: boolean;
  [k: string]: unknown;
}
export interface TestMapResult {
  coverage: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  uncovered: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  test_files: string[];
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
export interface TestRiskResult {
  ranking: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    score: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface TodosResult {
  results: {
    file: string;
    line: number;
    text: string;
    [k: string]: unknown;
  }[];
  next_cursor: string | null;
  [k: string]: unknown;
}
export interface TypeHierarchyResult {
  symbols: {
    id: string;
    name: string;
    kind: string;
    file: string;
    line: number;
    [k: string]: unknown;
  }[];
  total: number;
  next_cursor: string | null;
  not_covered?: {
    path: string;
    reason: string;
    [k: string]: unknown;
  }[];
  [k: string]: unknown;
}
