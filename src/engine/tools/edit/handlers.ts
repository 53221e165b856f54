import type { Handlers } from "../tool.ts";
import { reconcile } from "./reconcile.ts";
import { renamePreview, renameSymbol } from "./rename.ts";
import { replaceSymbol, strReplace } from "./replace.ts";
import { rollback } from "./rollback.ts";

export const HANDLERS: Handlers = {
  tracedecay_str_replace: strReplace,
  tracedecay_replace_symbol: replaceSymbol,
  tracedecay_rename_preview: renamePreview,
  tracedecay_rename_symbol: renameSymbol,
  tracedecay_source_edit_rollback: rollback,
  tracedecay_source_edit_reconcile: reconcile,
};
