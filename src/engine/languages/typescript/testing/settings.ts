// export default { test: { setupFiles: ["./tools/prime.ts"] } };

import { firstEndingAfter, spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { withoutComments } from "../../api/testing/cases.ts";
import type { TestSource } from "../../api/testing/testing.ts";

/** The strings in the values of these keys of a runner's settings: of one list, or of the rest of the key's line. */
export function settingsIn(source: TestSource, keys: string[]): string[] {
  const code = withoutComments(source);
  const { strings } = source.syntax;
  return keys
    .flatMap((key) => offsetsOfWord(code, key).map((offset) => spanAt(strings, offset)?.end ?? offset + key.length))
    .flatMap((start) => {
      const value = /^["']?\s*[:=]\s*(\[[^\]]*|[^\n,(}]*(\([^)]*)?)/.exec(code.slice(start))?.[0] ?? "";
      return strings
        .slice(firstEndingAfter(strings, start + 1), firstEndingAfter(strings, start + value.length))
        .map((string) => code.slice(string.start + 1, string.end - 1));
    });
}
