/** What the analyses of a whole project know of Go: its modules, programs and what its toolchain keeps alive. */
import { folderOf } from "../../base/folders.ts";
import { ALWAYS, type Analysis, type DeadCodeRules, WITH_OWNER } from "../api/analysis/analysis.ts";
import type { Source } from "../api/analysis/source.ts";

/** The linker or C code uses what these comments name. */
const LINKED = /^\/\/(?:export|go:linkname|go:wasmexport) +(\w+)/;

const isCommand = ({ symbols }: Source): boolean => symbols[0]?.namespace?.endsWith(":main") === true;
const hasBuildTag = ({ syntax }: Source, tag: string) =>
  syntax.directives.some((each) => each.split(" ").includes(tag));

const keepRulesIn: DeadCodeRules["keepRulesIn"] = (source) => {
  const { path, text, syntax } = source;
  const isProgram = isCommand(source);
  const linked = new Set(syntax.comments.map(({ start, end }) => LINKED.exec(text.slice(start, end))?.[1]));
  return ({ symbol, parent }) => {
    const { kind, name, exported } = symbol;
    if (name === "init" || name === "_" || (name === "main" && isProgram) || linked.has(name)) return ALWAYS;
    // Mage runs the exported functions of such a file.
    if (exported && hasBuildTag(source, "mage")) return ALWAYS;
    // An exported method may meet an interface of any package, or be called by a template.
    if (kind === "field" || parent?.symbol.kind === "interface" || (kind === "method" && exported)) return WITH_OWNER;
    if (kind === "variable") {
      // Dropping one constant of a numbered run renumbers the rest, and a call may be there for its effect.
      const tokens = source.tokensIn(symbol);
      const value = tokens.indexOf("=");
      const isInRun = tokens.includes("iota") || (value < 0 && tokens[0] !== "var");
      if (isInRun || tokens.includes("(") || tokens.slice(0, value).includes(",")) return ALWAYS;
    }
    // A `main` package without a `main` is built as a plugin, whose host looks its exports up by name.
    if (exported && isProgram) return { keptWithout: "main" };
    return exported ? { isPublic: !/(^|\/)internal\//.test(path) } : { visibleIn: "folder" };
  };
};

export const analysis: Analysis = {
  titleOf: () => "Go",
  manifest: {
    name: /^go\.mod$/,
    read(path, files, sources) {
      const name = /^\s*module\s+"?([^\s"]+)/m.exec(files.read(path))?.[1];
      // A module is an application if it is a command itself, or has one and a name that nobody can fetch.
      const places = /^[^/]*\./.test(name ?? ".")
        ? sources.filter((each) => folderOf(each) === folderOf(path))
        : sources;
      // One that sets some packages aside as internal, or has a client, means others to be imported.
      const offersPackages = sources.some((each) => /(^|\/)(internal|client|sdk)\/.*\.go$/.test(each));
      const isApplication = !offersPackages && places.some((each) => each.endsWith(".go") && files.startsProgram(each));
      return { name, isLibrary: !isApplication, commands: ["go build ./...", "go test ./..."] };
    },
  },
  startsProgram: (source) => isCommand(source) && source.declares("main") && !hasBuildTag(source, "ignore"),
  // Two files of a package can declare one name only under different build constraints.
  deadCode: { isLibraryByDefault: true, hooks: {}, keepRulesIn, variantOf: folderOf },
};
