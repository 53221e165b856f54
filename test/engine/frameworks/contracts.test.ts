import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { filesOf } from "../../support/fixture.ts";
import { git, repository, writeFiles } from "../../support/project.ts";

const FILES = filesOf(`
  //- app.py
  from flask import Flask, render_template
  app = Flask(__name__)
  @app.get("/berths/<int:number>")
  def berth(number):
      return render_template("berth.html")
  //- templates/berth.html
  <p>A berth</p>
  //- static/plan.js
  export const load = (n) => fetch(\`/berths/\${n}\`);
  export const port = () => process.env.PORT ?? process.env.FALLBACK_PORT;
  export const close = (jobs) => jobs.trigger("lock.flush-chamber", "lock.open-gate");
  //- static/flush.js
  export const JOB = "lock.flush-chamber";
  export const open = (jobs) => jobs.trigger("lock.open-gate");
  //- .env.example
  PORT=80
  //- config/ferry.php
  <?php return ['limit' => 12, 'horn' => true];
  //- app/load.php
  <?php
  config('ferry.limit');
  config('ferry.horn', false);
  config('app.timezone');
  //- config/app.php
  <?php return ['timezone' => 'UTC'];
  //- app/views/hives/_form.html.erb
  <p>A form</p>
  //- app/views/hives/new.html.erb
  <%= render "form" %>
`);
const root = repository(FILES);
const { tool } = engineIn(root);
const replaced = (path, old, now) => ({ [path]: FILES[path].replace(old, now) });

test.each([
  ["a changed URL", replaced("app.py", "/berths/", "/moorings/"), ["static/plan.js:1"]],
  ["a moved template", { "templates/berth.html": null, "templates/quay.html": "<p>A berth</p>" }, ["app.py:5"]],
  ["a removed key", replaced("config/ferry.php", "'limit' => 12, ", ""), ["app/load.php:2"]],
  ["a key that has a default", replaced("config/ferry.php", ", 'horn' => true", ""), []],
  ["a key that Laravel itself defines", { "config/app.php": "<?php return [];" }, []],
  ["keys that no rule reads any more", replaced("config/ferry.php", /\[.*\]/, "merged($&)"), ["app/load.php:2?"]],
  ["an environment variable", { ".env.example": "HOST=a\n" }, []],
  ["a deleted partial", { "app/views/hives/_form.html.erb": null }, ["app/views/hives/new.html.erb:1"]],
  ["a partial in another language", { "app/views/hives/_form.html.erb": null, "app/views/hives/_form.haml": "%p" }, []],
  [
    "a name of no known framework",
    replaced("static/flush.js", "flush-chamber", "drain-chamber"),
    ["static/plan.js:3?"],
  ],
  ["one use of such a name", replaced("static/flush.js", 'jobs.trigger("lock.open-gate")', "jobs"), []],
])("review: %s", async (_, edits, sites) => {
  for (const [path, text] of Object.entries(edits)) {
    if (text === null) rmSync(join(root, path));
    else writeFiles(root, { [path]: text });
  }
  const { breaking } = (await tool("diff_context")).data;
  git(root, "add", "-A");
  git(root, "reset", "-q", "--hard");
  const found = breaking.flatMap((one) =>
    one.sites.map(({ file, line }) => `${file}:${line}${one.certain ? "" : "?"}`),
  );
  expect(found).toEqual(sites);
});

test.each([
  ["ferry.limit", "app/load.php at L2"],
  ["berth.html", "app.py#berth at L5"],
  ["hives/_form", "new.html.erb at L1"],
  ["PORT", "static/plan.js#port at L2"],
  ["FALLBACK_PORT", "static/plan.js#port at L2"],
])("callers lists the uses of %s", async (node_id, row) => {
  expect((await tool("callers", { node_id })).text).toContain(row);
});

test("a changed value leads to the tests of what reads its key, or the key around it", async () => {
  const files = filesOf(`
    //- locales/en.json
    { "quay": { "full": "Full", "free": "Free" }, "shop": "Shop" }
    //- sign.js
    export const full = () => t("quay.full");
    export const all = () => t("quay");
    export const shop = () => t("shop");
    ${["full", "all", "shop"].map((name) => `//- ${name}.test.js\n    import { ${name} } from "./sign.js";\n    test("it", () => ${name}());`).join("\n    ")}`);
  const own = repository(files);
  writeFiles(own, { "locales/en.json": files["locales/en.json"].replace("Full", "No room") });
  const { text } = await engineIn(own).tool("diff_context");
  expect(text).toContain("modified quay.full");
  expect(text).toMatch(/sign.js#full uses.*\n.*sign.js#all uses/);
  expect(text).not.toContain("sign.js#shop");
  expect(text).toContain("full.test.js:2");
});
