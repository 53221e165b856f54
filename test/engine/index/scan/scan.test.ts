import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../../../src/engine/base/limits.ts";
import { walkProject } from "../../../../src/engine/index/scan/walk.ts";
import { git, repository, scratch, writeFiles } from "../../../support/project.ts";

const emptyFiles = (paths) => Object.fromEntries(paths.map((path) => [path, ""]));

test.each([
  { name: "dependencies", kept: ["a.ts"], left: ["node_modules/x/i.js", "web/node_modules/y/i.js", ".hg/h.py"] },
  { name: "a virtualenv of any name", kept: ["env.py", "venv/api.py"], left: ["py3/pyvenv.cfg", "py3/bin/x.py"] },
  { name: "graph output", kept: [], left: ["graph-out/graph.json", "a/graphify-out/g.json", ".codegraph/c.json"] },
  { name: "lock files", kept: ["lock.ts"], left: ["package-lock.json", "Cargo.lock"] },
  { name: "build output", kept: ["p/package.json"], left: ["dist/a.js", "p/build/a.js", "p/build/a.d.ts"] },
  { name: "a cargo target", kept: ["Cargo.toml"], left: ["target/CACHEDIR.TAG", "target/debug/out.rs"] },
  { name: "vendored Go modules", kept: ["web/vendor/own.js"], left: ["vendor/modules.txt", "vendor/x/x.go"] },
  { name: "Mix's output", kept: ["mix.exs"], left: ["mix.lock", "deps/x/lib/x.ex", "_build/dev/x.ex"] },
  {
    name: ".NET's and Swift's output",
    kept: ["build/run.lua"],
    left: ["obj/project.assets.json", "obj/A.cs", ".build/x.swift"],
  },
  { name: "a vendored crate", kept: ["deps/own.rs"], left: ["deps/x/.cargo-checksum.json", "deps/x/src/lib.rs"] },
  { name: "installed pods", kept: ["Podfile", "src/Pods/Row.ts"], left: ["Podfile.lock", "Pods/X/x.swift"] },
  { name: "pods that bear their mark", kept: [], left: ["Pods/Manifest.lock", "Pods/X/x.swift"] },
  { name: "bundled gems alone", kept: ["vendor/own.rb"], left: ["vendor/bundle/ruby/3.3.0/gems/x/x.rb"] },
  { name: "Composer's packages", kept: ["composer.json"], left: ["vendor/autoload.php", "vendor/x/X.php"] },
  { name: "no vendor folder for a name in it", kept: ["vendor/bundle/a.rb", "vendor/autoload.php", "vendor/b.rb"] },
  { name: "no vendor folder for a lock beside it", kept: ["vendor/own/lib.rs"], left: ["Cargo.lock"] },
  { name: "no source folder", kept: ["build/gulp.ts", "src/target/aim.js", "src/build/x.js", "out/__init__.py"] },
  { name: "nothing for an odd name", kept: ["a b/示例.ts", "__proto__/constructor.ts", ".../x.ts", "[id].ts"] },
  { name: "the exclude list", exclude: ["gen/", "*.pb.go"], kept: ["a.go"], left: ["x/gen/a.ts", "a.pb.go"] },
  { name: "no default that is taken back", exclude: ["!dist/"], kept: ["dist/a.js"] },
])("leaves out $name", ({ kept, left = [], exclude = [] }) => {
  const root = writeFiles(scratch(), emptyFiles([...kept, ...left]));
  expect(walkProject(root, exclude).allPaths).toEqual(kept.toSorted());
});

test("a tracked folder with an installer's name stays out only with proof", () => {
  const own = ["lib/site-packages/own.py", "src/node_modules/own.js", "web/package.json"];
  const root = repository(emptyFiles([...own, "web/node_modules/x/i.js", "site-packages/x.dist-info/RECORD"]));
  const { allPaths, admits } = walkProject(root, []);
  expect(allPaths).toEqual(own);
  const deleted = ["src/node_modules/old.js", "web/node_modules/y/i.js", "gone/node_modules/z/i.js"];
  expect(deleted.map(admits)).toEqual([true, false, false]);
});

