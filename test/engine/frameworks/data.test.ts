import { expect, test } from "vitest";
import { applicationOf, testNames } from "../../support/names.ts";

testNames({
  "SQL in strings follows aliases, scopes and joined strings": `
    //- db/schema.sql
    CREATE TABLE pen (
      id int,
      key varchar(9) DEFAULT 'a;b', -- gate text,
      total int,
      KEY by_total (total)
    );
    CREATE TABLE "keeper" (id int, name text);
    //- store.py
    def list_pens(db, order):
        print("Select a name from keeper")
        db.run(
            "SELECT p.key, count(*) AS total, "  # => pen.key
            "name "  # => keeper.name
            "FROM pen p "  # => pen
            f"JOIN keeper ON {order} = 'total' "  # => keeper
            "WHERE p.id IN "  # => pen.id
            "(SELECT id FROM keeper) "  # => keeper keeper.id
            "ORDER BY total"
        )
        db.run("WITH pen AS (SELECT 1) SELECT id FROM pen")
        db.run(f"SELECT id FROM pen{order}")
    //- store.ts
    export const add = (n: number) => \`INSERT INTO pen (total) VALUES (\${n})\` + // => pen pen.total
      "";
    //- store.rb
    run <<~SQL
      UPDATE keeper SET name = #{name} -- => keeper keeper.name
      WHERE id = 1 -- => keeper.id
    SQL`,
  "migrations run in order, without their down parts": `
    //- migrations/2_pens.sql
    -- +goose Up
    CREATE TABLE pen (id int, fence text, gate text);
    -- +goose Down
    DROP TABLE pen;
    //- migrations/10_doors.up.sql
    ALTER TABLE pen DROP COLUMN fence, RENAME COLUMN gate TO door;
    //- migrations/10_doors.down.sql
    ALTER TABLE pen ADD fence text;
    //- migrations/11_roof.ts
    export const up = (db) => db.run("ALTER TABLE pen ADD roof text");
    export const down = (db) => db.run("ALTER TABLE pen DROP COLUMN roof");
    //- store.go
    package store
    const a = "SELECT fence, gate FROM pen" // => pen
    const b = "SELECT door, roof FROM pen" // => pen pen.door pen.roof`,
  Prisma: `
    //- prisma/schema.prisma
    model Lift {
      floor Int @map("floor_no")
      data  Json
      shaft Shaft @relation(fields: [floor], // => Shaft
        references: [depth])
      @@map("lifts")
    }
    model Shaft {
      depth Int
    }
    enum Way {
      UP
    }
    //- lifts.ts
    import { Way } from "@prisma/client"; // => Way
    export const find = (floor: number) =>
      prisma.lift.findMany({ // => Lift
        where: { OR: [{ floor }] }, // => Lift.floor
        select: {
          data: { floor: Way.UP }, // => Lift.data Way.UP
          shaft: { select: { depth: true } }, // => Lift.shaft Shaft.depth
        },
      });
    store.shaft.findFirst(); // => Shaft
    db.query.shaft.findFirst();
    api.lift.create({ data: { floor: 1 } });
    prisma.$queryRaw\`SELECT floor_no FROM lifts\`; // => Lift Lift.floor`,
  Django: `
    //- tower/models.py
    from django.db import models
    class Shaft(models.Model):
        depth = models.IntegerField()
    class Lift(models.Model):
        floor = models.IntegerField()
        shaft = models.ForeignKey("Shaft", related_name="lifts")
    //- tower/views.py
    from django.db.models import Q
    from tower.models import Lift, Shaft
    def find(rows):
        Lift.objects.filter(shaft__depth__gt=1)  # => Lift.shaft Shaft.depth
        Shaft.objects.all().exclude(Q(lifts__floor=1))  # => Lift.shaft Lift.floor
        Lift.objects.order_by("-floor")  # => Lift.floor
        rows.filter(depth=1)  # => Shaft.depth?
        return "SELECT shaft_id FROM tower_lift"  # => Lift Lift.shaft
    //- tower/other.py
    from vendor.models import Lift
    Lift.objects.filter(floor=1)  # => Lift.floor?`,
  Rails: `
    //- db/schema.rb
    ActiveRecord::Schema.define do
      create_table "lifts" do |t|
        t.integer "floor"
        t.index ["floor"]
      end
      create_table "wells" do |t|
        t.integer "depth"
      end
    end
    //- app/models/lift.rb
    class Lift < ApplicationRecord # => lifts
      belongs_to :shaft
      scope :low, -> { where(floor: 0) } # => lifts.floor
    end
    //- app/models/shaft.rb
    class Shaft < ApplicationRecord # => wells
      self.table_name = "wells"
    end
    //- app/jobs/count.rb
    def count(lift)
      Lift.low.order(:floor) # => Lift.low lifts.floor
      Lift.joins(:shaft).where("wells.depth > 1") # => Lift.shaft wells.depth
      Lift.find(1).shaft.depth # => Lift.shaft wells.depth
      lift.floor # => lifts.floor?
    end`,
  Laravel: `
    //- database/migrations/2020_01_lifts.php
    <?php
    return new class extends Migration {
      public function up() {
        Schema::create('lifts', function (Blueprint $table) {
          $table->id();
          $table->integer('floor')->nullable();
        });
      }
      public function down() { Schema::drop('lifts'); }
    };
    //- app/Models/Lift.php
    <?php
    namespace App\\Models;
    class Lift extends Model { // => lifts
      public function twin() { return $this->hasOne(Lift::class); }
      public function scopeLow($query) { $query->where('floor', 0); } // => lifts.floor
    }
    //- app/Plan.php
    <?php
    namespace App;
    use App\\Models\\Lift;
    function plan(Lift $one, $lift) {
      Lift::low()->with('twin'); // => Lift.scopeLow Lift.twin
      echo $one->twin->id; // => Lift.twin lifts.id
      echo $lift->floor; // => lifts.floor?
      DB::table('lifts')->where('floor', 1); // => lifts lifts.floor
    }`,
});

test("impact takes a column, and groups its other spellings by layer", async () => {
  const { text } = await applicationOf(`
    //- schema.sql
    CREATE TABLE pen (gate_id int);
    //- migrations/1_pens.sql
    CREATE TABLE pen (gate_id int);
    //- store.go
    package store
    type Pen struct{ GateID int }
    func Find() string { return "SELECT gate_id FROM pen" }
    //- web/pen.ts
    export const show = (pen) => pen.gateId;`).tool("tracedecay_impact", { node_id: "pen.gate_id" });
  expect(text).toContain("store.go#Find uses pen.gate_id");
  expect(text).toContain("go (GateID): store.go:2");
  expect(text).toContain("typescript (gateId): web/pen.ts:1");
});

test("a column that is declared among code has only its own users", async () => {
  const { tool } = applicationOf(`
    //- store.py
    def prepare(db): db.run("CREATE TABLE pen (gate int)")
    def pen(db): db.run("SELECT 1 FROM pen")
    def gates(db): db.run("SELECT gate FROM pen")`);
  const usersOf = async (node_id) => (await tool("tracedecay_impact", { node_id })).data.nodes.map(({ name }) => name);
  expect(await usersOf("pen.gate")).toEqual(["gates"]);
  expect((await usersOf("table:pen")).sort()).toEqual(["gates", "pen"]);
});
