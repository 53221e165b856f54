import { expect, test } from "vitest";
import { linkFixture } from "../../../support/fixture.ts";

/** For each file: its text, and its symbols as `id:lines`. */
const CASES = {
  "a.md": [
    "---\ntitle: x\n---\n# [Ops](u) `guide`\n\n```sh\n# no\n```\n## Keys ##\ntext\n<!--\n# no\n-->\n\nUnder\n---\n\n- item\n---\n    # no\n#no\n# End {#e}",
    ["Ops guide:4-21", "Ops guide.Keys:9-13", "Ops guide.Under:15-21", "End:22-22"],
  ],
  "a.yml": [
    'server: &s # c\n  "port": 1\n  run: |\n    no: 1\n  list:\n  - no: 1\n    no: 2\n  a:\n    b:\n      deep: 1\n# next\n{{- if x }}\n---\n/url/{id}: http://x',
    [
      "server:1-12",
      "server.port:2-2",
      "server.run:3-4",
      "server.list:5-7",
      "server.a:8-12",
      "server.a.b:9-12",
      "/url/{id}:14-14",
    ],
  ],
  "a.toml": [
    'top = "[" # [\n[tool."ruff"]\nlist = [\n  ["no"],\n]\ntext = """\nno = it\'s\n"""\n# c\n[[bin]]\nname = 1',
    ["top:1-1", "tool.ruff:2-8", "tool.ruff.list:3-5", "tool.ruff.text:6-8", "bin:10-11", "bin.name:11-11"],
  ],
  "a.proto": [
    '// message No {\nmessage Lift {\n  enum Way { UP = 0; }\n  string message = 1 [a = "}"];\n}\nservice Lifts {\n  rpc Call(Lift) returns (Lift);\n  rpc Stop(Lift) returns (Lift) {\n  }\n}',
    ["Lift:2-5", "Lift.Way:3-3", "Lift.message:4-4", "Lifts:6-10", "Lifts.Call:7-7", "Lifts.Stop:8-9"],
  ],
  "a.graphql": [
    '"""type No"""\nscalar Day\ntype Query {\n  lift(\n    id: ID = {a: 1}\n  ): Lift @a(b: 1)\n  type: Day\n}\nquery Near($type: ID) {\n  lift(id: 1) { floor }\n}\nenum Way { UP }',
    ["Day:2-2", "Query:3-8", "Query.lift:4-6", "Query.type:7-7", "Near:9-11", "Way:12-12"],
  ],
  "a.sql": [
    "-- it's: create table no\nCREATE TABLE IF NOT EXISTS zoo.\"pen\" (\n a text default ';'\n);\ninsert into pen values ('create table no', 'it\\'s', 'c:\\');\ncreate or replace function feed() as $$\n begin; end;\n$$;\nDELIMITER $$\nCREATE PROCEDURE `wash`() BEGIN\n IF a THEN b; END IF;\n CREATE TEMPORARY TABLE no (a int);\nEND$$\nDELIMITER ;\ncreate unique index by_a on pen (a);",
    ["pen:2-4", "feed:6-8", "wash:10-14", "by_a:15-15"],
  ],
  "pnpm-lock.yaml": ["packages:\n  a: 1", []],
};

test.each(Object.entries(CASES))("the symbols of %s, with either line end", async (path, [text, wanted]) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    const { symbols } = await linkFixture({ [path]: text.replaceAll("\n", lineEnd) });
    const found = symbols.map(({ id, startLine, endLine }) => `${id.slice(path.length + 1)}:${startLine}-${endLine}`);
    expect(found).toEqual(wanted);
  }
});

test("a MyBatis statement implements its mapper method, and other XML gives nothing", async () => {
  const { symbols, of } = await linkFixture(`
    //- PenMapper.java
    package zoo;
    interface PenMapper { int count(int a); }
    //- pom.xml
    <project><select id="no"/></project>
    //- pens.xml
    <mapper namespace="zoo.PenMapper">
      <!-- <select id="no"></select> -->
      <sql id="columns"/>
      <select resultType="int" id="count">
        select count(*) from pen
      </select>
    </mapper>`);
  const own = symbols.filter(({ file }) => file.endsWith(".xml"));
  expect(own.map(({ id, startLine, endLine }) => `${id}:${startLine}-${endLine}`)).toEqual([
    "pens.xml#mapper:1-7",
    "pens.xml#mapper.columns:3-3",
    "pens.xml#mapper.count:4-6",
  ]);
  expect(of("overrides")).toEqual(["pens.xml#mapper.count -> PenMapper.java#PenMapper.count"]);
});
