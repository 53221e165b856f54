import { expect, test } from "vitest";
import { linkFixture } from "../../../support/fixture.ts";

const PRELUDE = {
  ts: "class A { a = 1; run() {} } class B { b = 1; run() {} } class Unused { run() {} } declare const a: A, b: B, ab: A | B, any: any; export {};",
  js: "class A { a = 1; run() {} } class B { b = 1; run() {} } class Unused { run() {} } const a = new A(), b = new B();",
};

/**
 * One test per row of `{ rule: code }`. The code sees the classes `A` and `B`, which both have `run`, and the values
 * `a`, `b`, `ab` and `any`. Each `run(/*A*\/)` names whose `run` it reaches: `A`, either of `A? B?`, `open` for a
 * receiver of unknown type, or `none`.
 */
export function testReceivers(table, ending = "ts") {
  test.each(Object.entries(table))("%s", async (_, code) => {
    const lines = code.replace(/run\(\/\*.*?\*\/\)/g, "$&\n").split("\n");
    const text = `${PRELUDE[ending.slice(0, 2)]}\n${lines.join("\n")}`;
    const { edges, syntaxErrors } = await linkFixture({ [`main.${ending}`]: text });
    expect(syntaxErrors).toEqual([]);
    const runs = edges.filter(({ relation, target }) => relation === "calls" && target.endsWith(".run"));
    const reachedAt = (line) => {
      const owners = runs
        .filter((edge) => edge.line === line)
        .map(({ target, certain }) => target.slice(target.indexOf("#") + 1, -".run".length) + (certain ? "" : "?"));
      return owners.includes("Unused?") ? "open" : [...new Set(owners)].sort().join(" ") || "none";
    };
    expect(code).toContain("run(/*");
    expect(lines.map((line, at) => line.replace(/run\(\/\*.*?\*\/\)/, `run(/*${reachedAt(at + 2)}*/)`))).toEqual(lines);
  });
}
