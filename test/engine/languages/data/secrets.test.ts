import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutSecrets } from "../../../../src/engine/languages/data/secrets.ts";
import { engineIn } from "../../../support/engine.ts";
import { repository } from "../../../support/project.ts";

test.each([
  "db_password: hunter",
  "apiKey: |\n  hunter\n  hunter",
  "- name: DB_PASSWORD\n  value: hunter",
  "url: postgres://app:hunter@db/shop",
  'secret = """\nhunter\n"""',
  '{ "auth": { "token": "hunter\\"hunter" } }',
])("the value is hidden in %j", (setting) => {
  const text = `${setting}\nport: 1\n`;
  expect(withoutSecrets(text)).toMatch(/^(?![\s\S]*hunter)[\s\S]*\nport: 1\n$/);
  expect(withoutSecrets(text)).toHaveLength(text.length);
});

test("no secret can be found or is shown, also once a file has come back from the cache", async () => {
  const settings = "database:\n- host: warehouse\n  password: hunter\n";
  const { tool, root } = engineIn(
    repository({
      ".env": "DATABASE=hunter\n",
      "app.yml": settings,
      "config/secrets.prod.yaml": "database: hunter\n",
      "deploy/db.yaml": "kind: Secret\nstringData:\n  database: hunter\n",
      "credentials.json": '{ "database": "hunter" }',
      "seed.sql": "insert into users values ('hunter');\n",
    }),
  );
  expect((await tool("status")).text).toContain("may hold secrets");
  for (const text of ["other: 1\n", settings]) {
    writeFileSync(join(root, "app.yml"), text);
    expect((await tool("search", { query: "hunter" })).text).not.toMatch(/\.(yml|yaml|json|sql|env)/);
  }
  const { text } = await tool("context", { task: "database host warehouse" });
  expect(text).toContain("password: ******");
  expect(text).not.toContain("hunter");
});
