import { cpSync, readdirSync, writeFileSync } from "node:fs";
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
  maven: (spec: string) =>
    cached(`maven-${spec}`, (target) => {
      const cwd = scratch("jar");
      run("mvn", ["-q", "dependency:copy", `-Dartifact=${spec}:jar:sources`, "-DoutputDirectory=."], { cwd });
      run("jar", ["xf", join(cwd, readdirSync(cwd).find((name) => name.endsWith(".jar")) as string)], { cwd: target });
    }),
  cargo: (spec: string) =>
    cached(`crate-${spec}`, (target) => {
      const [cwd, [name, version]] = [scratch("crate"), spec.split("@")];
      const wanted = `${name} = { version = "=${version}", default-features = false }`;
      writeFileSync(join(cwd, "Cargo.toml"), `[package]\nname = "x"\n[lib]\npath = "x.rs"\n[dependencies]\n${wanted}`);
      writeFileSync(join(cwd, "x.rs"), "");
      run("cargo", ["vendor", "-q", "--versioned-dirs", "all"], { cwd });
      cpSync(join(cwd, "all", `${name}-${version}`), target, { recursive: true });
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

/** The same, from a word such as `cargo:tokio@1.38.0`. */
export function checkOutSpec(word: string): string {
  const colon = word.indexOf(":");
  return checkOut(word.slice(0, colon) as Client, word.slice(colon + 1));
}
