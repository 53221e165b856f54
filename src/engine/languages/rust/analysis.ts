import { posix } from "node:path";
import type { Analysis, PackageFacts, Source, Standing } from "../api/analysis/analysis.ts";
import { ALWAYS, standingsBy, tomlTable, WITH_OWNER } from "../api/analysis/reading.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";

/** Any other attribute may register or export its item, or says that it is kept on purpose. */
const PLAIN_ATTRIBUTE = /#\[(?:derive|inline|cold|must_use|doc|repr|track_caller|non_exhaustive|deprecated)\b/g;
const TRAIT_IMPL = /^[ \t]*(?:unsafe\s+)?impl\b[^{;]*\bfor\b(?!\s*<)[^{;]*\{/gm;

/** From the opening brace of each `impl Trait for Type` to its closing one. */
function traitImplsIn(code: string): { start: number; end: number }[] {
  return [...code.matchAll(TRAIT_IMPL)].map(({ 0: header, index: start }) => {
    let end = start + header.length;
    for (let depth = 1; depth > 0 && end < code.length; end++) {
      if (code[end] === "{") depth++;
      else if (code[end] === "}") depth--;
    }
    return { start, end };
  });
}

function standingsIn(source: Source): Standing[] {
  const traitImpls = traitImplsIn(source.code);
  return standingsBy(source, ({ symbol, parent, head }): Standing => {
    const { kind, name, start } = symbol;
    if (kind === "field" || parent?.kind === "interface") return WITH_OWNER;
    const isKept =
      kind === "module" ||
      name === "main" ||
      name.startsWith("_") ||
      /#\[|\bextern\b|\bmacro_rules\b/.test(head.replace(PLAIN_ATTRIBUTE, "")) ||
      traitImpls.some((block) => block.start < start && start < block.end);
    return isKept ? ALWAYS : { isPublic: /\bpub\b(?!\s*\()/.test(head) };
  });
}

function read(path: string, files: ProjectFiles, sources: readonly string[]): PackageFacts {
  const text = files.read(path);
  const [{ name }, library] = [tomlTable(text, "package"), tomlTable(text, "lib")];
  const root = posix.join(posix.dirname(path), typeof library.path === "string" ? library.path : "src/lib.rs");
  const scope = /^\[workspace\]/m.test(text) ? " --workspace" : "";
  return {
    name: typeof name === "string" ? name : undefined,
    isLibrary: sources.includes(root),
    api: sources.includes(root) ? [root] : [],
    commands: [`cargo build${scope}`, `cargo test${scope}`],
  };
}

export const analysis: Analysis = {
  titleOf: () => "Rust",
  manifest: { name: /^Cargo\.toml$/, read },
  startsProgram: ({ path, code }) => !path.endsWith("build.rs") && /^(pub )?(async )?fn main\(/m.test(code),
  liveness: { isLibraryByDefault: true, standingsIn },
};
