// Turns a stand-in script into an executable. The benchmarks use it too, so it does without vitest.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../src/workspace/shell-word.ts";

/** The script gets the folder of `file`, which holds its state. `prelude` is shell code that runs first. */
export function writeLauncher(file, script, prelude = "") {
  const command = [process.execPath, join(import.meta.dirname, script), dirname(file)].map(shellWord).join(" ");
  writeFileSync(file, `#!/bin/sh\n${prelude}\nexec ${command} "$@"\n`, { mode: 0o755 });
  return file;
}
