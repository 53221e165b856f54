import { expect, test } from "vitest";
import { OUTLINE_LANGUAGES } from "../../../../src/engine/languages/outline/descriptors.ts";
import { linkFixture } from "../../../support/fixture.ts";

/** For each file: its text, its symbols as `id kind`, and its calls as `source>target`. */
const CASES = {
  "a.clj": [
    "(ns a)\n(def ^:private v 1)\n(defprotocol P (m [x]))\n(defrecord R [])\n(defn- g [])\n(defn f [x] (map a/g x) #(m %))",
    "v variable, P interface, P.m method, R class, g function, f function",
    "f>P.m f>g",
  ],
  "a.css": [
    ":root { --ink: red; }\n.card, a { top: 0 }\n#top {}\n@keyframes fade {}",
    "--ink key, card key, top key, fade key",
  ],
  "a.elm": [
    "module A exposing (f)\ntype T = C\ntype alias B = Int\nport p : Int\ng = 1\nf : Int\nf x = A.g x |> p",
    "T type, B type, p function, g function, f function",
    "f>g f>p",
  ],
  "a.gd": [
    "class_name P\nsignal s\nvar a = 1\nconst B = 2\nenum E {X}\nclass I:\n\tfunc m(): pass\nfunc f():\n\tvar l = f()\n\ta.m()",
    "P class, s field, a variable, B variable, E enum, I class, I.m method, f function",
    "f>I.m f>f",
  ],
  "a.gleam": [
    "pub type T { C }\ntype A = Int\nconst c = 1\nfn g() { a.f() }\nfn h() { 1 }\npub fn f() { g() |> h }",
    "T type, A type, c variable, g function, h function, f function",
    "f>g f>h g>f",
  ],
  "a.hs": [
    "data T = C\nnewtype N = N Int\ntype S = Int\nclass K a where\n  m :: a\ninstance K T where\n  m = A.f\nf :: Int\nf 0 = g 1\nf h = 1 `op` 2 where w = 1\ng = 1\nop = 1\nh = 1",
    "T type, N type, S type, K interface, K.m method, K.T module, K.T.m method, f function, g function, op function, h function",
    "K.T.m>f f>g f>op",
  ],
  "a.tf": [
    'resource "aws_vpc" "main" {\n  ingress "x" {}\n}\nvariable "zone" {}\nlocals { size = 1 }',
    "aws_vpc.main variable, zone variable, size variable",
  ],
  "a.tex": [
    "\\newcommand{\\foo}{x}\n\\def\\bar{y}\n\\chapter{One}\n\\section{First steps}\n\\subsection{B}\n\\foo",
    "\\foo function, \\bar function, One key, One.First steps key, One.First steps.B key",
    "One.First steps.B>\\foo",
  ],
  "a.nix": ["let f = x: lib.g x; v = f 1; in { lib.g = x: x; }", "f function, v variable, g function", "f>g v>f"],
  "a.pm": ["package A::B;\nsub g { $o->f(); }\nsub f { A::g(1); }", "A::B module, g function, f function", "f>g g>f"],
  "a.ps1": [
    "function Get-A {\n  $o.M()\n}\nclass C { [void] M() { Get-A -c 1 } }\nenum E { A }",
    "Get-A function, C class, C.M method, E enum",
    "C.M>Get-A Get-A>C.M",
  ],
  "a.R": [
    'f <- function(x) { l <- p::g(x); o$m() }\ng = function() 1\nv <- f()\nA <- R6Class("A", list(m = function() 1))',
    "f function, g function, v variable, A class, A.m method",
    "f>A.m f>g v>f",
  ],
  "a.scss": [
    "$v: 1;\n@mixin m($a) { b: f(1); }\n@function f($a) { @return 1; }\n.c { @include m(1); }",
    "$v variable, m function, f function, c key",
    "c>m m>f",
  ],
  "a.zig": [
    'const std = @import("std");\nconst n = 1;\nconst P = struct { x: u8, fn len() void { add(); } };\nconst E = enum {a};\nfn add() void { const l = 1; }\ntest "é 😀" { p.len(); }',
    "n variable, P class, P.len method, E enum, add function, é 😀 function",
    "P.len>add é 😀>P.len",
  ],
};

test.each(Object.entries(CASES))(
  "%s has its symbols, and its calls are possible",
  async (path, [text, declared, calls]) => {
    const { symbols, edges } = await linkFixture({ [path]: `${text}\n` });
    const short = (id) => id.slice(path.length + 1);
    expect(symbols.map(({ id, kind }) => `${short(id)} ${kind}`).join(", ")).toBe(declared);
    const rows = edges.map(({ source, target, certain }) => `${short(source)}>${short(target)}${certain ? "!" : ""}`);
    expect(rows.sort().join(" ")).toBe(calls ?? "");
  },
);

test("every outline language has a case", () => {
  const hasCase = ({ extensions }) =>
    Object.keys(CASES).some((path) => extensions.includes(path.slice(1).toLowerCase()));
  expect(OUTLINE_LANGUAGES.filter((language) => !hasCase(language))).toEqual([]);
});

test("what a grammar cannot read is a gap, and the rest is kept", async () => {
  const extract = await (await OUTLINE_LANGUAGES.find(({ name }) => name === "r").load()).loadExtractor();
  const { symbols, gaps, syntaxErrors } = extract("a.R", "f <- function() 1\r\n) )\r\n");
  expect(symbols.map(({ signature }) => signature)).toEqual(["f <- function() 1"]);
  expect({ gaps, syntaxErrors }).toMatchObject({ gaps: [{ line: 2 }], syntaxErrors: [] });
});
