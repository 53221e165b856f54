import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSyntax } from "../../../../src/engine/index/parse/parse-one.ts";
import { writeFiles } from "../../../support/project.ts";
import { toolsOn } from "../../tools/shop.ts";
import { CHANGES } from "./changes.ts";

const COMMENTS = { python: "#", ruby: "#", elixir: "#", bash: "#", lua: "--" };
const DECOYS = ["if (a && b) { gone(1, 2); }", "// ) ] }", "/* while", "# for x in y:", "-- case (, <"];

function writeVersion(root, before, after) {
  for (const path of Object.keys(before)) if (!(path in after)) rmSync(join(root, path), { force: true });
  writeFiles(root, after);
}

/** Puts comments and line breaks after brackets and commas, comments at the ends of lines, and decoys into strings. */
async function disguised(files, language, seed) {
  const picks = fc.sample(fc.nat(), { seed, numRuns: 101 });
  const entries = Object.entries(files).map(async ([path, text]) => {
    const read = /\.(json|toml|mod)$/.test(path) ? undefined : await readSyntax(path, text);
    if (!read || read.syntaxErrors.length > 0) return [path, text];
    const comment = (at) => ` ${COMMENTS[language] ?? "//"} ${DECOYS[picks[at % 101] % DECOYS.length]}`;
    const isImport = (at) => read.imports.some(({ start, end }) => start <= at && at < end);
    const insertions = read.tokens.flatMap(({ start, end }, at) => {
      const word = text.slice(start, end);
      if (/^"(slowly|baking|label|racks|crate|soaking|ready)"$/.test(word)) return [[end - 1, ` ${DECOYS.join(" ")}`]];
      const isInList = read.calls.some((call) => call.form !== "element" && call.at < start && end < call.end);
      const wraps = word === "(" ? text[end] !== ")" : word === "," && isInList;
      if (wraps && language !== "bash" && picks[at % 101] % 2) return [[end, `${comment(at)}\n        `]];
      const endsLine = text[end] === "\n" && /^[;{})]$/.test(word) && !isImport(start);
      return endsLine && !read.calls.some((call) => call.form === "element" && call.start < end && end < call.end)
        ? [[end, comment(at)]]
        : [];
    });
    return [path, insertions.reduceRight((whole, [at, more]) => whole.slice(0, at) + more + whole.slice(at), text)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

async function verdictsOf(tool) {
  const { breaking, ...changes } = (await tool("commit_context")).data;
  const { ranking } = (await tool("complexity", { limit: 100 })).data;
  const dead = (await tool("dead_code", { limit: 100 })).data;
  const names = (symbols) => symbols.map(({ file, name }) => `${file} ${name}`).sort();
  return {
    breaking: breaking.map(({ file, name, change, certain }) => `${change} ${file} ${name} ${certain}`).sort(),
    changes: ["added", "removed", "modified", "renamed", "moved"].map((kind) => names(changes[kind])),
    complexity: ranking.map(({ file, name, score }) => `${file} ${name} ${score}`).sort(),
    dead: [names(dead.symbols), dead.files.map((file) => file.file ?? file.path ?? file).sort()],
  };
}

describe.each(CHANGES)("%s", (language, { before, after, marked }) => {
  const tool = toolsOn(before);
  writeVersion(tool.root, before, after);

  test("each break is told at its sites, and nothing else is", async () => {
    const { breaking } = (await tool("commit_context")).data;
    const sites = breaking.flatMap(({ sites, change, certain }) =>
      sites.map(({ file, line }) => [`${file}:${line}`, certain ? change : `${change}?`]),
    );
    const kindsAt = [...Map.groupBy(sites, ([place]) => place)].map(([place, all]) => [
      place,
      [...new Set(all.map(([, kind]) => kind))].join(" "),
    ]);
    expect(Object.fromEntries(kindsAt)).toEqual(marked);
  });

  test("comments, wrapped lines and the text of strings change no verdict", async () => {
    const plain = await verdictsOf(tool);
    const other = toolsOn(await disguised(before, language, 1));
    writeVersion(other.root, before, await disguised(after, language, 2));
    expect(await verdictsOf(other)).toEqual(plain);
  });
});
