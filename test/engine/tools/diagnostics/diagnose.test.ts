import { expect, test } from "vitest";
import { readFailures } from "../../../../src/engine/features/failures/read-failures.ts";
import { ids, SHOP, toolsOn } from "../shop.ts";

const TRACEBACK = [
  "Traceback (most recent call last):",
  '  File "/app/p.py", line 5, in g',
  "    f()",
  '  File "/app/p.py", line 3, in f',
  '    return json.loads("{")',
  "           ^^^^^^^^^^^^^^^",
  '  File "/usr/lib/python3.11/json/__init__.py", line 346, in loads',
  "    return _default_decoder.decode(s)",
  "json.decoder.JSONDecodeError: Expecting property name",
].join("\n");

test.each([
  ["tsc", "app/(shop)/a.ts(2,3): error TS2322: Wrong.", ["error app/(shop)/a.ts:2 TS2322: Wrong."]],
  [
    "tsc --pretty",
    "\x1b[96ma.ts\x1b[0m:\x1b[93m2\x1b[0m:\x1b[93m3\x1b[0m - \x1b[91merror\x1b[0m\x1b[90m TS2322: \x1b[0mWrong.\r\n\r\nFound 1 error in a.ts\x1b[90m:2\x1b[0m",
    ["error a.ts:2 TS2322: Wrong."],
  ],
  [
    "rustc",
    "warning: unused variable: `y`\n --> m.rs:2:9\n  |\nerror[E0308]: mismatched types\n --> m.rs:3:18\n  |\nerror: aborting due to 1 previous error",
    ["warning m.rs:2 unused variable: `y`", "error m.rs:3 E0308: mismatched types"],
  ],
  ["a Rust panic", "thread 'main' panicked at src/m.rs:2:5:\nboom", ["error src/m.rs:2 panic: boom"]],
  [
    "go",
    "# m\n./m.go:4:9: undefined: b\n    m_test.go:12: got 1",
    ["error ./m.go:4 undefined: b", "error m_test.go:12 got 1"],
  ],
  [
    "a Go panic",
    "panic: boom\n\ngoroutine 1 [running]:\nmain.f(...)\n\t/x/m.go:4\nmain.main()\n\t/x/m.go:6 +0xa",
    ["error /x/m.go:4,/x/m.go:6 panic: boom"],
  ],
  [
    "gcc and clang",
    "c.c: In function ‘f’:\nc.c:3:10: error: ‘y’ undeclared\n    3 |   return y;\nc.c:3:10: note: only once\nC:\\w\\d.cc:1:1: fatal error: no file",
    ["error c.c:3 ‘y’ undeclared", "error C:\\w\\d.cc:1 no file"],
  ],
  [
    "Python",
    TRACEBACK,
    [
      "error /usr/lib/python3.11/json/__init__.py:346,/app/p.py:3,/app/p.py:5 json.decoder.JSONDecodeError: Expecting property name",
    ],
  ],
  [
    "a Python syntax error",
    '  File "s.py", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax',
    ["error s.py:1 SyntaxError: invalid syntax"],
  ],
])("the output of %s is read", (_, output, wanted) => {
  const summary = ({ severity, places, message }) =>
    `${severity} ${places.map(({ path, line }) => `${path}:${line}`)} ${message}`;
  expect(readFailures(output).map(summary)).toEqual(wanted);
});

const tool = toolsOn({
  ...SHOP,
  "p.py": "import json\ndef f():\n    return json.loads('{')\ndef g():\n    f()\n",
  "json/__init__.py": "",
});

test.each(["src/cart.ts", "cart.ts", "src\\cart.ts", "/ci/build/src/cart.ts", `${tool.root}/src/cart.ts`])(
  "an error in %s maps to its symbol and callers",
  async (path) => {
    const { data, text } = await tool("diagnose", { cargo_output: `${path}(4,3): error TS2322: Wrong.` });
    expect([ids(data.diagnostics), ids(data.diagnostics[0].callers)]).toEqual([
      ["src/cart.ts#total"],
      ["src/checkout.ts#checkout"],
    ]);
    expect(text).toContain("Called by src/checkout.ts#checkout at L4");
  },
);

test("a traceback belongs to its innermost frame in the project", async () => {
  const { data, text } = await tool("diagnose", { cargo_output: TRACEBACK });
  expect(ids(data.diagnostics)).toEqual(["p.py#f"]);
  expect(text).toContain("reached from p.py#g at L5");
});

test("errors come before warnings, and what is cut or unmapped is stated", async () => {
  const cargo_output = "a.c:1:1: warning: first\nb.c:1:1: error: second";
  const { data, text } = await tool("diagnose", { cargo_output, max_diagnostics: 1 });
  expect(data).toMatchObject({ diagnostics: [{ message: "second", symbol: null }], unmapped: 1, truncated: true });
  expect(text).toContain("max_diagnostics: 2");
  expect((await tool("diagnose", { cargo_output, severity: "warning" })).data.diagnostics).toMatchObject([
    { message: "first" },
  ]);
});

test("output that it cannot read is not called clean", async () => {
  expect((await tool("diagnose", { cargo_output: "Segmentation fault" })).text).toContain(
    "does not mean that the build passed",
  );
});
