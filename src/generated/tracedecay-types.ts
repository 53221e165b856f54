// Generated from catalog/tracedecay.json by `npm run generate`. Do not edit.

export interface TracedecayArguments {
  tracedecay_active_project: ActiveProjectArgs;
  tracedecay_affected: AffectedArgs;
  tracedecay_affected_tests: AffectedTestsArgs;
  tracedecay_analytics: AnalyticsArgs;
  tracedecay_apply_native_integration: ApplyNativeIntegrationArgs;
  tracedecay_approve_native_integration: ApproveNativeIntegrationArgs;
  tracedecay_ast_grep_rewrite: AstGrepRewriteArgs;
  tracedecay_ast_grep_search: AstGrepSearchArgs;
  tracedecay_automation_run_artifact_view: AutomationRunArtifactViewArgs;
  tracedecay_automation_run_list: AutomationRunListArgs;
  tracedecay_automation_run_view: AutomationRunViewArgs;
  tracedecay_branch_diff: BranchDiffArgs;
  tracedecay_branch_list: BranchListArgs;
  tracedecay_branch_search: BranchSearchArgs;
  tracedecay_by_qualified_name: ByQualifiedNameArgs;
  tracedecay_call_chain: CallChainArgs;
  tracedecay_callees: CalleesArgs;
  tracedecay_callers: CallersArgs;
  tracedecay_cancel_native_integration: CancelNativeIntegrationArgs;
  tracedecay_changelog: ChangelogArgs;
  tracedecay_circular: CircularArgs;
  tracedecay_code_declaration: CodeDeclarationArgs;
  tracedecay_code_exact_occurrence: CodeExactOccurrenceArgs;
  tracedecay_code_facets: CodeFacetsArgs;
  tracedecay_code_phrase_search: CodePhraseSearchArgs;
  tracedecay_code_references: CodeReferencesArgs;
  tracedecay_code_symbol_search: CodeSymbolSearchArgs;
  tracedecay_code_timeline: CodeTimelineArgs;
  tracedecay_code_type_definition: CodeTypeDefinitionArgs;
  tracedecay_commit_context: CommitContextArgs;
  tracedecay_complexity: ComplexityArgs;
  tracedecay_config: ConfigArgs;
  tracedecay_configuration_audit: ConfigurationAuditArgs;
  tracedecay_configuration_batch: ConfigurationBatchArgs;
  tracedecay_configuration_get: ConfigurationGetArgs;
  tracedecay_configuration_list: ConfigurationListArgs;
  tracedecay_configuration_observed_state: ConfigurationObservedStateArgs;
  tracedecay_configuration_protected_apply: ConfigurationProtectedApplyArgs;
  tracedecay_configuration_protected_preview: ConfigurationProtectedPreviewArgs;
  tracedecay_configuration_rollback_apply: ConfigurationRollbackApplyArgs;
  tracedecay_configuration_rollback_preview: ConfigurationRollbackPreviewArgs;
  tracedecay_configuration_set: ConfigurationSetArgs;
  tracedecay_configuration_unset: ConfigurationUnsetArgs;
  tracedecay_constructors: ConstructorsArgs;
  tracedecay_context: ContextArgs;
  tracedecay_context_scout_budget: ContextScoutBudgetArgs;
  tracedecay_context_scout_cancel: ContextScoutCancelArgs;
  tracedecay_context_scout_capability: ContextScoutCapabilityArgs;
  tracedecay_context_scout_claim: ContextScoutClaimArgs;
  tracedecay_context_scout_delivery: ContextScoutDeliveryArgs;
  tracedecay_context_scout_explain: ContextScoutExplainArgs;
  tracedecay_context_scout_feedback: ContextScoutFeedbackArgs;
  tracedecay_context_scout_pause: ContextScoutPauseArgs;
  tracedecay_context_scout_recent: ContextScoutRecentArgs;
  tracedecay_context_scout_resume: ContextScoutResumeArgs;
  tracedecay_context_scout_status: ContextScoutStatusArgs;
  tracedecay_coupling: CouplingArgs;
  tracedecay_dashboard: DashboardArgs;
  tracedecay_dead_code: DeadCodeArgs;
  tracedecay_dependency_depth: DependencyDepthArgs;
  tracedecay_derives: DerivesArgs;
  tracedecay_diagnose: DiagnoseArgs;
  tracedecay_diagnostics: DiagnosticsArgs;
  tracedecay_diff_context: DiffContextArgs;
  tracedecay_distribution: DistributionArgs;
  tracedecay_doc_coverage: DocCoverageArgs;
  tracedecay_dsm: DsmArgs;
  tracedecay_fact_feedback: FactFeedbackArgs;
  tracedecay_fact_store_add: FactStoreAddArgs;
  tracedecay_fact_store_contradict: FactStoreContradictArgs;
  tracedecay_fact_store_curate: FactStoreCurateArgs;
  tracedecay_fact_store_get: FactStoreGetArgs;
  tracedecay_fact_store_list: FactStoreListArgs;
  tracedecay_fact_store_probe: FactStoreProbeArgs;
  tracedecay_fact_store_reason: FactStoreReasonArgs;
  tracedecay_fact_store_related: FactStoreRelatedArgs;
  tracedecay_fact_store_remove: FactStoreRemoveArgs;
  tracedecay_fact_store_search: FactStoreSearchArgs;
  tracedecay_fact_store_supersede: FactStoreSupersedeArgs;
  tracedecay_fact_store_update: FactStoreUpdateArgs;
  tracedecay_feedback_advisory_cycle: FeedbackAdvisoryCycleArgs;
  tracedecay_feedback_diagnostics: FeedbackDiagnosticsArgs;
  tracedecay_feedback_expand: FeedbackExpandArgs;
  tracedecay_feedback_get: FeedbackGetArgs;
  tracedecay_feedback_impact: FeedbackImpactArgs;
  tracedecay_feedback_list: FeedbackListArgs;
  tracedecay_feedback_proximity: FeedbackProximityArgs;
  tracedecay_field_sites: FieldSitesArgs;
  tracedecay_file_dependents: FileDependentsArgs;
  tracedecay_files: FilesArgs;
  tracedecay_find_exact_symbol: FindExactSymbolArgs;
  tracedecay_gini: GiniArgs;
  tracedecay_git_apply: GitApplyArgs;
  tracedecay_git_blame: GitBlameArgs;
  tracedecay_git_diff: GitDiffArgs;
  tracedecay_git_history: GitHistoryArgs;
  tracedecay_git_hunks: GitHunksArgs;
  tracedecay_git_preview: GitPreviewArgs;
  tracedecay_git_status: GitStatusArgs;
  tracedecay_github_stack_signal_expand: GithubStackSignalExpandArgs;
  tracedecay_god_class: GodClassArgs;
  tracedecay_grep: GrepArgs;
  tracedecay_health: HealthArgs;
  tracedecay_health_delta: HealthDeltaArgs;
  tracedecay_health_read: HealthReadArgs;
  tracedecay_hermes_skill_bridge: HermesSkillBridgeArgs;
  tracedecay_hotspots: HotspotsArgs;
  tracedecay_impact: ImpactArgs;
  tracedecay_implementations: ImplementationsArgs;
  tracedecay_inheritance_depth: InheritanceDepthArgs;
  tracedecay_insert_at: InsertAtArgs;
  tracedecay_insert_at_symbol: InsertAtSymbolArgs;
  tracedecay_largest: LargestArgs;
  tracedecay_lcm_describe: LcmDescribeArgs;
  tracedecay_lcm_doctor: LcmDoctorArgs;
  tracedecay_lcm_expand: LcmExpandArgs;
  tracedecay_lcm_expand_query: LcmExpandQueryArgs;
  tracedecay_lcm_grep: LcmGrepArgs;
  tracedecay_lcm_load_session: LcmLoadSessionArgs;
  tracedecay_lcm_status: LcmStatusArgs;
  tracedecay_memory_status: MemoryStatusArgs;
  tracedecay_message_search: MessageSearchArgs;
  tracedecay_module_api: ModuleApiArgs;
  tracedecay_move_symbol: MoveSymbolArgs;
  tracedecay_multi_root_execute: MultiRootExecuteArgs;
  tracedecay_multi_root_scope_set_compare_and_swap: MultiRootScopeSetCompareAndSwapArgs;
  tracedecay_multi_root_scope_set_read: MultiRootScopeSetReadArgs;
  tracedecay_multi_str_replace: MultiStrReplaceArgs;
  tracedecay_native_integration_status: NativeIntegrationStatusArgs;
  tracedecay_node: NodeArgs;
  tracedecay_observatory_read: ObservatoryReadArgs;
  tracedecay_port_order: PortOrderArgs;
  tracedecay_port_status: PortStatusArgs;
  tracedecay_pr_context: PrContextArgs;
  tracedecay_preflight_native_integration: PreflightNativeIntegrationArgs;
  tracedecay_project_context: ProjectContextArgs;
  tracedecay_project_list: ProjectListArgs;
  tracedecay_project_search: ProjectSearchArgs;
  tracedecay_qualified_name: QualifiedNameArgs;
  tracedecay_rank: RankArgs;
  tracedecay_recursion: RecursionArgs;
  tracedecay_redundancy: RedundancyArgs;
  tracedecay_remote_status: RemoteStatusArgs;
  tracedecay_rename_preview: RenamePreviewArgs;
  tracedecay_rename_symbol: RenameSymbolArgs;
  tracedecay_replace_symbol: ReplaceSymbolArgs;
  tracedecay_retrieve: RetrieveArgs;
  tracedecay_run_affected_tests: RunAffectedTestsArgs;
  tracedecay_runtime: RuntimeArgs;
  tracedecay_search: SearchArgs;
  tracedecay_session_lookup: SessionLookupArgs;
  tracedecay_session_refresh_begin: SessionRefreshBeginArgs;
  tracedecay_session_refresh_cancel: SessionRefreshCancelArgs;
  tracedecay_session_refresh_status: SessionRefreshStatusArgs;
  tracedecay_sessions_for: SessionsForArgs;
  tracedecay_signature: SignatureArgs;
  tracedecay_signature_search: SignatureSearchArgs;
  tracedecay_similar: SimilarArgs;
  tracedecay_skill_list: SkillListArgs;
  tracedecay_skill_view: SkillViewArgs;
  tracedecay_source_body: SourceBodyArgs;
  tracedecay_source_edit_reconcile: SourceEditReconcileArgs;
  tracedecay_source_edit_rollback: SourceEditRollbackArgs;
  tracedecay_source_lines: SourceLinesArgs;
  tracedecay_source_outline: SourceOutlineArgs;
  tracedecay_stack_snapshot: StackSnapshotArgs;
  tracedecay_status: StatusArgs;
  tracedecay_storage_status: StorageStatusArgs;
  tracedecay_str_replace: StrReplaceArgs;
  tracedecay_test_map: TestMapArgs;
  tracedecay_test_results: TestResultsArgs;
  tracedecay_test_risk: TestRiskArgs;
  tracedecay_todos: TodosArgs;
  tracedecay_type_hierarchy: TypeHierarchyArgs;
  tracedecay_unmounted_files: UnmountedFilesArgs;
  tracedecay_unsafe_patterns: UnsafePatternsArgs;
  tracedecay_work_accept_proposal: WorkAcceptProposalArgs;
  tracedecay_work_adjudicate_duplicate: WorkAdjudicateDuplicateArgs;
  tracedecay_work_adjudicate_leak: WorkAdjudicateLeakArgs;
  tracedecay_work_admit_execution: WorkAdmitExecutionArgs;
  tracedecay_work_admit_placement: WorkAdmitPlacementArgs;
  tracedecay_work_attempt_status: WorkAttemptStatusArgs;
  tracedecay_work_cancel_attempt: WorkCancelAttemptArgs;
  tracedecay_work_compare_proposal: WorkCompareProposalArgs;
  tracedecay_work_create: WorkCreateArgs;
  tracedecay_work_execution_history: WorkExecutionHistoryArgs;
  tracedecay_work_experience: WorkExperienceArgs;
  tracedecay_work_generate_proposal: WorkGenerateProposalArgs;
  tracedecay_work_hydrate_artifacts: WorkHydrateArtifactsArgs;
  tracedecay_work_list_attempts: WorkListAttemptsArgs;
  tracedecay_work_mutate_graph: WorkMutateGraphArgs;
  tracedecay_work_pause_run: WorkPauseRunArgs;
  tracedecay_work_placement_preflight: WorkPlacementPreflightArgs;
  tracedecay_work_placement_status: WorkPlacementStatusArgs;
  tracedecay_work_prepare_duplicate_adjudication: WorkPrepareDuplicateAdjudicationArgs;
  tracedecay_work_prepare_graph_mutation: WorkPrepareGraphMutationArgs;
  tracedecay_work_release_placement: WorkReleasePlacementArgs;
  tracedecay_work_resume_attempts: WorkResumeAttemptsArgs;
  tracedecay_work_resume_run: WorkResumeRunArgs;
  tracedecay_work_retrieve_evidence: WorkRetrieveEvidenceArgs;
  tracedecay_work_retry_attempt: WorkRetryAttemptArgs;
  tracedecay_work_review_proposal: WorkReviewProposalArgs;
  tracedecay_work_run_control: WorkRunControlArgs;
  tracedecay_work_start_attempt: WorkStartAttemptArgs;
  tracedecay_work_synthesize: WorkSynthesizeArgs;
  tracedecay_work_topology: WorkTopologyArgs;
  tracedecay_work_topology_metrics: WorkTopologyMetricsArgs;
  tracedecay_work_views: WorkViewsArgs;
  tracedecay_workflow_activate_definition: WorkflowActivateDefinitionArgs;
  tracedecay_workflow_cancel_run: WorkflowCancelRunArgs;
  tracedecay_workflow_definition_history: WorkflowDefinitionHistoryArgs;
  tracedecay_workflow_diff_definition: WorkflowDiffDefinitionArgs;
  tracedecay_workflow_get_definition: WorkflowGetDefinitionArgs;
  tracedecay_workflow_get_run: WorkflowGetRunArgs;
  tracedecay_workflow_handoff_issue: WorkflowHandoffIssueArgs;
  tracedecay_workflow_handoff_redeem: WorkflowHandoffRedeemArgs;
  tracedecay_workflow_list_definitions: WorkflowListDefinitionsArgs;
  tracedecay_workflow_pause_run: WorkflowPauseRunArgs;
  tracedecay_workflow_register_definition: WorkflowRegisterDefinitionArgs;
  tracedecay_workflow_reject_definition: WorkflowRejectDefinitionArgs;
  tracedecay_workflow_resume_run: WorkflowResumeRunArgs;
  tracedecay_workflow_retire_definition: WorkflowRetireDefinitionArgs;
  tracedecay_workflow_start_run: WorkflowStartRunArgs;
  tracedecay_workflow_validate_definition: WorkflowValidateDefinitionArgs;
  tracedecay_workflows: WorkflowsArgs;
  tracedecay_worktree_cleanup_confirm: WorktreeCleanupConfirmArgs;
  tracedecay_worktree_cleanup_inspect: WorktreeCleanupInspectArgs;
  tracedecay_worktree_cleanup_reconcile: WorktreeCleanupReconcileArgs;
  tracedecay_worktree_cleanup_remove: WorktreeCleanupRemoveArgs;
  tracedecay_worktree_inventory: WorktreeInventoryArgs;
}
export interface ActiveProjectArgs {
  format?: "markdown" | "json";
}
export interface AffectedArgs {
  files: string[];
  depth?: number;
  filter?: string;
  format?: "markdown" | "json";
}
export interface AffectedTestsArgs {
  [k: string]: unknown;
}
export interface AnalyticsArgs {
  [k: string]: unknown;
}
export interface ApplyNativeIntegrationArgs {
  [k: string]: unknown;
}
export interface ApproveNativeIntegrationArgs {
  [k: string]: unknown;
}
export interface AstGrepRewriteArgs {
  path: string;
  pattern: string;
  rewrite: string;
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface AstGrepSearchArgs {
  pattern: string;
  lang?: string;
  path_glob?: string;
  max_results?: number;
  format?: "markdown" | "json";
}
export interface AutomationRunArtifactViewArgs {
  [k: string]: unknown;
}
export interface AutomationRunListArgs {
  [k: string]: unknown;
}
export interface AutomationRunViewArgs {
  [k: string]: unknown;
}
export interface BranchDiffArgs {
  [k: string]: unknown;
}
export interface BranchListArgs {
  [k: string]: unknown;
}
export interface BranchSearchArgs {
  [k: string]: unknown;
}
export interface ByQualifiedNameArgs {
  qualified_name: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface CallChainArgs {
  from_node_id: string;
  to_node_id: string;
  maximum_depth?: number;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface CalleesArgs {
  node_id: string;
  maximum_depth?: number;
  resolve_trait_dispatch?: boolean;
  scope?: {
    generation?: string;
    path_prefix?: string;
    [k: string]: unknown;
  };
  meta?: {
    projection: "summary" | "evidence" | "references_only";
    order: "relevance" | "source_position" | "temporal_descending" | "stable_identity";
    cursor?: string;
  };
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface CallersArgs {
  node_id: string;
  maximum_depth?: number;
  scope?: {
    path_prefix?: string;
  };
  meta?: {
    projection: "summary" | "evidence" | "references_only";
    order: "relevance" | "source_position" | "temporal_descending" | "stable_identity";
    cursor?: string;
  };
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface CancelNativeIntegrationArgs {
  [k: string]: unknown;
}
export interface ChangelogArgs {
  from_ref: string;
  to_ref: string;
  format?: "markdown" | "json";
}
export interface CircularArgs {
  [k: string]: unknown;
}
export interface CodeDeclarationArgs {
  [k: string]: unknown;
}
export interface CodeExactOccurrenceArgs {
  [k: string]: unknown;
}
export interface CodeFacetsArgs {
  [k: string]: unknown;
}
export interface CodePhraseSearchArgs {
  [k: string]: unknown;
}
export interface CodeReferencesArgs {
  [k: string]: unknown;
}
export interface CodeSymbolSearchArgs {
  [k: string]: unknown;
}
export interface CodeTimelineArgs {
  [k: string]: unknown;
}
export interface CodeTypeDefinitionArgs {
  [k: string]: unknown;
}
export interface CommitContextArgs {
  [k: string]: unknown;
}
export interface ComplexityArgs {
  [k: string]: unknown;
}
export interface ConfigArgs {
  key: string;
  path?: string;
  glob?: string;
  format?: "markdown" | "json";
}
export interface ConfigurationAuditArgs {
  [k: string]: unknown;
}
export interface ConfigurationBatchArgs {
  [k: string]: unknown;
}
export interface ConfigurationGetArgs {
  [k: string]: unknown;
}
export interface ConfigurationListArgs {
  [k: string]: unknown;
}
export interface ConfigurationObservedStateArgs {
  [k: string]: unknown;
}
export interface ConfigurationProtectedApplyArgs {
  [k: string]: unknown;
}
export interface ConfigurationProtectedPreviewArgs {
  [k: string]: unknown;
}
export interface ConfigurationRollbackApplyArgs {
  [k: string]: unknown;
}
export interface ConfigurationRollbackPreviewArgs {
  [k: string]: unknown;
}
export interface ConfigurationSetArgs {
  [k: string]: unknown;
}
export interface ConfigurationUnsetArgs {
  [k: string]: unknown;
}
export interface ConstructorsArgs {
  [k: string]: unknown;
}
export interface ContextArgs {
  task: string;
  max_nodes?: number;
  include_code?: boolean;
  max_code_blocks?: number;
  mode?: "explore" | "plan";
  include_memory?: boolean;
  memory_limit?: number;
  memory_min_trust?: number;
  lexical_anchors?: string[];
  prefer_symbol?: boolean;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface ContextScoutBudgetArgs {
  [k: string]: unknown;
}
export interface ContextScoutCancelArgs {
  [k: string]: unknown;
}
export interface ContextScoutCapabilityArgs {
  [k: string]: unknown;
}
export interface ContextScoutClaimArgs {
  [k: string]: unknown;
}
export interface ContextScoutDeliveryArgs {
  [k: string]: unknown;
}
export interface ContextScoutExplainArgs {
  [k: string]: unknown;
}
export interface ContextScoutFeedbackArgs {
  [k: string]: unknown;
}
export interface ContextScoutPauseArgs {
  [k: string]: unknown;
}
export interface ContextScoutRecentArgs {
  [k: string]: unknown;
}
export interface ContextScoutResumeArgs {
  [k: string]: unknown;
}
export interface ContextScoutStatusArgs {
  [k: string]: unknown;
}
export interface CouplingArgs {
  [k: string]: unknown;
}
export interface DashboardArgs {
  [k: string]: unknown;
}
export interface DeadCodeArgs {
  [k: string]: unknown;
}
export interface DependencyDepthArgs {
  [k: string]: unknown;
}
export interface DerivesArgs {
  node_id?: string;
  qualified_name?: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface DiagnoseArgs {
  cargo_output: string;
  severity?: "error" | "warning" | "all";
  include_callers?: boolean;
  max_diagnostics?: number;
  format?: "markdown" | "json";
}
export interface DiagnosticsArgs {
  scope?: "workspace" | "file";
  path?: string;
  maximum_diagnostics?: number;
  cursor?: string;
  format?: "markdown" | "json";
  [k: string]: unknown;
}
export interface DiffContextArgs {
  files: string[];
  depth?: number;
  format?: "markdown" | "json";
}
export interface DistributionArgs {
  [k: string]: unknown;
}
export interface DocCoverageArgs {
  [k: string]: unknown;
}
export interface DsmArgs {
  [k: string]: unknown;
}
export interface FactFeedbackArgs {
  fact_id: string;
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  expected_last_event_id?: string;
  action: string;
  reason?: string;
  source_label?: string;
  format?: "markdown" | "json";
}
export interface FactStoreAddArgs {
  content: string;
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  tags?: string[];
  entities?: string[];
  trust?: number;
  source_label?: string;
  metadata?: {
    [k: string]: unknown;
  };
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreContradictArgs {
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  limit?: number;
  threshold_millionths?: number;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreCurateArgs {
  fact_review_limit?: number;
  min_confidence_millionths?: number;
  format?: "markdown" | "json";
}
export interface FactStoreGetArgs {
  fact_id: string;
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface FactStoreListArgs {
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  project_selector?: {
    project_id: string;
  };
  after_fact_id?: string;
  format?: "markdown" | "json";
}
export interface FactStoreProbeArgs {
  entity: string;
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  project_selector?: {
    project_id: string;
  };
  after?: {
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface FactStoreReasonArgs {
  entities: string[];
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  project_selector?: {
    project_id: string;
  };
  after?: {
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface FactStoreRelatedArgs {
  entity: string;
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  project_selector?: {
    project_id: string;
  };
  after?: {
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface FactStoreRemoveArgs {
  fact_id: string;
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  expected_last_event_id?: string;
  format?: "markdown" | "json";
}
export interface FactStoreSearchArgs {
  query: string;
  memory_scope?: "project" | "user";
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  min_trust?: number;
  limit?: number;
  project_selector?: {
    project_id: string;
  };
  after?: {
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface FactStoreSupersedeArgs {
  fact_id: string;
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  expected_last_event_id?: string;
  superseded_by: string;
  format?: "markdown" | "json";
}
export interface FactStoreUpdateArgs {
  fact_id: string;
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  expected_last_event_id?: string;
  content?: string;
  category?: "general" | "user_pref" | "project" | "tool" | "decision" | "code_area";
  tags?: string[];
  entities?: string[];
  trust?: number;
  metadata?: {
    [k: string]: unknown;
  };
  source_label?:
    | {
        kind: "set";
        value: string;
      }
    | {
        kind: "clear";
      };
  format?: "markdown" | "json";
}
export interface FeedbackAdvisoryCycleArgs {
  [k: string]: unknown;
}
export interface FeedbackDiagnosticsArgs {
  [k: string]: unknown;
}
export interface FeedbackExpandArgs {
  [k: string]: unknown;
}
export interface FeedbackGetArgs {
  [k: string]: unknown;
}
export interface FeedbackImpactArgs {
  [k: string]: unknown;
}
export interface FeedbackListArgs {
  [k: string]: unknown;
}
export interface FeedbackProximityArgs {
  [k: string]: unknown;
}
export interface FieldSitesArgs {
  [k: string]: unknown;
}
export interface FileDependentsArgs {
  file: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface FilesArgs {
  path?: string;
  pattern?: string;
  layout?: "flat" | "grouped";
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface FindExactSymbolArgs {
  name: string;
  limit?: number;
  lazy_index_ignored_dependencies?: boolean;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface GiniArgs {
  [k: string]: unknown;
}
export interface GitApplyArgs {
  [k: string]: unknown;
}
export interface GitBlameArgs {
  [k: string]: unknown;
}
export interface GitDiffArgs {
  [k: string]: unknown;
}
export interface GitHistoryArgs {
  [k: string]: unknown;
}
export interface GitHunksArgs {
  [k: string]: unknown;
}
export interface GitPreviewArgs {
  [k: string]: unknown;
}
export interface GitStatusArgs {
  [k: string]: unknown;
}
export interface GithubStackSignalExpandArgs {
  [k: string]: unknown;
}
export interface GodClassArgs {
  [k: string]: unknown;
}
export interface GrepArgs {
  pattern: string;
  fixed_strings?: boolean;
  case_sensitive?: boolean;
  path_glob?: string;
  context_lines?: number;
  max_results?: number;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface HealthArgs {
  [k: string]: unknown;
}
export interface HealthDeltaArgs {
  [k: string]: unknown;
}
export interface HealthReadArgs {
  [k: string]: unknown;
}
export interface HermesSkillBridgeArgs {
  [k: string]: unknown;
}
export interface HotspotsArgs {
  [k: string]: unknown;
}
export interface ImpactArgs {
  node_id: string;
  max_depth?: number;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface ImplementationsArgs {
  [k: string]: unknown;
}
export interface InheritanceDepthArgs {
  [k: string]: unknown;
}
export interface InsertAtArgs {
  path: string;
  anchor: string;
  content: string;
  before?: boolean;
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface InsertAtSymbolArgs {
  symbol: string;
  content: string;
  position?: "before" | "after";
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface LargestArgs {
  [k: string]: unknown;
}
export interface LcmDescribeArgs {
  [k: string]: unknown;
}
export interface LcmDoctorArgs {
  [k: string]: unknown;
}
export interface LcmExpandArgs {
  [k: string]: unknown;
}
export interface LcmExpandQueryArgs {
  [k: string]: unknown;
}
export interface LcmGrepArgs {
  [k: string]: unknown;
}
export interface LcmLoadSessionArgs {
  [k: string]: unknown;
}
export interface LcmStatusArgs {
  [k: string]: unknown;
}
export interface MemoryStatusArgs {
  memory_scope?: "project" | "user";
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface MessageSearchArgs {
  [k: string]: unknown;
}
export interface ModuleApiArgs {
  path: string;
  format?: "markdown" | "json";
}
export interface MoveSymbolArgs {
  symbol: string;
  dest_file: string;
  update_references?: boolean;
  dry_run?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface MultiRootExecuteArgs {
  [k: string]: unknown;
}
export interface MultiRootScopeSetCompareAndSwapArgs {
  [k: string]: unknown;
}
export interface MultiRootScopeSetReadArgs {
  [k: string]: unknown;
}
export interface MultiStrReplaceArgs {
  path: string;
  replacements: string[][];
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface NativeIntegrationStatusArgs {
  [k: string]: unknown;
}
export interface NodeArgs {
  node_id: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface ObservatoryReadArgs {
  [k: string]: unknown;
}
export interface PortOrderArgs {
  [k: string]: unknown;
}
export interface PortStatusArgs {
  [k: string]: unknown;
}
export interface PrContextArgs {
  [k: string]: unknown;
}
export interface PreflightNativeIntegrationArgs {
  [k: string]: unknown;
}
export interface ProjectContextArgs {
  path?: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface ProjectListArgs {
  limit?: number;
  format?: "markdown" | "json";
}
export interface ProjectSearchArgs {
  query: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface QualifiedNameArgs {
  [k: string]: unknown;
}
export interface RankArgs {
  [k: string]: unknown;
}
export interface RecursionArgs {
  [k: string]: unknown;
}
export interface RedundancyArgs {
  [k: string]: unknown;
}
export interface RemoteStatusArgs {
  format?: "markdown" | "json";
}
export interface RenamePreviewArgs {
  node_id: string;
  new_name?: string;
  format?: "markdown" | "json";
}
export interface RenameSymbolArgs {
  node_id: string;
  qualified_name: string;
  kind: string;
  file: string;
  old_name: string;
  new_name: string;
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
    repository_revision: string | null;
    /**
     * Pattern: ^sha256:[0-9a-f]{64}$
     */
    graph_revision: string;
  };
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface ReplaceSymbolArgs {
  symbol: string;
  new_source: string;
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface RetrieveArgs {
  handle: string;
  offset?: number;
  max_chars?: number;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface RunAffectedTestsArgs {
  [k: string]: unknown;
}
export interface RuntimeArgs {
  [k: string]: unknown;
}
export interface SearchArgs {
  query: string;
  limit?: number;
  cursor?: string;
  /**
   * @maxItems 8
   */
  lexical_anchors?: string[];
  prefer_symbol?: boolean;
  /**
   * @maxItems 8
   */
  lexical_aliases?: {
    strict_query: string;
    alternative: string;
  }[];
  /**
   * @maxItems 4
   */
  lexical_phrases?: string[];
  /**
   * @maxItems 4
   */
  lexical_proximities?: {
    /**
     * @minItems 2
     * @maxItems 8
     */
    terms: string[];
    maximum_gap: number;
  }[];
  /**
   * @maxItems 9
   */
  lexical_field_filters?: {
    field:
      | "symbol_name"
      | "qualified_name"
      | "path"
      | "signature"
      | "documentation"
      | "body_text"
      | "preamble_text"
      | "exact_term"
      | "subtoken";
    include: boolean;
  }[];
  lazy_index_ignored_dependencies?: boolean;
  format?: "markdown" | "json";
}
export interface SessionLookupArgs {
  [k: string]: unknown;
}
export interface SessionRefreshBeginArgs {
  [k: string]: unknown;
}
export interface SessionRefreshCancelArgs {
  [k: string]: unknown;
}
export interface SessionRefreshStatusArgs {
  [k: string]: unknown;
}
export interface SessionsForArgs {
  [k: string]: unknown;
}
export interface SignatureArgs {
  node_id?: string;
  qualified_name?: string;
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface SignatureSearchArgs {
  [k: string]: unknown;
}
export interface SimilarArgs {
  [k: string]: unknown;
}
export interface SkillListArgs {
  [k: string]: unknown;
}
export interface SkillViewArgs {
  [k: string]: unknown;
}
export interface SourceBodyArgs {
  node_id: string;
  format?: "markdown" | "json";
}
export interface SourceEditReconcileArgs {
  kind:
    | "str_replace"
    | "multi_str_replace"
    | "insert_at"
    | "ast_grep_rewrite"
    | "replace_symbol"
    | "insert_at_symbol"
    | "move_symbol"
    | "rename_symbol";
  effect_id: string;
  idempotency_key: string;
  attempt_idempotency_key: string;
  /**
   * Pattern: ^sha256:[0-9a-f]{64}$
   */
  input_digest: string;
  disposition: "confirm_committed" | "confirm_rolled_back";
  /**
   * Pattern: ^sha256:[0-9a-f]{64}$
   */
  committed_state?: string;
  confirm: true;
  format?: "markdown" | "json";
}
export interface SourceEditRollbackArgs {
  effect_id: string;
  original_idempotency_key: string;
  idempotency_key: string;
  /**
   * Pattern: ^sha256:[0-9a-f]{64}$
   */
  original_input_digest: string;
  /**
   * Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state: string;
  confirm: true;
  format?: "markdown" | "json";
}
export interface SourceLinesArgs {
  [k: string]: unknown;
}
export interface SourceOutlineArgs {
  file: string;
  format?: "markdown" | "json";
}
export interface StackSnapshotArgs {
  [k: string]: unknown;
}
export interface StatusArgs {
  admission_only?: boolean;
  include_branch_diagnostics?: boolean;
  include_storage_health?: boolean;
  include_session_ingest?: boolean;
  include_staleness?: boolean;
  wait_for?: {
    state?: "fresh" | "ready" | "graph_ready";
    timeout_ms?: number;
    [k: string]: unknown;
  };
  format?: "markdown" | "json";
}
export interface StorageStatusArgs {
  include_details?: boolean;
  format?: "markdown" | "json";
}
export interface StrReplaceArgs {
  path: string;
  old_str: string;
  new_str: string;
  dry_run?: boolean;
  verify?: boolean;
  /**
   * Needed to apply: a new key of your own for each change.
   */
  idempotency_key?: string;
  /**
   * Needed to apply: the value that the preview returned. Pattern: ^sha256:[0-9a-f]{64}$
   */
  expected_state?: string;
  format?: "markdown" | "json";
}
export interface TestMapArgs {
  file?: string;
  node_id?: string;
  format?: "markdown" | "json";
}
export interface TestResultsArgs {
  [k: string]: unknown;
}
export interface TestRiskArgs {
  [k: string]: unknown;
}
export interface TodosArgs {
  kinds?: string[];
  path?: string;
  limit?: number;
  format?: "markdown" | "json";
}
export interface TypeHierarchyArgs {
  node_id: string;
  maximum_depth?: number;
  scope?: {
    path_prefix?: string;
  };
  meta?: {
    projection: "summary" | "evidence" | "references_only";
    order: "relevance" | "source_position" | "temporal_descending" | "stable_identity";
    cursor?: string;
  };
  project_selector?: {
    project_id: string;
  };
  format?: "markdown" | "json";
}
export interface UnmountedFilesArgs {
  [k: string]: unknown;
}
export interface UnsafePatternsArgs {
  [k: string]: unknown;
}
export interface WorkAcceptProposalArgs {
  [k: string]: unknown;
}
export interface WorkAdjudicateDuplicateArgs {
  [k: string]: unknown;
}
export interface WorkAdjudicateLeakArgs {
  [k: string]: unknown;
}
export interface WorkAdmitExecutionArgs {
  [k: string]: unknown;
}
export interface WorkAdmitPlacementArgs {
  [k: string]: unknown;
}
export interface WorkAttemptStatusArgs {
  [k: string]: unknown;
}
export interface WorkCancelAttemptArgs {
  [k: string]: unknown;
}
export interface WorkCompareProposalArgs {
  [k: string]: unknown;
}
export interface WorkCreateArgs {
  [k: string]: unknown;
}
export interface WorkExecutionHistoryArgs {
  [k: string]: unknown;
}
export interface WorkExperienceArgs {
  [k: string]: unknown;
}
export interface WorkGenerateProposalArgs {
  [k: string]: unknown;
}
export interface WorkHydrateArtifactsArgs {
  [k: string]: unknown;
}
export interface WorkListAttemptsArgs {
  [k: string]: unknown;
}
export interface WorkMutateGraphArgs {
  [k: string]: unknown;
}
export interface WorkPauseRunArgs {
  [k: string]: unknown;
}
export interface WorkPlacementPreflightArgs {
  [k: string]: unknown;
}
export interface WorkPlacementStatusArgs {
  [k: string]: unknown;
}
export interface WorkPrepareDuplicateAdjudicationArgs {
  [k: string]: unknown;
}
export interface WorkPrepareGraphMutationArgs {
  [k: string]: unknown;
}
export interface WorkReleasePlacementArgs {
  [k: string]: unknown;
}
export interface WorkResumeAttemptsArgs {
  [k: string]: unknown;
}
export interface WorkResumeRunArgs {
  [k: string]: unknown;
}
export interface WorkRetrieveEvidenceArgs {
  [k: string]: unknown;
}
export interface WorkRetryAttemptArgs {
  [k: string]: unknown;
}
export interface WorkReviewProposalArgs {
  [k: string]: unknown;
}
export interface WorkRunControlArgs {
  [k: string]: unknown;
}
export interface WorkStartAttemptArgs {
  [k: string]: unknown;
}
export interface WorkSynthesizeArgs {
  [k: string]: unknown;
}
export interface WorkTopologyArgs {
  [k: string]: unknown;
}
export interface WorkTopologyMetricsArgs {
  [k: string]: unknown;
}
export interface WorkViewsArgs {
  [k: string]: unknown;
}
export interface WorkflowActivateDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowCancelRunArgs {
  [k: string]: unknown;
}
export interface WorkflowDefinitionHistoryArgs {
  [k: string]: unknown;
}
export interface WorkflowDiffDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowGetDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowGetRunArgs {
  [k: string]: unknown;
}
export interface WorkflowHandoffIssueArgs {
  [k: string]: unknown;
}
export interface WorkflowHandoffRedeemArgs {
  [k: string]: unknown;
}
export interface WorkflowListDefinitionsArgs {
  [k: string]: unknown;
}
export interface WorkflowPauseRunArgs {
  [k: string]: unknown;
}
export interface WorkflowRegisterDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowRejectDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowResumeRunArgs {
  [k: string]: unknown;
}
export interface WorkflowRetireDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowStartRunArgs {
  [k: string]: unknown;
}
export interface WorkflowValidateDefinitionArgs {
  [k: string]: unknown;
}
export interface WorkflowsArgs {
  [k: string]: unknown;
}
export interface WorktreeCleanupConfirmArgs {
  [k: string]: unknown;
}
export interface WorktreeCleanupInspectArgs {
  [k: string]: unknown;
}
export interface WorktreeCleanupReconcileArgs {
  [k: string]: unknown;
}
export interface WorktreeCleanupRemoveArgs {
  [k: string]: unknown;
}
export interface WorktreeInventoryArgs {
  [k: string]: unknown;
}
