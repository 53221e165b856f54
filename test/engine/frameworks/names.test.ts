import { expect, test } from "vitest";
import { everything, freshBuild } from "../../support/fresh-build.ts";
import { applicationOf, testNames } from "../../support/names.ts";
import { writeFiles } from "../../support/project.ts";

const HARBOUR = `
  //- site/settings.py
  BERTHS = 40
  //- limits.py
  from django.conf import settings
  def has_room(taken):
      # settings.BERTHS is the limit
      return taken < settings.BERTHS  # => BERTHS
  //- server.js
  import express from "express";
  const app = express();
  export function readBerth(request, response) {}
  export function freeBerth(request, response) {}
  app.get("/berths/:id", readBerth);
  app.delete("/berths/:id", freeBerth);
  //- client.js
  export const load = (id) => fetch(\`/berths/\${id}\`); // => readBerth
  export const free = (id) => fetch("/berths/" + id, { method: "DELETE" }); // => freeBerth
`;

testNames({ "a use leads to its definition, in any language": HARBOUR });

test("tools take a URL for a node, and see the uses of names as edges", async () => {
  const { tool } = applicationOf(HARBOUR);
  expect((await tool("callers", { node_id: "GET /berths/7" })).text).toContain("client.js#load at L1");
  expect((await tool("callers", { node_id: "/berths/{id}" })).text).toContain("names 2 symbols");
  expect((await tool("callers", { node_id: "GET /cranes" })).text).toContain("No known route takes");
  expect((await tool("impact", { node_id: "BERTHS" })).text).toContain("limits.py#has_room");
});

test("after an edit to either end, the graph equals a fresh one", async () => {
  const { root, inspect } = applicationOf(HARBOUR);
  const edits = [
    { "site/settings.py": "MOORINGS = 40\n" },
    { "site/settings_dev.py": "BERTHS = 2\n" },
    { "server.js": 'import express from "express";\nexpress().get("/berths/:n", function other() {});\n' },
  ];
  let before = await inspect(everything);
  for (const edit of edits) {
    writeFiles(root, edit);
    const after = await inspect(everything);
    expect(after).toEqual(await freshBuild(root));
    expect(after.edges).not.toEqual(before.edges);
    before = after;
  }
});

test("the join that is kept across edits equals a fresh one, whatever a matcher had asked", async () => {
  const { root, inspect } = applicationOf(`
    //- quay/models.py
    from django.db import models
    class Named(models.Model):
        name = models.CharField()
    class Boat(Named): ...
    //- quay/tasks.py
    def dredge(): ...
    //- quay/views.py
    from quay.models import Boat
    from quay.work import dredge
    def order():
        dredge.delay(Boat.objects.filter(name="a"))
    //- quay/work.py
    from quay.tasks import dredge
  `);
  const model = "from django.db import models\nclass Named(models.Model):\n    name = models.CharField()\n";
  const edits = [
    { "quay/other.py": "def dredge(): ...\n" },
    { "quay/work.py": "from quay.other import dredge\n" },
    { "quay/models.py": `${model}class Boat(models.Model): ...\n` },
    { "quay/views.py": 'from quay.models import Named\n\n\nNamed.objects.filter(name="a")\n' },
  ];
  await inspect(everything);
  for (const edit of edits) {
    writeFiles(root, edit);
    expect(await inspect(everything)).toEqual(await freshBuild(root));
  }
});
