import type { Analysis, Source, Standing } from "../api/analysis/analysis.ts";
import { ALWAYS, standingsBy, tailOf, WITH_OWNER } from "../api/analysis/reading.ts";

const PROGRAM = /^package main\b/m;
/** The linker or C code uses what these name. */
const DIRECTIVE = /^\/\/(?:export|go:linkname|go:wasmexport) +(\w+)/gm;

function standingsIn(source: Source): Standing[] {
  const { path, code, text } = source;
  const isProgram = PROGRAM.test(code);
  // Mage runs the exported functions of a `main` package.
  const isImportable = isProgram ? /^\/\/go:build mage/m.test(text) : !/(^|\/)internal\//.test(path);
  const linked = new Set([...text.matchAll(DIRECTIVE)].map((match) => match[1]));
  return standingsBy(source, ({ symbol, parent, head }): Standing => {
    const { kind, name, exported } = symbol;
    if (name === "init" || name === "_" || (name === "main" && isProgram) || linked.has(name)) return ALWAYS;
    // An exported method may meet an interface of any package, or be called by a template.
    if (kind === "field" || parent?.kind === "interface" || (kind === "method" && exported)) return WITH_OWNER;
    if (kind === "variable") {
      // Dropping one constant of a numbered run renumbers the rest, and a call may be there for its effect.
      const tail = tailOf(source, symbol);
      const isInRun = !tail.includes("=") && !/^var\b/.test(head);
      if (isInRun || /\biota\b|\(|^\s*,/.test(tail) || head.includes(",")) return ALWAYS;
    }
    return exported ? { isPublic: isImportable } : { reach: "folder" };
  });
}

export const analysis: Analysis = {
  titleOf: () => "Go",
  manifest: {
    name: /^go\.mod$/,
    read: (path, files) => ({
      name: /^\s*module\s+"?([^\s"]+)/m.exec(files.read(path))?.[1],
      isLibrary: true,
      commands: ["go build ./...", "go test ./..."],
    }),
  },
  startsProgram: ({ code }) => PROGRAM.test(code) && /^func main\(/m.test(code),
  liveness: { isLibraryByDefault: true, standingsIn },
};
