/** What the analyses of a whole project know of Rust: its crates, and the items that the compiler or linker reaches. */
import { posix } from "node:path";
import {
  ALWAYS,
  type Analysis,
  type DeadCodeRules,
  type PackageFacts,
  type PackageFiles,
  WITH_OWNER,
} from "../api/analysis/analysis.ts";
import { tomlTable } from "../api/analysis/manifests.ts";
import { anyOf } from "../api/hooks.ts";

/** Any other attribute may register or export its item, or says that it is kept on purpose. */
const PLAIN_ATTRIBUTES = anyOf("derive inline cold must_use doc repr track_caller non_exhaustive deprecated");
const PLATFORM =
  /(?<![a-z])(unix|windows|win|linux|macos|darwin|ios|android|\w*bsd|wasi|wasm\d*|other|fallback|stub)(?![a-z])/g;

const keepRulesIn: DeadCodeRules["keepRulesIn"] =
  ({ text }) =>
  ({ symbol, parent, modifiers, isDecorated }) => {
    const { kind, name, exported, start } = symbol;
    if (kind === "field" || parent?.symbol.kind === "interface") return WITH_OWNER;
    const isInTraitImpl = exported && !modifiers.some((word) => word.startsWith("pub"));
    const isLinked = modifiers.some((word) => word.startsWith("extern"));
    const isKept = isDecorated || isInTraitImpl || isLinked || text.startsWith("macro_rules", start);
    return isKept || name === "main" || name.startsWith("_") ? ALWAYS : { isPublic: modifiers.includes("pub") };
  };

function read(path: string, files: PackageFiles, sources: readonly string[]): PackageFacts {
  const text = files.read(path);
  const { name, publish } = tomlTable(text, "package");
  const library = tomlTable(text, "lib");
  const folder = posix.dirname(path);
  const root = posix.join(folder, typeof library.path === "string" ? library.path : "src/lib.rs");
  const isApplication = publish === false && sources.includes(posix.join(folder, "src/main.rs"));
  const isLibrary = sources.includes(root) && !isApplication;
  const scope = /^\[workspace\]/m.test(text) ? " --workspace" : "";
  return {
    name: typeof name === "string" ? name : undefined,
    isLibrary,
    api: isLibrary ? [root] : [],
    commands: [`cargo build${scope}`, `cargo test${scope}`],
  };
}

export const analysis: Analysis = {
  titleOf: () => "Rust",
  manifest: { name: /^Cargo\.toml$/, read },
  startsProgram: (source) => !source.path.endsWith("build.rs") && source.declares("main"),
  deadCode: {
    isLibraryByDefault: true,
    hooks: { plainDecorators: PLAIN_ATTRIBUTES },
    keepRulesIn,
    variantOf: (path) => path.replace("/mod.rs", ".rs").replace(PLATFORM, "*"),
    hasMacros: true,
  },
};
