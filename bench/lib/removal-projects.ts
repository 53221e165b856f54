/** Published projects to delete dead code from, each with the command that must still pass. */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./corpus.ts";
import { checkOut, downloaded } from "./sources.ts";
import { SUITES, type Suite } from "./suites.ts";

export interface RemovalProject {
  prepare(): { root: string; env: NodeJS.ProcessEnv };
  /** Builds it and runs its tests, in a POSIX shell. */
  check: string;
  /** Entry points for knip, if it is to be compared. */
  knip?: string[];
}

const zod: RemovalProject = {
  prepare() {
    const prepared = (SUITES.zod as Suite).prepare();
    const path = (name: string) => join(prepared.root, name);
    const manifest = JSON.parse(readFileSync(path("package.json"), "utf8"));
    // The suite leaves out the earlier major version.
    writeFileSync(
      path("package.json"),
      JSON.stringify({ ...manifest, exports: { ...manifest.exports, "./v3": undefined } }),
    );
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      module: "nodenext",
      target: "es2022",
      types: [],
    };
    writeFileSync(path("tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"], exclude: ["**/tests"] }));
    return prepared;
  },
  check: "npx tsc && npx vitest run --bail=1 --testTimeout=120000",
  knip: [
    "src/{,mini/,locales/,v4/,v4-mini/,v4/core/,v4/mini/}index.ts",
    "src/v4/locales/*.ts",
    "**/*.test.ts",
    "*.mjs",
  ],
};

/** Its published sources come without tests. */
const gson: RemovalProject = {
  prepare() {
    const root = checkOut("maven", "com.google.code.gson:gson:2.9.0");
    rmSync(join(root, "module-info.java"), { force: true });
    return { root, env: { CLASSES: scratch("classes") } };
  },
  check: `rm -rf "$CLASSES"/* && javac -nowarn -d "$CLASSES" $(find com -name '*.java')`,
};

const regexSyntax: RemovalProject = {
  prepare() {
    const root = scratch("corpus");
    cpSync(downloaded("cargo", "regex-syntax@0.8.5"), root, { recursive: true });
    return { root, env: { RUSTFLAGS: "--cap-lints allow -C debuginfo=0", CARGO_TARGET_DIR: scratch("target") } };
  },
  check: "cargo check -q && cargo test -q --lib",
};

export const REMOVAL_PROJECTS: Record<string, RemovalProject> = {
  zod,
  click: { prepare: (SUITES.click as Suite).prepare, check: "python -m pytest -xq tests" },
  cobra: { prepare: (SUITES.cobra as Suite).prepare, check: "go build ./... && go test ./..." },
  gson,
  "regex-syntax": regexSyntax,
};
