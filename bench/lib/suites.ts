/** Published projects whose packages hold a suite that runs in seconds. */
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { packagePath } from "../../src/workspace/package.ts";
import { shellWord } from "../../src/workspace/shell-word.ts";
import { cached, run, scratch } from "./corpus.ts";
import { checkOut, downloaded } from "./sources.ts";

export interface Suite {
  /** A fresh copy, and what its tests need in their environment. */
  prepare(): { root: string; env: NodeJS.ProcessEnv };
  sources: RegExp;
  testFiles: RegExp;
  /** Matches a declaration up to where its body begins, and gives the statement that breaks it. */
  opening: RegExp;
  fault(indent: string): string;
  /** Runs these test files whole. */
  command(root: string, files: string[]): string;
}

const words = (items: string[]) => items.map(shellWord).join(" ");

function zod(): Suite {
  return {
    prepare() {
      const root = checkOut("npm", "zod@4.1.12");
      // Left out: the earlier major version, and tests that need other packages or a process of their own.
      for (const path of [
        "v3",
        "v4/core/tests/index.test.ts",
        "v4/classic/tests/prototypes.test.ts",
        "v4/mini/tests/prototypes.test.ts",
        "v4/mini/tests/error.test.ts",
        "v4/classic/tests/to-json-schema.test.ts",
        "v4/classic/tests/datetime.test.ts",
        "v4/classic/tests/file.test.ts",
      ]) {
        rmSync(join(root, "src", path), { recursive: true });
      }
      const alias = '[{ find: /^zod(\\/.*)?$/, replacement: import.meta.dirname + "/src$1/index.ts" }]';
      const config = `export default { resolve: { alias: ${alias} }, test: { isolate: false, maxWorkers: 1, setupFiles: "./reset.mjs" } };`;
      // Without isolation the suite is many times quicker, but its files share one global locale.
      const reset =
        'import { config, locales } from "zod/v4/core";\nconfig({ ...locales.en(), customError: undefined });\n';
      writeFileSync(join(root, "reset.mjs"), reset);
      writeFileSync(join(root, "vitest.config.mjs"), config);
      writeFileSync(join(root, ".gitignore"), "node_modules\n");
      symlinkSync(packagePath("node_modules"), join(root, "node_modules"));
      return { root, env: {} };
    },
    sources: /^src\/v4\/(core|classic|mini)\/[^/]+\.ts$/,
    testFiles: /\.test\.ts$/,
    opening: /^.*?\)(: [^\n]+)? (=> )?\{\n/s,
    fault: () => 'throw new Error("broken");\n',
    command: (_, files) => `npx vitest run --bail=1 ${words(files)}`,
  };
}

function python(spec: string, packages: string[] = []): Suite {
  return {
    prepare() {
      const source = cached(`sdist-${spec}`, (cwd) => {
        run("pip", ["download", "--quiet", "--no-deps", "--no-binary", spec.split("==")[0] as string, spec], { cwd });
        run("sh", ["-c", "tar -xzf *.tar.gz --strip-components=1 && rm *.tar.gz"], { cwd });
      });
      const root = scratch("corpus");
      cpSync(source, root, { recursive: true });
      const libraries = ["pytest==7.4.4", "pluggy==1.5.0", "iniconfig==2.0.0", "packaging==24.2", ...packages];
      const PYTHONPATH = [join(root, "src"), ...libraries.map((each) => downloaded("pip", each))].join(delimiter);
      return { root, env: { PYTHONPATH, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } };
    },
    sources: /^src\/.*\.py$/,
    testFiles: /^tests\/test_[^/]*\.py$/,
    opening: /^(?!.*overload).*?\bdef .*?\)( -> [^\n]+)?:( *#[^\n]*)?\n/s,
    fault: (indent) => `${indent}    raise SystemError("broken")\n`,
    command: (_, files) => `python -m pytest -xq ${words(files)}`,
  };
}

function go(spec: string, flags = ""): Suite {
  return {
    prepare: () => ({ root: checkOut("go", spec), env: { GOFLAGS: `-mod=mod -vet=off ${flags}` } }),
    sources: /(?<!_test)\.go$/,
    testFiles: /_test\.go$/,
    opening: /^func [^\n]*\{\n/s,
    fault: () => 'panic("broken")\n',
    // Go runs packages, so the files' tests are named one by one.
    command(root, files) {
      const names = files.flatMap(
        (file) => readFileSync(join(root, file), "utf8").match(/(?<=^func )(Test|Example)\w*/gm) ?? [],
      );
      const packages = new Set(files.map((file) => `./${dirname(file)}`));
      return `go test -failfast ${words([...packages])} -run ${shellWord(`^(${names.join("|")})$`)}`;
    },
  };
}

export const SUITES: Record<string, Suite> = {
  zod: zod(),
  click: python("click==8.1.7"),
  jinja: python("jinja2==3.1.4", [
    "markupsafe==2.1.5",
    "trio==0.22.2",
    "attrs==23.2.0",
    "outcome==1.3.0.post0",
    "sniffio==1.3.1",
    "sortedcontainers==2.4.0",
    "idna==3.7",
  ]),
  // That test expects a permission to be denied, which it is not for root.
  cobra: go("github.com/spf13/cobra@v1.8.1", "-skip=TestFailGenFishCompletionFile"),
  mux: go("github.com/gorilla/mux@v1.8.1"),
};
