/** Code that parses and whose names all exist, and that its compiler refuses all the same. The file alone shows it. */
import { readSyntax } from "../../../index/parse/parse-one.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { Refused } from "../../../languages/api/uses.ts";
import { isCallable } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import type { Declaration } from "../declarations.ts";
import type { Source } from "../source.ts";
import { isFixture } from "./syntax-errors.ts";

export const refusedCode: Finder = ({ files, damaged }) => ({
  async findings() {
    const findings: Finding[] = [];
    for (const { path, before, after } of files.values()) {
      if (!after || after.fault || after.isLenient || damaged.has(path) || (!before && isFixture(path))) continue;
      const refused = (await refusedIn(after, before)).filter(({ at }) => !after.expectsFailure(at));
      const known = before && refused.length > 0 ? await refusedIn(before, before) : [];
      const symbol = fileNode({ path });
      for (const { message, at } of refused.filter(({ message }) => !known.some((old) => old.message === message)))
        findings.push({ kind: "syntax", certain: true, symbol, message, sites: [after.placeOf(at)] });
    }
    return findings;
  },
});

async function refusedIn(source: Source, earlier?: Source): Promise<Refused[]> {
  const { path, text, checks } = source;
  const read = checks.refusedIn && (await readSyntax(path, text));
  const own = read && checks.refusedIn?.(text, read, earlier?.imports ?? []);
  return [...(own ?? []), ...(checks.judgesNewCalls ? [...source.declarations.values()].flatMap(repeatsIn) : [])];
}

function repeatsIn({ symbol, headers, tokens }: Declaration): Refused[] {
  // With `#[cfg]` or `#if`, each may be for another build.
  if (!isCallable(symbol) || tokens.some((token) => token.startsWith("#"))) return [];
  return headers.flatMap(({ parameters }) =>
    parameters
      .filter(({ name }, at) => /^\$?\p{L}/u.test(name ?? "") && parameters.findIndex((one) => one.name === name) < at)
      .map(({ name, start }) => ({ at: start, message: `gives ${symbol.name} two parameters named \`${name}\`` })),
  );
}
