// Generated from catalog/codegraph.json by `npm run generate`. Do not edit.

export interface CodegraphArguments {
  codegraph_explore: CodegraphExploreArgs;
}
export interface CodegraphExploreArgs {
  query: string;
  /**
   * Most files to quote. Default 12
   */
  maxFiles?: number;
  /**
   * A folder of the worktree to ask. Default: the working directory
   */
  projectPath?: string;
}
