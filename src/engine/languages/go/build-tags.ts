// //go:build integration && !windows

import { posix } from "node:path";
import { words } from "../../base/words.ts";
import { allOf, anyOf, type Condition, named, not, switchesFor } from "../api/testing/conditions.ts";
import type { TestSource } from "../api/testing/testing.ts";

const PLATFORMS =
  words(`aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows
  386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm`);
const GO_NAMES: Record<string, string> = { win32: "windows", sunos: "solaris", x64: "amd64", ia32: "386" };
const HERE = [process.platform, process.arch].map((name): string => GO_NAMES[name] ?? name);
const MAX_TOKENS = 200;

function fixed(tag: string): boolean | undefined {
  if (PLATFORMS.has(tag)) return HERE.includes(tag);
  if (tag === "unix") return !HERE.includes("windows");
  if (/^(go1\.\d+|gc|cgo)$/.test(tag)) return true;
  return /^(ignore|gccgo)$/.test(tag) ? false : undefined;
}

function parse(expression: string): Condition {
  const tokens: string[] = expression.match(/&&|\|\||[!()]|[\w.]+/g)?.slice(0, MAX_TOKENS) ?? [];
  function listOf(sign: string, read: () => Condition): Condition[] {
    const parts = [read()];
    while (tokens[0] === sign && tokens.shift()) parts.push(read());
    return parts;
  }
  const either = (): Condition => anyOf(listOf("||", () => allOf(listOf("&&", single))));
  function single(): Condition {
    const token = tokens.shift() ?? "";
    if (token === "!") return not(single());
    if (token !== "(") return named(token);
    const inner = either();
    tokens.shift();
    return inner;
  }
  return either();
}

/** The tags under which a test file is built on this machine. Nothing if there are none, as for another system's. */
export function tagsFor({ path, syntax }: TestSource): string[] | undefined {
  const written = syntax.directives.flatMap((directive) => {
    const [, kind, rest = ""] = /^(go:|\+)build\s+(.*)/.exec(directive) ?? [];
    if (!kind) return [];
    return parse(kind === "+" ? rest.replace(/\s+/g, "||").replaceAll(",", "&&") : rest);
  });
  // `pipe_windows_amd64_test.go`
  const [last = "", before = ""] = posix.basename(path, "_test.go").split("_").slice(1).reverse();
  const byName = PLATFORMS.has(last) ? [last, before].filter((part) => PLATFORMS.has(part)) : [];
  return switchesFor(allOf([...written, ...byName.map(named)]), fixed);
}