test("a file is minified only if its text agrees with its name", () => {
  const files = {
    "jq.min.js": `/*! jq */\n${"a();".repeat(500)}\n`,
    "validate-min.js": "export function min() {\n}\n",
  };
  expect(walkProject(writeFiles(scratch(), files), []).allPaths).toEqual(["validate-min.js"]);
});

test("names the sources that it takes for a build's output", () => {
  const root = writeFiles(
    repository({ ".gitignore": "out/\n" }),
    emptyFiles(["build/make.js", "build/a.png", "out/a.js"]),
  );
  expect(walkProject(root, []).unreadable.map(({ path }) => path)).toEqual(["build/make.js"]);
});

test.each([
  ["./priv", ["priv/a.ts", "priv/sub/b.js"]],
  ["./priv/", ["priv/a.ts", "priv/sub/b.js"]],
  ["./priv/**", ["priv/a.ts", "priv/sub/b.js"]],
  ["/priv", ["priv/a.ts", "priv/sub/b.js"]],
  ["ROOT/priv", ["priv/a.ts", "priv/sub/b.js"]],
  ["ROOT/priv/**/*.js", ["priv/sub/b.js"]],
  [".\\priv\\", ["priv/a.ts", "priv/sub/b.js"]],
  ["priv\\sub", ["priv/sub/b.js"]],
  ["priv\\*.ts", ["priv/a.ts"]],
  ["priv//sub/.", ["priv/sub/b.js"]],
  ["src/../priv/sub", ["priv/sub/b.js"]],
  [" priv/ ", ["priv/a.ts", "priv/sub/b.js", "src/priv/c.ts"]],
  ["**/priv/*.ts", ["priv/a.ts", "src/priv/c.ts"]],
  ["{b,c}.{js,ts}", ["priv/sub/b.js", "src/priv/c.ts"]],
  ["\\[id\\].ts", ["[id].ts"]],
  ["../priv", []],
])("the exclude pattern %j leaves out %j", (pattern, left) => {
  const all = ["[id].ts", "priv/a.ts", "priv/sub/b.js", "src/priv/c.ts"];
  const root = writeFiles(scratch(), emptyFiles(all));
  expect(walkProject(root, [pattern.replace("ROOT", root)]).allPaths).toEqual(
    all.filter((path) => !left.includes(path)),
  );
});

test("a pattern that takes a path back may begin with ./ too", () => {
  const root = writeFiles(scratch(), emptyFiles(["gen/a.ts", "gen/b.ts"]));
  expect(walkProject(root, ["./gen/*", "!./gen/b.ts"]).allPaths).toEqual(["gen/b.ts"]);
});

test("a repository cannot take back what the user excludes", () => {
  const root = writeFiles(scratch(), { ".gitignore": "!secret/\n", "secret/a.ts": "" });
  expect(walkProject(root, ["secret/"]).allPaths).toEqual([".gitignore"]);
});

test("reads ignore files with a byte order mark and CRLF, and .git/info/exclude", () => {
  const root = repository({ ".gitignore": "\uFEFFa.ts\r\nb.ts\r\n" });
  writeFiles(root, { ".git/info/exclude": "c.ts\n", ...emptyFiles(["a.ts", "b.ts", "c.ts", "d.ts"]) });
  expect(walkProject(root, []).allPaths).toEqual([".gitignore", "d.ts"]);
});

