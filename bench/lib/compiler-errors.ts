/** What a compiler finds wrong in one file of a checkout, without the places, so that two versions can be compared. */
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { packagePath } from "../../src/workspace/package.ts";

const TSC = packagePath("node_modules/typescript/bin/tsc");
/** No packages are installed. The errors that this causes are in both versions. */
const TSC_OPTIONS = { noEmit: true, skipLibCheck: true, composite: false, incremental: false, types: [] };

export const hasCompiler = (path: string): boolean => /\.(go|tsx?)$/.test(path) && !path.endsWith(".d.ts");

export function errorsIn(root: string, path: string): string[] {
  const lines = path.endsWith(".go") ? goOutput(root, path) : tscOutput(root, path);
  return lines.flatMap((line) => (line.startsWith(path) ? line.slice(path.length).replace(/^[(:\d,)]+ /, "") : []));
}

function outputOf(command: string, args: string[], cwd: string): string[] {
  const { stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) throw new Error(`${command} did not run: ${error.message}`);
  return `${stdout}${stderr}`.split("\n");
}

/** Compiles the file's package, and links nothing. */
function goOutput(root: string, path: string): string[] {
  const tests = path.endsWith("_test.go") ? ["-test"] : [];
  return outputOf("go", ["list", "-export", "-trimpath", ...tests, `./${posix.dirname(path)}`], root).map((line) =>
    line.replace(/^\.\//, ""),
  );
}

/** Checks the file and what it imports, with the options of the nearest tsconfig.json. */
function tscOutput(root: string, path: string): string[] {
  let folder = dirname(join(root, path));
  while (folder !== root && !existsSync(join(folder, "tsconfig.json"))) folder = dirname(folder);
  const config = join(folder, "tsconfig.one-file.json");
  const own = { compilerOptions: TSC_OPTIONS, files: [join(root, path)], include: [] };
  writeFileSync(config, JSON.stringify({ extends: "./tsconfig.json", ...own }));
  try {
    return outputOf(process.execPath, [TSC, "--project", config, "--pretty", "false"], root);
  } finally {
    rmSync(config);
  }
}
