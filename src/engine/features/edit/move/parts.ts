/** What the steps of one move share. */
import type { ModuleOutline, ModuleSyntax } from "../../../languages/api/module-syntax.ts";
import type { Site } from "../../../model/graph.ts";
import type { ModuleEditor } from "./module-editor.ts";

export interface MoveParts {
  syntax: ModuleSyntax;
  /** Whether the language forbids a word as the name of a variable. */
  isReserved(word: string): boolean;
  name: string;
  source: ModuleEditor;
  destination: ModuleEditor;
  /** The other files that import the source, or use the symbol. */
  importers: ModuleEditor[];
  /** The certain uses of the symbol. */
  sites: Site[];
  /** Without it the source passes the name on, and its importers stay as they are. */
  updatesImporters: boolean;
  /** The imports that the move adds, and that run when their file is loaded. */
  newImports: { from: string; to: string }[];
  /** Of any file, as it is before the move. */
  outlineOf(path: string): ModuleOutline;
  /** As `path:line`. */
  placeOf(path: string, offset: number): string;
}
