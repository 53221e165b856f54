import { delimiter, join } from "node:path";
import { run } from "../lib/corpus.ts";
import { type Client, downloaded } from "../lib/sources.ts";
import type { Truth } from "./score.ts";

const truthProgram = (name: string) => join(import.meta.dirname, name);

/** Asks the checker of each registry's language who calls what. */
export const TRUTHS: Record<Client, (root: string) => Truth | Promise<Truth>> = {
  npm: async (root) => (await import("./typescript.mjs")).truthOf(root),
  pip(root) {
    const PYTHONPATH = ["jedi==0.19.2", "parso==0.8.4"].map((spec) => downloaded("pip", spec)).join(delimiter);
    return JSON.parse(run("python3", ["-B", truthProgram("python.py"), root], { env: { ...process.env, PYTHONPATH } }));
  },
  go: (root) => JSON.parse(run("go", ["run", truthProgram("main.go")], { cwd: root })),
};
