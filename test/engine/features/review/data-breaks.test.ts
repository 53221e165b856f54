import { expect, test } from "vitest";
import { writeFiles } from "../../../support/project.ts";
import { toolsOn } from "../../tools/shop.ts";
import { changeOf } from "./changes.ts";

/** One application in each folder. */
const { before, after, marked } = changeOf(`
  //- zoo/migrations/1_pens.sql
  CREATE TABLE pen (id int, fence text, roof text);
  CREATE TABLE keeper (id int);
  CREATE TABLE shed (id int);
  CREATE TABLE old.gate (id int);
  CREATE TABLE gate (id int);
  UPDATE pen SET fence = 'oak';
  //- «¦zoo/migrations/2_less.sql»
  ALTER TABLE pen DROP COLUMN fence, DROP COLUMN roof;
  DO $$ BEGIN ALTER TABLE pen ADD roof int; END $$;
  DROP TABLE keeper, shed, old.gate;
  CREATE VIEW shed AS SELECT 1 AS id;
  CREATE FUNCTION wipe() AS $$ BEGIN SELECT 1; DROP TABLE pen; END $$;
  //- zoo/store.py
  A = "SELECT fence FROM pen"  <- contract
  B = "SELECT id FROM keeper"  <- contract
  C = "SELECT roof FROM pen", "SELECT id FROM shed", "SELECT id FROM gate"
  //- lifts/prisma/migrations/2020_start/migration.sql
  CREATE TABLE "Lift" (floor int);
  //- lifts/prisma/schema.prisma
  model Lift {
    «floor¦storey» Int  <- migration?
  }
  //- lifts/find.ts
  prisma.lift.findMany({ select: { floor: true } });  <- contract
  prisma.$queryRaw\`SELECT floor FROM "Lift"\`;
  //- mill/migrations/0001_initial.py
  Sack.objects.filter(weight=1)
  //- «¦mill/migrations/0002_less.py»
  operations = []
  //- mill/models.py
  from django.db import models
  from stamps import Stamped
  class Sack(models.Model):
      «weight¦mass» = models.IntegerField()
  class Bin(«models.Model¦Stamped»):
      «created¦size» = models.DateField()
  //- mill/views.py
  from mill.models import Bin, Sack
  Sack.objects.filter(weight__gt=1)  <- contract
  Sack(weight=1)  <- contract
  Bin.objects.order_by("created")  <- contract?
  //- quay/db/schema.rb
  create_table "boats" do |t|
    «t.integer "draught"¦»
    «t.string "flag"¦»
    «t.string "pin"¦»
  end
  //- quay/app/models/boat.rb
  class Boat < ApplicationRecord
    «scope :deep, -> { all }¦def self.deep = all»
    «¦def flag=(value); end»
    «¦has_encrypted :pin»
    def deep? = draught > 2  <- contract?
    def sink(draught) = draught
  end
  //- quay/app/jobs/sort.rb
  Boat.deep.all
  Boat.where(draught: 1)  <- contract
  boat.draught  <- contract?
  Boat.new(flag: 1)
  Boat.new(pin: 1)  <- contract?`);

test("what a change takes from the data is told where it is still used, and so is a missing migration", async () => {
  const tool = toolsOn(before);
  writeFiles(tool.root, after);
  const { data, text } = await tool("commit_context");
  const sites = data.breaking.flatMap(({ sites, change, certain }) =>
    sites.map(({ file, line }) => [`${file}:${line}`, certain ? change : `${change}?`]),
  );
  expect(Object.fromEntries(sites)).toEqual(marked);
  expect(text).toContain("gains `Lift.storey` and loses `Lift.floor`, and no migration in lifts/prisma/migrations");
});

test("a new migration alone can break a query", async () => {
  const tool = toolsOn({ "schema.sql": "CREATE TABLE pen (gate int);", "a.py": 'A = "SELECT gate FROM pen"' });
  writeFiles(tool.root, { "migrations/2_less.sql": "ALTER TABLE pen DROP gate;" });
  const { breaking } = (await tool("commit_context")).data;
  expect(breaking).toMatchObject([{ name: "gate", certain: true, sites: [{ file: "a.py", line: 1 }] }]);
});

test("what a contract loses is named, even if nothing here uses it", async () => {
  const tool = toolsOn({ "pen.proto": "message Pen {\n  int32 gate = 1;\n  int32 roof = 2;\n}" });
  writeFiles(tool.root, { "pen.proto": "message Pen {\n  int32 gate = 1;\n}" });
  expect((await tool("commit_context")).text).toContain("pen.proto: removed Pen.roof");
});
