/** The tools that edit files. */
import type { Family } from "../tool.ts";

export const EDIT: Family = {
  tracedecay_insert_at: async () => (await import("./insert.ts")).insertAt,
  tracedecay_insert_at_symbol: async () => (await import("./insert.ts")).insertAtSymbol,
  tracedecay_move_symbol: async () => (await import("./move.ts")).moveSymbol,
  tracedecay_multi_str_replace: async () => (await import("./replace.ts")).multiStrReplace,
  tracedecay_source_edit_reconcile: async () => (await import("./reconcile.ts")).reconcile,
  tracedecay_rename_preview: async () => (await import("./rename.ts")).renamePreview,
  tracedecay_rename_symbol: async () => (await import("./rename.ts")).renameSymbol,
  tracedecay_str_replace: async () => (await import("./replace.ts")).strReplace,
  tracedecay_replace_symbol: async () => (await import("./replace.ts")).replaceSymbol,
  tracedecay_source_edit_rollback: async () => (await import("./rollback.ts")).rollback,
};
