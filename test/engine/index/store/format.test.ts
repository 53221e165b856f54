import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { digest } from "../../../../src/engine/base/digest.ts";
import { INDEX_FORMAT } from "../../../../src/engine/index/store/format.ts";
import { indexFileOf } from "../../../../src/engine/index/store/location.ts";
import { engineIn } from "../../../support/engine.ts";
import { scratch, writeFiles } from "../../../support/project.ts";
import { SAMPLES } from "../../../support/samples.ts";

/** What each format stores for the samples. Add a line for a new format, and never change one. */
const STORED = {
  3: "549a943a55cc2e7e53bc",
  4: "1ab7fcaf827a3486adee",
  5: "412313f83bceff88f710",
  6: "741d5c4ea4707b2288c6",
};

const DATA = {
  "a.json": '{ "door": 1 }',
  "a.md": "# Door\nOpen it.\n",
  "a.yaml": "door:\n  open: true\n",
  "a.toml": "[door]\nopen = true\n",
  "a.sql": "CREATE TABLE door (id int);\n",
  "a.proto": "message Door { int32 id = 1; }\n",
  "a.graphql": "type Door { id: Int }\n",
};

/** Rows by their file's path. Keys depend on the order in which files were parsed, so they are left out. */
const QUERIES = [
  "SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'format%' AND sql IS NOT NULL",
  "SELECT path, hex(summary), hex(provides), hex(symbols), hex(lines), hex(syntax), hex(facts) FROM extractions",
  "SELECT path, hex(names) FROM joining_names JOIN extractions ON key = extraction",
  "SELECT source, target, relation, certain, line, col, more FROM edges",
  "SELECT source, name, reaches, line, col, more FROM open_calls",
  "SELECT suspect, hex(asked) FROM linked",
  "SELECT path, length, hex(stream) FROM text_files JOIN text_streams USING (key)",
  "SELECT term FROM text_postings",
];

test("the index's format is raised whenever the same files are stored otherwise", async () => {
  const root = writeFiles(scratch(), DATA);
  for (const [group, files] of Object.entries(SAMPLES)) writeFiles(`${root}/${group}`, files);
  await engineIn(root).graph();
  const db = new DatabaseSync(indexFileOf(root), { readOnly: true });
  const rows = QUERIES.map((query) =>
    db
      .prepare(query)
      .all()
      .map((row) => JSON.stringify(row))
      .sort(),
  );
  db.close();
  expect(digest(JSON.stringify(rows)), "Raise INDEX_FORMAT, and add its digest to STORED").toBe(STORED[INDEX_FORMAT]);
});
