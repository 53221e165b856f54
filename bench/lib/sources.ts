import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, commitAll, run, scratch, unpacked } from "./corpus.ts";

const DOWNLOADS = {
  npm: (spec: string) => unpacked(...(spec.split(":") as [string, string?])),
  pip: (spec: string) =>
    cached(`pip-${spec}`, (target) => {
      run("pip", ["install", "--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", "--target", target, spec]);
    }),
  go: (spec: string) =>
    cached(`module-${spec}`, (target) => {
      const env = { ...process.env, GOMODCACHE: scratch("modules"), GOFLAGS: "-modcacherw" };
      const { Dir } = JSON.parse(run("go", ["mod", "download", "-json", spec], { cwd: target, env }));
      cpSync(Dir, target, { recursive: true });
    }),
};

/** The program that downloads a package. */
export type Client = keyof typeof DOWNLOADS;

/** The cached folder of a package. Do not change it. */
export const downloaded = (client: Client, spec: string): string => DOWNLOADS[client](spec);

/**
 * A fresh repository of published sources. From npm, `zod@4.1.12` takes the package's `src/` and `express@5.1.0:lib`
 * another folder; several, joined by `+`, become the packages of a workspace.
 */
export function checkOut(client: Client, spec: string): string {
  const root = scratch("corpus");
  const packages = client === "npm" ? spec.split("+") : [spec];
  for (const [index, each] of packages.entries()) {
    const target = packages.length === 1 ? root : join(root, "packages", String(index));
    cpSync(downloaded(client, each), target, { recursive: true });
  }
  if (packages.length > 1) writeFileSync(join(root, "package.json"), JSON.stringify({ workspaces: ["packages/*"] }));
  commitAll(root);
  return root;
}
