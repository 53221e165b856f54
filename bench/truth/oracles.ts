/** The compilers and language servers that are asked about a folder of sources. Each must be on the PATH. */
import { copyFileSync, globSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratch } from "../lib/corpus.ts";
import { truthByServer } from "./language-server.ts";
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

export const ORACLES: Record<string, (root: string) => Truth | Promise<Truth>> = {
  csharp: roslyn,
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
};
