import { expect, test } from "vitest";
import { replaceDeclaration } from "../../../../src/engine/features/edit/replace-declaration.ts";
import { readSyntax } from "../../../../src/engine/index/parse/parse-one.ts";
import { commentAbove } from "../../../../src/engine/syntax/record.ts";

/** In `marked`, « and » enclose the declaration. */
async function replace(path, marked, newSource) {
  const text = marked.replace(/[«»]/g, "");
  const file = { ...(await readSyntax(path, text)), path, text, content: text };
  const start = marked.indexOf("«");
  const declaration = { start, end: marked.indexOf("»") - 1, commentStart: commentAbove(file, start) };
  const replacement = await replaceDeclaration(file, declaration, newSource);
  return text.slice(0, replacement.start) + replacement.text + text.slice(replacement.end);
}

const METHOD = "class A {\n  «m() {}»\n}\n";
const NEW_METHOD = "class A {\n  m() {\n    x();\n\n    y();\n  }\n}\n";
const PYTHON = "class A:\n    «def m(self): pass»\n";
const NEW_PYTHON = "class A:\n    def m(self):\n        x()\n        y()\n";

const ROWS = {
  "a.ts": [
    ["written from the margin", METHOD, "m() {\n  x();\n\n  y();\n}\n", NEW_METHOD],
    ["copied as whole lines", METHOD, "\n  m() {\n    x();\n\n    y();\n  }\n", NEW_METHOD],
    ["copied from its first letter", METHOD, "m() {\n    x();\n\n    y();\n  }", NEW_METHOD],
    ["indented too far", METHOD, "    m() {\n      x();\n\n      y();\n    }", NEW_METHOD],
    ["a template keeps its lines", METHOD, "m() {\n  t(`a\nb`);\n}", "class A {\n  m() {\n    t(`a\nb`);\n  }\n}\n"],
    [
      "tabs and CRLF",
      "class A {\r\n\t«m() {}»\r\n}",
      "m() {\n\tx();\n}",
      "class A {\r\n\tm() {\r\n\t\tx();\r\n\t}\r\n}",
    ],
    ["a doc comment stays", "/** Old. */\n«f() {}»", "g() {}", "/** Old. */\ng() {}"],
    ["a doc comment gives way", "a;\n  /**\n   * Old.\n   */\n  «f»", "/** New. */\ng", "a;\n  /** New. */\n  g"],
    ["a doc comment that holds a glob", "/** Reads src/*.ts */\n«f»", "/** New. */\ng", "/** New. */\ng"],
    ["line comments give way", "// Top.\r\n\r\n// A\r\n// B\r\n«f»", "// New.\ng", "// Top.\r\n\r\n// New.\r\ng"],
    ["a comment further up stays", "/* Licence */\n\n«f»", "/** New. */\ng", "/* Licence */\n\n/** New. */\ng"],
    ["a comment after code stays", "/* A */\na; /* B */\n«f»", "/** New. */\ng", "/* A */\na; /* B */\n/** New. */\ng"],
    ["a comment above a decorator stays", "// A\n@x\n«f»", "// New.\ng", "// A\n@x\n// New.\ng"],
    ["a repeated comma", '{\n  «"a": 1»,\n  "b": 2\n}', '  "a": 3,\n', '{\n  "a": 3,\n  "b": 2\n}'],
    [
      "a repeated start and end of line",
      "export const «a = 1»; // why",
      "export const a = 2; // why",
      "export const a = 2; // why",
    ],
    ["a closing brace is no repeat", '{«"a": 1»}', '"a": {"b": 1}', '{"a": {"b": 1}}'],
    ["deletion", "a;\n«f»\nb;", "", "a;\n\nb;"],
    [
      "a backtick in a comment opens no string",
      METHOD,
      "m() {\n  // `\n  x();\n  // `\n}",
      "class A {\n  m() {\n    // `\n    x();\n    // `\n  }\n}\n",
    ],
    ["a line of a template is no comment", "t(`\n// a`);\n«f»", "// New.\ng", "t(`\n// a`);\n// New.\ng"],
    ["only the nearest block gives way", "/* A */\n/** B */\n«f»", "/** New. */\ng", "/* A */\n/** New. */\ng"],
    ["a comment of another style stays", "// A\n«f»", "/** New. */\ng", "// A\n/** New. */\ng"],
  ],
  "a.py": [
    ["Python from the margin", PYTHON, "def m(self):\n    x()\n    y()", NEW_PYTHON],
    ["Python from its first letter", PYTHON, "def m(self):\n        x()\n        y()", NEW_PYTHON],
    [
      "Python with a decorator",
      PYTHON,
      "@cache\ndef m(self):\n    if x:\n        y()",
      "class A:\n    @cache\n    def m(self):\n        if x:\n            y()\n",
    ],
    [
      "Python whose body opens with a comment",
      PYTHON,
      "def m(self):  # why\n    # how\n    x()",
      "class A:\n    def m(self):  # why\n        # how\n        x()\n",
    ],
    [
      "a docstring moves and another string does not",
      PYTHON,
      'def m(self):\n    """One.\n\n    Two.\n    """\n    return """a\nb"""',
      'class A:\n    def m(self):\n        """One.\n\n        Two.\n        """\n        return """a\nb"""\n',
    ],
    [
      "a string that opens a line is no docstring",
      PYTHON,
      'def m(self):\n    f(\n        """a\nb"""\n    )',
      'class A:\n    def m(self):\n        f(\n            """a\nb"""\n        )\n',
    ],
    [
      "a comment that ends in a colon opens no body",
      PYTHON,
      "@a  # so:\n    def m(self):\n        x()",
      "class A:\n    @a  # so:\n    def m(self):\n        x()\n",
    ],
    ["a comment needs no space", "#Old.\n«def f(): pass»", "#New.\ndef g(): pass", "#New.\ndef g(): pass"],
  ],
  "a.sh": [["a shebang stays", "#!/bin/sh\n«f»", "# New.\ng", "#!/bin/sh\n# New.\ng"]],
  "a.rs": [
    ["an attribute is no comment", "/// Old.\n«fn f() {}»", "#[inline]\nfn f() {}", "/// Old.\n#[inline]\nfn f() {}"],
    ["a file's own comment stays", "//! Top.\n«fn f() {}»", "//! New.\nfn g() {}", "//! Top.\n//! New.\nfn g() {}"],
    [
      "a string keeps its lines",
      "mod a {\n  «fn f() {}»\n}",
      'fn f() {\n  g("a\nb");\n}',
      'mod a {\n  fn f() {\n    g("a\nb");\n  }\n}',
    ],
  ],
  "a.go": [
    ["a directive stays", "//go:build unix\n«package a»", "// New.\npackage b", "//go:build unix\n// New.\npackage b"],
  ],
  "a.lua": [
    ["a comment gives way", "-- Old.\n«function f() end»", "-- New.\nfunction g() end", "-- New.\nfunction g() end"],
  ],
  "a.php": [
    [
      "a heredoc keeps its lines",
      "<?php class A {\n  «function f() {}»\n}",
      "function f() {\n  return <<<T\na\nT;\n}",
      "<?php class A {\n  function f() {\n    return <<<T\na\nT;\n  }\n}",
    ],
  ],
  "a.yaml": [["a block of text moves", "a:\n  «b: 1»\n", "b: |\n  x\n  y", "a:\n  b: |\n    x\n    y\n"]],
};

test.each(Object.entries(ROWS).flatMap(([path, rows]) => rows.map((row) => [path, ...row])))(
  "%s: %s",
  async (path, _name, marked, newSource, wanted) => {
    expect(await replace(path, marked, newSource)).toBe(wanted);
  },
);