test("agrees with git on nested ignore files", () => {
  const paths = ["x.ts", "a/x.ts", "a/y.js", "a/b/x.ts", "a/b/c/y.js", "a/B/x.ts", "b/x.ts", "b/a/y.js"];
  const pattern = fc.constantFrom("*", "*/", "*.ts", "x.ts", "/x.ts", "b", "b/", "/b", "a/b", "b/*", "**/c", "b/**");
  const rules = fc.array(fc.tuple(fc.constantFrom("", "!"), pattern), { maxLength: 3 });
  const root = writeFiles(repository(), emptyFiles(paths));
  const text = (lines) => lines.map((line) => line.join(""));
  const property = fc.property(rules, rules, rules, (top, middle, deep) => {
    writeFiles(root, { ".gitignore": text(top), "a/.gitignore": text(middle), "a/b/.gitignore": text(deep) });
    const listed = git(root, "-c", "core.ignoreCase=false", "ls-files", "--others", "--exclude-standard");
    expect(walkProject(root, []).allPaths).toEqual(listed.split("\n").filter(Boolean).sort());
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("leaves out a linked worktree, and keeps a nested clone", () => {
  const root = repository({ "a.ts": "" });
  git(root, "worktree", "add", "-q", ".wt/x");
  git(join(writeFiles(root, { "clone/b.ts": "" }), "clone"), "init", "-q");
  expect(walkProject(root, [])).toMatchObject({ allPaths: ["a.ts", "clone/b.ts"], excludedFolders: [".wt/x/"] });
  expect(walkProject(join(root, ".wt/x"), []).allPaths).toEqual(["a.ts"]);
});

test("follows no link and opens no pipe", () => {
  const outside = writeFiles(scratch(), { "secret.ts": "" });
  const root = writeFiles(scratch(), { "a.ts": "" });
  symlinkSync(outside, join(root, "out"));
  symlinkSync(join(outside, "secret.ts"), join(root, "link.ts"));
  symlinkSync(root, join(root, "loop"));
  execFileSync("mkfifo", ["pipe.ts", ".gitignore"], { cwd: root });
  expect(walkProject(root, []).allPaths).toEqual(["a.ts"]);
});

test.each([
  [{ sourceFiles: 2 }, "more than 2 source files"],
  [{ entries: 3 }, "more than 3 files and folders"],
])("refuses a project past %o", (limit, message) => {
  const root = writeFiles(scratch(), emptyFiles(["a.ts", "b.ts", "c.ts", "d.png"]));
  expect(() => walkProject(root, [], { ...LIMITS, ...limit })).toThrow(message);
  expect(walkProject(root, ["c.ts"], { ...LIMITS, ...limit }).allPaths).toHaveLength(3);
});

test("a tracked file is a source under any ignore rule and in a build folder, and its untracked neighbours are not", () => {
  const tracked = ["build/make.js", "gen/client.ts", "target/aim.js", "x.gen.ts"];
  const root = repository(
    emptyFiles([...tracked, "node_modules/.bin/x", "node_modules/x/i.js", "vendor/modules.txt", "vendor/x/x.go"]),
  );
  writeFiles(root, { ".gitignore": "gen/\n*.gen.ts\n", ...emptyFiles(["gen/cache.ts", "build/out.js", "y.gen.ts"]) });
  expect(walkProject(root, []).allPaths).toEqual([".gitignore", ...tracked]);
  expect(walkProject(root, ["gen/"]).allPaths).not.toContain("gen/client.ts");
});

test.each([
  ["in its usual place", { ".config/git/ignore": ".env\n" }],
  ["where the user's settings name it", { ".gitconfig": "[core]\nexcludesFile = ~/mine\n", mine: ".env\n" }],
])("the user's global ignore file holds %s", (_, files) => {
  vi.stubEnv("HOME", writeFiles(scratch(), files));
  vi.stubEnv("XDG_CONFIG_HOME", "");
  onTestFinished(() => vi.unstubAllEnvs());
  const root = writeFiles(repository({ "a.ts": "" }), { ".env": "KEY=1" });
  expect(walkProject(root, []).allPaths).toEqual(["a.ts"]);
});

test("names what a sparse checkout and a submodule leave out", () => {
  const root = repository(emptyFiles(["core/a.ts", "shop/b.ts", "shop/logo.png"]));
  git(root, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},plugins`);
  git(root, "sparse-checkout", "set", "core");
  expect(walkProject(root, []).absent).toEqual([
    { path: "shop/b.ts", reason: "is outside the sparse checkout" },
    { path: "plugins/", reason: "is a submodule that is not checked out" },
  ]);
});

test("starts no program that the repository's configuration names", () => {
  const root = repository({ "a.ts": "" });
  git(root, "config", "core.fsmonitor", "touch started");
  expect(walkProject(root, []).allPaths).toEqual(["a.ts"]);
  expect(existsSync(join(root, "started"))).toBe(false);
});
