import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { replaceText } from "../../../../src/engine/features/edit/replace-text.ts";
import { diffOf } from "../../../../src/engine/features/edit/unified-diff.ts";

const version = (text) => ({ path: "a.txt", name: "a.txt", text });
const patchOf = (before, after) => diffOf(version(before), version(after)).masked;

function replace(text, oldText, newText) {
  const replacement = replaceText({ path: "a.txt", content: text, text }, oldText, newText);
  return text.slice(0, replacement.start) + replacement.text + text.slice(replacement.end);
}

test.each([
  ["patterns are text", "f(x)", "x", "$& $1 $$ $'", "f($& $1 $$ $')"],
  ["deletion", "a b c", " b", "", "a c"],
  ["LF arguments, CRLF file", "a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"],
  ["CRLF arguments, LF file", "a\nb\nc\n", "a\r\nb", "x\r\ny", "x\ny\nc\n"],
  ["a match that begins with a line end", "a\r\nb\r\n", "\nb", "", "a\r\n"],
  ["a match that ends before a line end", "a\r\nb\r\n", "a", "a\nx", "a\r\nx\r\nb\r\n"],
  ["a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
  ["a file with no line end", "a", "a", "a\r\nb", "a\nb"],
  ["mixed: new lines follow their own line", "a\nb\r\nc\n", "b", "b\nx", "a\nb\r\nx\r\nc\n"],
  ["mixed: changed lines keep their ends", "a\nb\r\nc\n", "a\nb\nc\n", "x\ny\nz\n", "x\ny\r\nz\n"],
  ["mixed: moved lines keep their ends", "a\nb\r\nc\nd\r\n", "a\nb\nc\nd", "x\ny\nb\nc\nz", "x\ny\nb\r\nc\nz\r\n"],
  ["mixed: a removed line takes its end along", "a\r\nb\nc\r\n", "a\nb\nc\n", "b\nc\n", "b\nc\r\n"],
  ["a lone carriage return is text", "a\rb\n", "b", "c", "a\rc\n"],
])("%s", (_name, text, oldText, newText, wanted) => {
  expect(replace(text, oldText, newText)).toBe(wanted);
});

test.each([
  ["x\ny\nx\n", "x", /more than once in a\.txt, at lines 1, 3\. Add lines/],
  ["aaa", "aa", /more than once in a\.txt, at line 1\./],
  ["x\n".repeat(9), "x", /lines 1, 2, 3, 4, 5 and further on/],
  ["a\r\nb a\nb", "a\nb", /more than once/],
  ["a\n\tif (x) {\n\t\ty\n", "  if (x) {\n    y", /does not occur in a\.txt\. Its first line is at line 2\./],
  ["a", "z", /does not occur in a\.txt\. Read the file/],
])("refuses in %j the text %j", (text, oldText, message) => {
  expect(() => replace(text, oldText, "new")).toThrow(message);
});

test("changing one word amid any line ends changes no other byte, and the diff says so", () => {
  const filler = fc.array(fc.constantFrom("\n", "\r\n", "é", "😀", " ")).map((parts) => parts.join(""));
  const property = fc.property(filler, filler, filler, filler, (head, left, right, tail) => {
    const around = (word) => `<${left}${word}${right}>`;
    const asTyped = (word) => around(word).replaceAll("\r", "");
    const [before, after] = ["old", "new"].map((word) => head + around(word) + tail);
    expect(replace(before, asTyped("old"), asTyped("new"))).toBe(after);
    expect(applyPatch(before, patchOf(before, after), { autoConvertLineEndings: false })).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a change to thousands of lines still has a diff that applies", () => {
  const [before, after] = ["old", "new"].map((word) => Array.from({ length: 5000 }, (_, n) => word + n).join("\n"));
  expect(applyPatch(before, patchOf(before, after))).toBe(after);
});
