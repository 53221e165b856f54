import { expect, test } from "vitest";
import { onlyReads } from "../../src/workspace/shell-commands.ts";

test.each([
  ["cd src && grep -rn 'a|b' . 2>/dev/null | head -5", true],
  ["git status; git diff HEAD 2>&1\nsleep 1", true],
  ["echo x > a.py", false],
  ["ls\nrm a.py", false],
  ["cat $(rm a.py)", false],
  ["git stash", false],
  ["git diff --output=a.py", false],
  ["ls | xargs rm", false],
  ["for f in *; do rm $f; done", false],
])("%j only reads: %s", (script, expected) => expect(onlyReads(script)).toBe(expected));
