import { delimiter, join } from "node:path";
import { run } from "../lib/corpus.ts";
import { checkOutSpec, downloaded } from "../lib/sources.ts";
import { truthFrom } from "./bindings.ts";
import { rustBindings } from "./rust.ts";
import type { Truth } from "./score.ts";

const truthProgram = (name: string) => join(import.meta.dirname, name);

const CHECKERS: Record<string, (root: string) => Truth | Promise<Truth>> = {
  npm: async (root) => (await import("./typescript.mjs")).truthOf(root),
  pip(root) {
    const PYTHONPATH = ["jedi==0.19.2", "parso==0.8.4"].map((spec) => downloaded("pip", spec)).join(delimiter);
    return JSON.parse(run("python3", ["-B", truthProgram("python.py"), root], { env: { ...process.env, PYTHONPATH } }));
  },
  go: (root) => JSON.parse(run("go", ["run", truthProgram("main.go")], { cwd: root })),
  maven: (root) => JSON.parse(run("java", [truthProgram("Javac.java"), root])),
  cargo: (root) => truthFrom(root, rustBindings(root)),
  clang: (root) => truthFrom(root, JSON.parse(run("/usr/bin/python3", ["-B", truthProgram("clang_calls.py"), root]))),
};

/**
 * Checks out a package such as `pip:rich==13.9.4`, and asks its language's checker who calls what. C and C++ have no
 * registry of their own, so `clang:` goes before a package from another.
 */
export async function withTruth(corpus: string): Promise<{ root: string; truth: Truth }> {
  const checker = CHECKERS[corpus.slice(0, corpus.indexOf(":"))];
  if (!checker) throw new Error(`${corpus} must start with one of ${Object.keys(CHECKERS).join(", ")} and a colon`);
  const root = checkOutSpec(corpus.replace(/^clang:/, ""));
  return { root, truth: await checker(root) };
}
