import { Query } from "web-tree-sitter";
import { openGrammar } from "../../syntax/tree-sitter/parse.ts";
import type { Language } from "../api/language.ts";
import { extractOutline, type OutlineFacts } from "./extract.ts";
import { QUERIES } from "./queries.ts";

const FROM_VSCODE = new Set(["css", "powershell"]);
/** In these a line break or an indent may change the meaning. */
const BY_LINES = new Set(["elm", "gdscript", "haskell", "powershell", "r"]);
const wasmOf = (name: string) =>
  `${FROM_VSCODE.has(name) ? "@vscode/tree-sitter-wasm/wasm" : "@cursorless/tree-sitter-wasms/out"}/tree-sitter-${name}.wasm`;

/** A language without a resolver: each call may reach anything of its name, so no file's links depend on another file. */
export function outlineLanguage(name: string): Language<OutlineFacts> {
  return {
    async loadExtractor() {
      const { language, treeOf } = await openGrammar(wasmOf(name));
      const query = new Query(language, QUERIES[name] as string);
      return (path, text) => {
        const tree = treeOf(text);
        if (!tree) throw new Error("parsing took too long");
        try {
          return extractOutline(path, text, tree.rootNode, query, { isByLines: BY_LINES.has(name) });
        } finally {
          tree.delete();
        }
      };
    },
    createLinker: (lookups) => ({
      link(path) {
        const { facts = [], symbols = [] } = lookups.open(path) ?? {};
        const openCalls = facts.map(({ source, ...call }) => ({
          ...call,
          source: symbols[source]?.id ?? path,
          reaches: "callables" as const,
        }));
        return { edges: [], openCalls, brokenImports: [] };
      },
    }),
    answers: () => new Map(),
  };
}
