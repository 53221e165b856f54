import type { Family } from "../tool.ts";

export const EDIT: Family = {
  tracedecay_source_edit_reconcile: async () => (await import("./reconcile.ts")).reconcile,
  tracedecay_rename_preview: async () => (await import("./rename.ts")).renamePreview,
  tracedecay_rename_symbol: async () => (await import("./rename.ts")).renameSymbol,
  tracedecay_str_replace: async () => (await import("./replace.ts")).strReplace,
  tracedecay_replace_symbol: async () => (await import("./replace.ts")).replaceSymbol,
  tracedecay_source_edit_rollback: async () => (await import("./rollback.ts")).rollback,
};
