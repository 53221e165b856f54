/** The compilers and language servers that are asked about a folder of sources. Each must be on the PATH. */
import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run, scratch } from "../lib/corpus.ts";
import { type Location, truthByServer } from "./language-server.ts";
import type { Truth } from "./score.ts";

const beside = (name: string) => join(import.meta.dirname, name);
const STRINGS = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const C_COMMENTS = String.raw`//[^\n]*|/\*.*?\*/`;

/** Builds the oracle with the SDK's own compiler, so that no package is restored. */
function roslyn(root: string): Truth {
  const folder = scratch("roslyn");
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    DOTNET_CLI_TELEMETRY_OPTOUT: "1",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  const dotnet = (...args: string[]) => run("dotnet", args, { env });
  const [, sdk = "", sdks = ""] = /(\S+) \[(.*)\]\s*$/.exec(dotnet("--list-sdks")) ?? [];
  const [, version, runtimes = ""] = /.*NETCore\.App (\S+) \[([^\]]*)\]/s.exec(dotnet("--list-runtimes")) ?? [];
  const compiler = join(sdks, sdk, "Roslyn", "bincore");
  const analysis = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
  for (const name of analysis) copyFileSync(join(compiler, name), join(folder, name));
  const libraries = [
    ...globSync(join(runtimes, `${version}`, "System*.dll")),
    ...analysis.map((name) => join(folder, name)),
  ];
  dotnet(
    join(compiler, "csc.dll"),
    `-out:${join(folder, "oracle.dll")}`,
    ...libraries.map((path) => `-r:${path}`),
    beside("Roslyn.cs"),
  );
  const runtimeOptions = { framework: { name: "Microsoft.NETCore.App", version } };
  writeFileSync(join(folder, "oracle.runtimeconfig.json"), JSON.stringify({ runtimeOptions }));
  return JSON.parse(dotnet(join(folder, "oracle.dll"), root));
}

/** The folder's own packages are listed as `dart pub get` would list them. Their dependencies are not fetched. */
function dartAnalyzer(root: string): Promise<Truth> {
  const packages = globSync("**/pubspec.yaml", { cwd: root }).map((path) => ({
    name: /^name:\s*["']?(\w+)/m.exec(readFileSync(join(root, path), "utf8"))?.[1],
    rootUri: `../${dirname(path)}`,
    packageUri: "lib/",
  }));
  mkdirSync(join(root, ".dart_tool"), { recursive: true });
  writeFileSync(join(root, ".dart_tool", "package_config.json"), JSON.stringify({ configVersion: 2, packages }));
  return truthByServer(
    {
      language: "dart",
      command: (home) => ["dart", "--suppress-analytics", "language-server", `--cache=${home}`],
      // Strings are not passed over, as they may hold calls.
      calls: /^\s*\/\/[^\n]*|(\w+)(?=(?:<[^()\n;=]*>)?\()/gm,
    },
    root,
  );
}

const START = { line: 0, character: 0 };
/** A declaration that has no source. */
const OUTSIDE: Location = { uri: "file:///library", range: { start: START, end: START } };

/** The folder is read as one module, so that nothing has to be built. */
function sourceKit(root: string): Promise<Truth> {
  const files = globSync("**/*.swift", { cwd: root }).map((path) => join(root, path));
  const command = ["swiftc", "-module-name", "Corpus", "-D", "DEBUG", ...files];
  const commands = files.map((file) => ({ directory: root, file, arguments: command }));
  writeFileSync(join(root, "compile_commands.json"), JSON.stringify(commands));
  return truthByServer(
    {
      language: "swift",
      command: () => ["sourcekit-lsp", "--default-workspace-type", "compilationDatabase"],
      calls: /^\s*\/\/[^\n]*|\b(?!self\b)(\w+)(?=`?(?:\(| *\{))/gm,
      leftOut: /^(init|deinit|subscript)$/,
      // "Go to definition" would write out a library's whole interface for each call into it.
      async definition(connection, place) {
        const found: { bestLocalDeclaration?: Location }[] = await connection.sendRequest(
          "textDocument/symbolInfo",
          place,
        );
        return found.map((one) => one.bestLocalDeclaration ?? OUTSIDE);
      },
    },
    root,
  );
}

export const ORACLES: Record<string, (root: string) => Truth | Promise<Truth>> = {
  csharp: roslyn,
  dart: dartAnalyzer,
  elixir: (cwd) =>
    JSON.parse(
      run("elixir", [beside("tracer.exs")], { cwd })
        .trimEnd()
        .split("\n")
        .at(-1) ?? "",
    ),
  lua: (root) =>
    truthByServer(
      {
        language: "lua",
        command: (home) => ["lua-language-server", `--logpath=${home}`, `--metapath=${home}`],
        calls: new RegExp(String.raw`(?:--)?\[=*\[.*?\]=*\]|--[^\n]*|${STRINGS}|\b(\w+)(?= *[({"'])`, "gs"),
        leftOut: /^return$/,
        settings: { diagnostics: { enable: false }, telemetry: { enable: false } },
      },
      root,
    ),
  php: (root) =>
    truthByServer(
      {
        language: "php",
        command: () => ["intelephense", "--stdio"],
        calls: new RegExp(String.raw`${C_COMMENTS}|${STRINGS}|(?<![$\w])(\w+)(?=\()`, "gs"),
        leftOut: /^__construct$/,
        readyOn: "indexingEnded",
        settings: { diagnostics: { enable: false }, telemetry: { enabled: false } },
      },
      root,
    ),
  swift: sourceKit,
};
