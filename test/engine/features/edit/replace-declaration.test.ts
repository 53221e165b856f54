import { expect, test } from "vitest";
import { replaceDeclaration } from "../../../../src/engine/features/edit/replace-declaration.ts";

/** In `marked`, « and » enclose the declaration. */
function replace(marked, newSource) {
  const text = marked.replace(/[«»]/g, "");
  const replacement = replaceDeclaration(text, { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 }, newSource);
  return text.slice(0, replacement.start) + replacement.text + text.slice(replacement.end);
}

const METHOD = "class A {\n  «m() {}»\n}\n";
const NEW_METHOD = "class A {\n  m() {\n    x();\n\n    y();\n  }\n}\n";
const PYTHON = "class A:\n    «def m(self): pass»\n";
const NEW_PYTHON = "class A:\n    def m(self):\n        x()\n        y()\n";

test.each([
  ["written from the margin", METHOD, "m() {\n  x();\n\n  y();\n}\n", NEW_METHOD],
  ["copied as whole lines", METHOD, "\n  m() {\n    x();\n\n    y();\n  }\n", NEW_METHOD],
  ["copied from its first letter", METHOD, "m() {\n    x();\n\n    y();\n  }", NEW_METHOD],
  ["indented too far", METHOD, "    m() {\n      x();\n\n      y();\n    }", NEW_METHOD],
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
  ["a template keeps its lines", METHOD, "m() {\n  t(`a\nb`);\n}", "class A {\n  m() {\n    t(`a\nb`);\n  }\n}\n"],
  ["tabs and CRLF", "{\r\n\t«m() {}»\r\n}", "m() {\n\tx();\n}", "{\r\n\tm() {\r\n\t\tx();\r\n\t}\r\n}"],
  ["a doc comment stays", "/** Old. */\n«f() {}»", "g() {}", "/** Old. */\ng() {}"],
  ["a doc comment gives way", "a;\n  /**\n   * Old.\n   */\n  «f»", "/** New. */\ng", "a;\n  /** New. */\n  g"],
  ["a doc comment that holds a glob", "/** Reads src/*.ts */\n«f»", "/** New. */\ng", "/** New. */\ng"],
  ["line comments give way", "// Top.\r\n\r\n// A\r\n// B\r\n«f»", "// New.\ng", "// Top.\r\n\r\n// New.\r\ng"],
  ["a comment further up stays", "/* Licence */\n\n«f»", "/** New. */\ng", "/* Licence */\n\n/** New. */\ng"],
  ["a comment after code stays", "/* A */\na; /* B */\n«f»", "/** New. */\ng", "/* A */\na; /* B */\n/** New. */\ng"],
  ["a shebang stays", "#!/bin/sh\n«f»", "# New.\ng", "#!/bin/sh\n# New.\ng"],
  ["an attribute is no comment", "/// Old.\n«fn f() {}»", "#[inline]\nfn f() {}", "/// Old.\n#[inline]\nfn f() {}"],
  ["a repeated comma", '{\n  «"a": 1»,\n  "b": 2\n}', '  "a": 3,\n', '{\n  "a": 3,\n  "b": 2\n}'],
  [
    "a repeated start and end of line",
    "export const «a = 1»; // why",
    "export const a = 2; // why",
    "export const a = 2; // why",
  ],
  ["a closing brace is no repeat", '{«"a": 1»}', '"a": {"b": 1}', '{"a": {"b": 1}}'],
  ["deletion", "a;\n«f»\nb;", "", "a;\n\nb;"],
])("%s", (_name, marked, newSource, wanted) => {
  expect(replace(marked, newSource)).toBe(wanted);
});
