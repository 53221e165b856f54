/** Breaks in a file that the change leaves alone, and in new code. The form of a row is that of changes.ts. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../support/project.ts";
import { toolsOn } from "../../tools/shop.ts";
import { changeOf } from "./changes.ts";

const ROWS = {
  "Go's literals without keys, its imports, and names that nothing declares": `
    //- go.mod
    module mill
    //- sack.go
    package mill
    type Sack struct {
      Grams, Holes int
      «¦Seams int»
    }
    type Bin struct{ «Lid string; ¦»Size int }
    var bin = Bin{Size: 1}
    //- use.go
    package mill
    import "os"
    «import "fmt"¦»
    func use(sack Sack) {
      _ = Sack{1, 2}  <- signature
      _, _, _ = Sack{Grams: 1}, Sack{}, Sack(sack)
      fmt.Println()  <- removed
      «¦_ = os.Args»
      «¦sack.Sew()»  <- import
      «¦grind()»  <- import
      «¦page()»
    }
    //- page.templ
    templ page() {}`,
  "new calls in Python, and calls on a value of unknown type": `
    //- till.py
    class Till:
        «def count_coins(self): return 1¦»
        «def close(self): return 2¦»
        def ring_up(self«¦, price»): pass
    class Mixin:
        def show(self): «pass¦self.render()»
    //- shift.py
    def end(anything, till):
        anything.count_coins()  <- removed?
        anything.close()
        till.close()  <- removed?
        anything.ring_up()  <- signature?
    //- test_till.py
    from till import Till
    «¦def test_mock(till: Till): till.reset_mock()»
    //- starred.py
    from library import *
    «def tally(): return 3¦»
    tally()  <- removed?
    //- importer.py
    from starred import tally  <- removed?
    //- open.py
    class Open:
        def __getattr__(self, name): pass
    //- new.py
    from till import Till
    from open import Open
    «¦Till().jam()»  <- import
    «¦Open().jam()»
    «¦json.dumps(1)»  <- import
    «¦print([x for x in "a" if (last := x)], last, __file__)»`,
  "CommonJS exports and new calls in TypeScript": `
    //- listed.js
    function one() {}
    function two() {}
    module.exports = { one«, two¦» };
    //- assigned.js
    exports.«three¦four» = function () {};
    //- use.js
    const { one, two } = require("./listed");  <- hidden
    require("./assigned").three();  <- renamed
    //- card.tsx
    export function Card(props: {
      title: string
      «¦width: number»
      «¦tone?: { dark: boolean }»
      «¦children: unknown»
    }) { return <p />; }
    //- page.tsx
    import { Card } from "./card";
    <Card title="a">text</Card>;  <- signature
    <Card {...rest} />;
    «¦<Card title="b" width={1}>text</Card>;»
    //- kiln.ts
    export class Kiln {}
    export class Bus extends EventTarget {}
    //- global.d.ts
    interface Window { build: string }
    //- post.ts
    «¦export const post = (to: Window) => to.postMessage(1);»
    //- new.ts
    import { Bus, Kiln } from "./kiln";
    «¦new Kiln().fire();»  <- import
    «¦new Kiln().toString(); new Bus().dispatchEvent(event);»`,
  "Ruby's singleton methods": `
    //- oven.rb
    class Oven
      def self.«build¦make»(size); new; end
      «def self.name; "oven"; end¦»
      «def self.recent; 1; end¦scope :recent, -> { 1 }»
    end
    //- use.rb
    Oven.build(1)  <- renamed
    Oven.name
    Oven.recent`,
  "Java's packages and Swift's labels": `
    //- shop/Crate.java
    package shop;
    public class Crate {
      «public ¦»void seal() {}
      public «static ¦»void count() {}
      public interface Lid { «public ¦»void shut(); }
    }
    //- yard/Packer.java
    package yard;
    class Packer {
      void pack(shop.Crate crate, shop.Crate.Lid lid) {
        crate.seal();  <- hidden
        shop.Crate.count();  <- signature
        crate.count();
        lid.shut(); «¦crate.hashCode();»
        «¦crate.burn();»  <- import
      }
    }
    //- Move.swift
    func move(«to¦into» place: Int) {}
    //- Use.swift
    func use() { move(to: 1) }  <- signature`,
  "Blade's links, and a route that became a file": `
    //- routes/web.php
    <?php
    use Illuminate\\Support\\Facades\\Route;
    Route::get('/«about¦info»', fn () => 1);
    «Route::get('/robots.txt', fn () => 2);¦»
    //- «¦public/robots.txt»
    Disallow:
    //- resources/views/home.blade.php
    <a href="/about">About</a>  <- contract
    <a href="/robots.txt">Robots</a>`,
  "Django's options, named routes and links": `
    //- settings.py
    ROOT_URLCONF = "urls"
    //- urls.py
    from django.urls import path
    def board(request): pass
    def lift(request, pk): pass
    urlpatterns = [path("board/", board, name="«board¦home»"), path("«lifts¦cars»/<int:pk>/", lift)]
    //- templates/page.html
    <a href="{% url 'board' %}"></a>  <- contract
    <a href="/lifts/{{ lift.pk }}/"></a>  <- contract
    <!-- <a href="/lifts/1/"></a> -->
    //- tower/models.py
    from django.db import models
    class Lift(models.Model):
        «floor¦level» = models.IntegerField()
        class Meta:
            ordering = ["-floor"]  <- contract
    //- admin.py
    from django.contrib import admin
    from tower.models import Lift
    @admin.register(Lift)
    class LiftAdmin(admin.ModelAdmin):
        list_display = ("id", "floor")  <- contract
    //- forms.py
    from django import forms
    from tower.models import Lift
    class LiftForm(forms.ModelForm):
        class Meta:
            model = Lift
            fields = ["floor"]  <- contract
    class OwnForm(forms.ModelForm):
        floor = forms.IntegerField()
        class Meta:
            model = Lift
            fields = ["floor"]`,
};

test.each(Object.entries(ROWS))("%s", async (_, fixture) => {
  const { before, after, marked } = changeOf(fixture);
  const tool = toolsOn(before);
  writeFiles(tool.root, after);
  const { breaking } = (await tool("commit_context")).data;
  const sites = breaking.flatMap(({ sites, change, certain }) =>
    sites.map(({ file, line }) => [`${file}:${line}`, certain ? change : `${change}?`]),
  );
  expect(Object.fromEntries(sites)).toEqual(marked);
});

test.each([
  [
    "go",
    "metric/tick.go",
    "package metric\nfunc Tick() {}",
    'package main\nimport "x/metric"\nfunc main() { metric.Tick() }',
  ],
  ["py", "metric/__init__.py", "def tick(): ...", "from metric import tick\ntick()"],
  ["ts", "metric/index.ts", "export function tick() {}", 'import { tick } from "./metric";\ntick();'],
])("a package in .%s is gone with its last file, though its folder stays", async (ending, path, text, user) => {
  const tool = toolsOn({ "go.mod": "module x", "metric/README.md": "Counts.", [path]: text, [`main.${ending}`]: user });
  rmSync(join(tool.root, path));
  const { breaking } = (await tool("commit_context")).data;
  expect(breaking.flatMap(({ sites }) => sites.map(({ file }) => file))).toContain(`main.${ending}`);
});
