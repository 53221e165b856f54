/** Code that parses and whose names all exist, and that its compiler refuses all the same. The file alone shows it. */
import { readSyntax } from "../../../index/parse/parse-one.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { Refused } from "../../../languages/api/uses.ts";
import type { Finder, Finding } from "../break.ts";
import type { Source } from "../source.ts";

export const refusedCode: Finder = ({ files, damaged }) => ({
  async findings() {
    const findings: Finding[] = [];
    for (const { path, before, after } of files.values()) {
      if (!after || after.fault || after.isLenient || damaged.has(path)) continue;
      const refused = await refusedIn(after, before);
      const known = new Set(before && refused.length > 0 ? (await refusedIn(before, before)).map(messageOf) : []);
      for (const { message, at } of refused.filter((each) => !known.has(each.message)))
        findings.push({
          kind: "syntax",
          certain: true,
          symbol: fileNode({ path }),
          message,
          sites: [after.placeOf(at)],
        });
    }
    return findings;
  },
});

const messageOf = ({ message }: Refused) => message;

async function refusedIn(source: Source, earlier?: Source): Promise<Refused[]> {
  const { path, text, checks } = source;
  const read = checks.refusedIn && (await readSyntax(path, text));
  const own = read && checks.refusedIn?.(text, read, earlier?.importedNames ?? new Set());
  return [...(own ?? []), ...(checks.judgesNewCalls ? repeatedParameters(source) : [])];
}

const repeatedParameters = ({ declarations }: Source): Refused[] =>
  [...declarations.values()].flatMap(({ symbol, headers }) =>
    headers.flatMap(({ parameters }) =>
      parameters
        .filter(
          ({ name }, at) => /^\$?\p{L}/u.test(name ?? "") && parameters.findIndex((one) => one.name === name) < at,
        )
        .map(({ name, start }) => ({ at: start, message: `gives ${symbol.name} two parameters named \`${name}\`` })),
    ),
  );
