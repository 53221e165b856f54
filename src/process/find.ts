import { accessSync, constants, statSync } from "node:fs";
import { delimiter, extname, isAbsolute, join } from "node:path";

/** Looks `name` up on `PATH`. Relative entries are skipped, since they would let a repository choose the program. */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const endings = process.platform === "win32" ? windowsEndings(name, env) : [""];
  return (env.PATH ?? "")
    .split(delimiter)
    .map((directory) => directory.replace(/^"(.*)"$/, "$1"))
    .filter((directory) => isAbsolute(directory))
    .flatMap((directory) => endings.map((ending) => join(directory, name + ending)))
    .find(isExecutable);
}

/** npm puts a shell script with no ending beside each `.cmd` shim, and Windows cannot start that one. */
function windowsEndings(name: string, env: NodeJS.ProcessEnv): string[] {
  const endings = (env.PATHEXT ?? ".EXE;.CMD").toLowerCase().split(";").filter(Boolean);
  return endings.includes(extname(name).toLowerCase()) ? [""] : endings;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
