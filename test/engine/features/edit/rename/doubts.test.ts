// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "vitest";
import { filesOf } from "../../../../support/fixture.ts";
import { renameIn } from "../../../../support/renaming.ts";

/**
 * `«name»` is renamed, and `«name|text»` becomes `text`. A line that ends in `?? words` is possible, with those words in
 * its reason. No other line is.
 */
const DOUBT = / \?\?(?: (.*))?$/gm;
const MARKED = "§";
const GO = "//- go.mod\nmodule example.test/m\n";
const RUST = '//- Cargo.toml\n[package]\nname = "kiln"\n//- src/lib.rs';

const RULES = {
  "TypeScript: keys of a type in strings": `
    //- a.ts
    export interface Slip { «owed»: number; by: string }
    export type Some<T, K extends keyof T> = T[K];
    export function sortBy(key: keyof Slip, more: (keyof Slip)[]) {}
    export function pluck<T, K extends keyof T>(of: T, key: K) {}
    //- b.ts
    import { pluck, type Slip, type Some, sortBy } from "./a";
    type A = Omit<Slip, "by" | "«owed»"> & Exclude<keyof Slip, "«owed»"> & Some<Slip, "«owed»">;
    export const f = (part: Pick<Slip, "«owed»">, slip: Slip) => [part.«owed», pluck(slip, "«owed»")];
    sortBy("«owed»", ["«owed»"]);
    type B = Pick<{ owed: 1; other: 2 }, "owed">;
    const sentence = "nothing is owed";
    const key = "owed"; ??`,
  "TypeScript: values that meet a type by their shape": `
    //- a.ts
    export interface Slip { «owed»: number; by: string }
    export function settle(slip: Slip, all?: Slip[], held?: { slip: Slip }) {}
    //- b.ts
    import { settle, type Slip } from "./a";
    const draft = { «owed»: 1, by: "" };
    const list = [{ «owed»: 1, by: "" }];
    const slip = { «owed»: 1, by: "" };
    settle(draft, list, { slip });
    class Bill { «owed» = 1; by = "" }
    const bill: Slip = new Bill();
    class Note implements Slip { by = ""; constructor(public «owed»: number) {} }
    class Twin { owed = 1; by = "" } ?? match by
    class Debt { owed = 1; since = 0 }
    console.log({ owed: 1, since: 0 });`,
  "TypeScript: a key of an object that is handed to a library": `
    //- a.ts
    import { Uploads } from "upload-kit";
    Uploads.register({ nested: { «make»() {} } }); ?? Uploads.register`,
  "TypeScript: an object that is handed over later": `
    //- a.ts
    import { start } from "kit";
    interface Options { «delay»: number }
    const options: Options = { «delay»: 1 };
    start(options); ?? start`,
  "TypeScript: a key of a library's type": `
    //- a.ts
    import type { Plugin } from "kit";
    export const plugin: Plugin = { «load»() {} }; ?? Plugin`,
  "TypeScript: a lookup in a library's call, and a use through a library's type": `
    //- a.ts
    import { type Loose, table } from "orm";
    export class User { «email» = ""; age = 0 }
    table.find({ where: { email: "", near: 1 } }); ?? match by
    export const of = (user: Loose<User>) => user.email; ??`,
  "TypeScript: a member of a class with a foreign interface": `
    //- a.ts
    import type { Guard } from "kit";
    class Base implements Guard {}
    export class Gate extends Base { «admit»() {} } ?? Guard`,
  "TypeScript: a private member is no hook": `
    //- a.ts
    import { View } from "kit";
    export class Gate extends View { private «admit»() {} }`,
  "TypeScript: a field that a decorator reads": `
    //- a.ts
    import { Column } from "orm";
    export class Row { @Column() «title» = "" } ?? Column`,
  "TypeScript: a method that a decorator only registers": `
    //- a.ts
    import { Controller, Get } from "kit";
    @Controller() export class Rows { @Get("/") «list»() {} }`,
  "TypeScript: an export that a router reads": `
    //- app/rows/route.ts
    export function «GET»() {} ?? router`,
  "TypeScript: a function in a spy and in a mock": `
    //- a.ts
    export function «load»() {}
    //- b.ts
    import { vi } from "vitest";
    import * as all from "./a";
    vi.spyOn(all, "load"); ??
    vi.mock("./a", () => ({ load: 1 })); ?? match by
    vi.stubGlobal("x", { load: 1 });`,
  "Python: an attribute that a library's base reads": `
    //- a.py
    from django.views.generic import ListView
    class Paged:
        «paginate_by» = 20 ?? ListView
    class Crates(Paged, ListView): pass`,
  "Python: an option of a nested class": `
    //- a.py
    from django import forms
    class Form(forms.ModelForm):
        class Meta:
            «labels» = {} ?? forms.ModelForm`,
  "Python: a model's field in lookups and templates": `
    //- a.py
    from django.db import models
    class Crate(models.Model):
        «weight» = models.IntegerField() ?? models.Model
    Crate.objects.filter(weight__gt=5) ?? made from
    Shelf.objects.filter(crate__weight=5) ?? made from
    Crate.objects.order_by("-weight") ??
    print("the weight")  # weight__gt
    //- templates/crate.html
    <p>{{ crate.weight }}</p> ?? template
    <p>Its weight counts.</p>`,
  "Python: a setting": `
    //- site/settings.py
    «DEBUG» = True ?? Django`,
  "Python: a test that would no longer be found": `
    //- test_a.py
    def «test_warm»(): pass ?? test runner`,
  "Python: a test that still is": `
    //- test_a.py
    import unittest
    class Warm(unittest.TestCase):
        def «test_warm|test_heat»(self): pass`,
  "Python: a command that is named after its function": `
    //- a.py
    import click
    @click.command()
    def «sync»(): pass ?? click.command`,
  "Python: a fixture": `
    //- conftest.py
    import pytest
    @pytest.fixture
    def «tray»(): return []
    //- test_a.py
    import pytest
    def test_a(«tray»): assert «tray» == []
    @pytest.mark.usefixtures("tray") ??
    def test_b(): pass`,
  "Java: a getter's property in templates, strings and derived queries": `
    //- Crate.java
    class Crate {
      public String «getShelfCode»() { return ""; }
      String show() { return «getShelfCode»(); }
      void check(Errors errors) { errors.rejectValue("shelfCode"); } ?? "shelfCode"
      String query = "select c from Crate c where c.shelfCode = 1"; ?? "shelfCode"
      String prose = "the shelfCode";
    }
    interface Crates { Crate findByShelfCodeAndSize(String code); } ?? made from
    //- templates/crate.html
    <p th:text="\${crate.shelfCode}"></p> ?? template`,
  "Java: an accessor that nothing calls": `
    //- Crate.java
    class Crate { public void «setSize»(int size) {} } ?? Nothing in the project`,
  "Java: a class that names a page's attribute": `
    //- SignUp.java
    class «SignUp» {}
    //- templates/form.html
    <form th:object="\${signUp}"> ?? template`,
  "Java: a component of a record that a handler returns": `
    //- Api.java
    record Row(int «size») {} ?? Api.row
    class Api { @GetMapping("/") Row row() { return new Row(1); } }`,
  "Java: a derived query": `
    //- Crates.java
    interface Crates extends JpaRepository<Crate, Long> { Crate «findBySize»(int size); } ?? JpaRepository`,
  "Java: a field of an entity": `
    //- Crate.java
    @Entity class Crate { private int «size»; } ?? Entity`,
  "Java: a field that is injected": `
    //- Shop.java
    @Service class Shop { @Autowired private Crates «crates»; }`,
  "Kotlin: a derived query": `
    //- Crates.kt
    interface Crates : CrudRepository<Crate, Long> {
      fun «findBySize»(size: Int): Crate ?? CrudRepository
    }`,
  "Go: a type that is given to a library's interface": `${GO}//- a.go
package m
import (
  "fmt"
  "log/slog"
)
type Level struct{}
func (Level) «Rank»() int { return 0 }
var _ slog.Leveler = (*Level)(nil) ?? slog.Leveler
func Make() slog.Leveler { ?? slog.Leveler
  return &Level{}
}
func Use() {
  level := Level{}
  fmt.Println(level, level.«Rank»())
  slog.SetLevel(level) ?? slog.SetLevel
}`,
  "Go: a type whose constructor's result is handed over": `${GO}//- a.go
package m
import "github.com/x/tea"
type Model struct{}
func New() *Model { return &Model{} }
func (m *Model) «View»() { m.«View»() }
func Run() { tea.Start(New()) } ?? tea.Start`,
  "Go: a method beside an embedded interface": `${GO}//- a.go
package m
import "log/slog"
type Sink struct{ slog.Handler }
func (s Sink) «Enabled»() { s.«Enabled»() } ?? Handler`,
  "Go: an interface of the project is no doubt": `${GO}//- ink/ink.go
package ink
type Drier interface{ «Dry»() }
//- a.go
package m
import "example.test/m/ink"
type Pad struct{}
func (Pad) «Dry»() {}
var _ ink.Drier = Pad{}
func Use() { Pad{}.«Dry»() }`,
  "Go: a method that nothing calls": `${GO}//- a.go
package m
type Level struct{}
func (Level) «Rank»() int { return 0 } ?? Nothing in the project`,
  "Go: a field without a tag that is encoded": `${GO}//- a.go
package m
import "encoding/json"
type Row struct{ «Size» int }
func Read(data []byte) {
  var row Row
  json.Unmarshal(data, &row) ?? json.Unmarshal
}`,
  "Go: a field with a tag": `${GO}//- a.go
package m
import "encoding/json"
type Row struct{ «Size» int \`json:"s"\` }
func Write() { json.Marshal(Row{}) }`,
  "Go: a test": `${GO}//- a_test.go
package m
func «TestOven»() {} ?? go test`,
  "Go: an example": `${GO}//- a.go
package m
type «Oven» struct{}
//- a_test.go
package m
func ExampleOven_Warm() {} ?? made from
func ExampleOvenDoor() {}`,
  "Rust: fields in macros and format attributes": `${RUST}
#[derive(Debug, thiserror::Error)]
#[error("no {«cups»} {«cups»:?} {{cups}} {}", .«cups»)] ??
pub struct Tray { pub «cups»: u8 }
pub fn all(tray: Tray, cups: u8) {
    vec![Tray { «cups»: cups }, Tray { «cups|next: cups» }];
    assert_eq!(tray, Tray { «cups»: 2 });
}
pub fn at() { std::mem::offset_of!(Tray, cups); } ??`,
  "Rust: a field that is serialised": `${RUST}
#[derive(Clone, serde::Serialize)]
pub struct Tray { pub «cups»: u8 } ?? serde::Serialize`,
  "Rust: the name of a type that is serialised": `${RUST}
#[derive(Clone, serde::Serialize)]
pub struct «Tray» { pub cups: u8 }`,
  "PHP: an accessor of Eloquent": `
    //- a.php
    <?php
    class User { public function «getFullNameAttribute»() {} }
    echo $user->full_name; ?? made from`,
  "PHP: a property that a base reads": `
    //- a.php
    <?php
    class User extends Model { protected $«fillable» = []; } ?? Model`,
  "Python: a setting in a class": `
    //- tests.py
    class TestConfig:
        «TESTING» = True ?? Flask`,
  "Python: the members of a mock": `
    //- client.py
    def «token»(): pass
    //- test_a.py
    from unittest.mock import Mock
    from web import Reply
    def test_a(client: Mock, reply: Reply):
        client.token.called ??
        client.return_value.token() ??
        Mock(token=1) ??
        reply.token(token=1)`,
  "Python: a test's parameter is no variable of a module, and a list of exports is renamed": `
    //- a.py
    __all__ = ["«logger»"]
    «logger» = 1
    //- test_a.py
    def test_a(logger): logger.x()`,
  "Python: a template names a view, and a URL does not": `
    //- app.py
    from flask import Flask
    app = Flask("a")
    @app.route("/sign-up")
    def «register»(): pass
    //- templates/a.html
    <a href="{{ url_for('register') }}">a</a> ??
    <form action="/sign-up"></form>`,
  "Python: an alias that marks a re-export, and a list of unknown exports": `
    //- a.py
    def «warm»(): pass
    //- b.py
    from a import «warm» as «warm»
    //- c.py
    from kit import heat as warm
    //- d.py
    from kit import *
    __all__ = ["warm"] ??`,
  "Python: a bare name is no member": `
    //- a.py
    class A:
        def «warm»(self): pass
    warm()`,
  "TypeScript: a record with the keys of a type": `
    //- a.ts
    export interface Slip { «owed»: number; by: string }
    type Key = keyof Slip;
    export const labels: Record<keyof Slip, string> = { «owed»: "a", by: "b" };
    export const errors: Partial<Record<Key, string>> = { «owed»: "a" };
    export const some: Record<Exclude<Key, "by">, string> = { «owed»: "a" };
    export const both = [labels.«owed», errors.«owed»];`,
  "TypeScript: a label is no use": `
    //- a.ts
    export function «warm»() {}
    warm: for (;;) break warm;`,
  "Go: a method goes with its interface, and a private name stays in its package": `${GO}//- a.go
package m
type Drier interface{ «dry»() }
type Pad struct{}
func (Pad) «dry»() {}
//- b/b.go
package b
import "github.com/x/kit"
func F() { for _, x := range kit.All() { x.y.dry() } }`,
  "PHP: a scope of Eloquent": `
    //- a.php
    <?php
    class User { public function «scopeActive»() {} }
    $query->where("active"); ?? spells it
    /** @see scopeActive */ ??`,
  "Dart: a link in a doc comment": `
    //- a.dart
    void «warm»() {}
    /// Calls [warm]. ??
    void f() {}`,
  "Swift: an extension of a library's type": `
    //- a.swift
    extension String: Loud { func «shout»() {} } ?? outside the project
    protocol Loud {}`,
  "Lua: an exported local keeps its key": `
    //- a.lua
    local function «warm»() end
    local function f(warm) return warm() end
    local function g() local warm = 1; return warm end
    local M = { warm = «warm», [«warm»] = "warm" }
    M.heat = «warm»
    «warm»(M.warm)
    return M
    //- b.lua
    local warm = require("a").warm
    warm()`,
  "Elixir: the modules under a module": `
    //- a.ex
    defmodule Shop.«Cart» do
      def f, do: Shop.«Cart».Item.g()
    end
    defmodule Shop.«Cart».Item do
      def g, do: 1
    end
    defmodule Shop do
      defmodule «Cart».Line do
      end
    end
    defmodule Other.Cart.Item do
    end`,
  "Ruby: a class that Rails loads by its name": `
    //- app/models/crate.rb
    class «Crate»; end ?? Rails`,
  "C#: a property that an attribute maps": `
    //- a.cs
    class Row { [Column] public int «Size» { get; set; } } ?? Column`,
  "TypeScript: the variable of a shorthand, and longer names": `
    //- a.ts
    export const «heat» = 1;
    export const all = { «heat|heat: next», $heat: 2 };
    class Kiln { #heat = 3 }`,
  "TypeScript: what a callback is given and returns": `
    //- a.ts
    export interface Slip { «owed»: number }
    function each(make: () => Slip, take: (slip: Slip) => void) {}
    const make = () => ({ «owed»: 1 });
    const take = (slip: { «owed»: number }) => {};
    each(make, take);
    type Some = Extract<keyof Slip, "«owed»">;`,
  "TypeScript: the elements of a collection, and one side of a union": `
    //- a.ts
    export interface Slip { «owed»: number; by: string }
    interface Debt { owed: number; since: number }
    function settle(all: Set<Slip>, either: Slip | Debt) {}
    const drafts = new Set<{ «owed»: number; by: string }>();
    const one = { «owed»: 1, by: "" };
    settle(drafts, one);
    const debt: Debt = { owed: 1, since: 2 };`,
  "TypeScript: members of what is surely no type of the project": `
    //- a.ts
    export class Kiln { «vent»() {} }
    import * as other from "./b";
    import { fan } from "kit";
    export const f = (text: string, pair: [1], map: Map<1, 1>) => [text.vent, pair.vent, map.vent];
    other.vent;
    fan.vent;
    vent();
    //- b.ts
    export const x = 1;`,
  "TypeScript: an object that is made for a library, alone or in a list": `
    //- a.ts
    import { start } from "kit";
    class Job { «tick»() {} }
    start(new Job()); ?? start
    start([{ jobs: 1 }]);
    new Map().set(1, new Job());`,
  "TypeScript: a member of a smaller type may match": `
    //- a.ts
    export interface Slip { «owed»: number; by: string }
    interface Part { owed: number } ?? match by
    interface More { owed: number; by: string; at: number } ?? match by`,
  "TypeScript: the inner name of a function": `
    //- a.ts
    export const «walk» = function «walk»() { «walk»(); };`,
  "Python: an attribute that only a relative assigns": `
    //- a.py
    class Base:
        def reset(self): self.«size» = 0
    class Crate(Base):
        «size» = 1
    class Tall(Crate):
        def grow(self): self.«size» = 2`,
  "Python: a list of exports names no member": `
    //- a.py
    class A:
        def «warm»(self): pass
    __all__ = ["warm"]`,
  "Python: a list of exports may mean either of two": `
    //- a.py
    def «warm»(): pass
    //- b.py
    def warm(): pass
    __all__ = ["warm"]`,
  "Java: a field is not called on a value of unknown type": `
    //- A.java
    class A {
      int «size»;
      Object f = x -> x.size();
      Object g = x -> x.size; ??
    }`,
  "Java: an override of a generic method": `
    //- A.java
    interface Sink<T> { void «put»(T item); }
    class Bin implements Sink<String> { @Override public void «put»(String item) {} }`,
  "Go: an interface without a name may ask for a method": `${GO}//- a.go
package m
type Pad struct{}
func (p Pad) «dry»() { p.«dry»() }
func use(any interface{ dry() }) {} ??`,
  "Go: a method of an embedded type is not overridden": `${GO}//- a.go
package m
type Pad struct{}
func (p Pad) «dry»() { p.«dry»() }
type Desk struct{ Pad }
func (d Desk) dry() {}`,
  "Rust: the variable of a shorthand": `${RUST}
pub const «cups»: u8 = 1;
pub struct Tray { cups: u8 }
pub fn make() -> Tray { Tray { «cups|cups: next» } }`,
  "TypeScript: a selector is no key": `
    //- a.ts
    export class Slip { «owed» = 1 }
    export const all = ["#owed", "$owed"];`,
  "TypeScript: an object that is handed on in a list, or to what a test has narrowed": `
    //- a.ts
    import { start, stop } from "kit";
    interface Job { «delay»: number }
    const jobs: Job[] = [];
    start(jobs); ?? start
    export function f(job: Job) {
      if (stop) stop(job); ?? stop
    }`,
  "PHP: a constant's case matters": `
    //- a.php
    <?php
    const «LIMIT» = 1;
    class Limit {}
    echo «LIMIT», new Limit();`,
  "Python: a list of exports whose name is bound twice": `
    //- a.py
    def «warm»(): pass
    //- b.py
    from a import «warm» as heat
    def warm(): pass
    __all__ = ["warm"] ??`,
  "Python: a setting that is read through Django": `
    //- site/settings.py
    «LIMIT» = 1 ?? Django
    //- a.py
    from django.conf import settings
    print(settings.«LIMIT», settings.«LIMIT»)`,
  "Java: a marked override of the project's is no doubt, and a used accessor is none": `
    //- A.java
    class Base { public void «setHeat»(int a) {} }
    class A extends Base { @Override public void «setHeat»(int a) { super.«setHeat»(a); } }`,
  "Go: a method of an interface without a name": `${GO}//- a.go
package m
func use(any interface{ «dry»() }) { any.«dry»() }
type Pad struct{}
func (p Pad) dry() {} ??`,
  "Java: a field does not go with a related method": `
    //- A.java
    class Base { int «size»; }
    class A extends Base { int size() { return «size»; } }`,
  "Kotlin: a property goes with its override": `
    //- a.kt
    interface Sized { val «size»: Int }
    class Box(override val «size»: Int) : Sized`,
};

test.each([
  ["would no longer see the field", `${GO}//- a.go\npackage m\ntype Pad struct{ «Size» int }`, "size"],
  ["not a name that can be changed", "//- a.rb\nclass A\n  def «+»(x); end\nend", "plus"],
  ["already called", "//- a.py\ndef «warm»(): pass", "warm"],
  [
    "b.ts:2 has a syntax error",
    '//- a.ts\nexport function «warm»() {}\n//- b.ts\nimport { warm } from "./a";\nexport const x;',
    "heat",
  ],
  ["outside the project", "//- A.java\nclass A extends Kit { @Override void «warm»() {} }", "heat"],
  ["outside the project", "//- a.py\nfrom kit import Kit\nclass A(Kit):\n    def «warm»(self): super().warm()", "heat"],
  ["collide", "//- a.py\nclass A:\n    def «warm»(self): pass\n    def f(self): self.heat = 1", "heat"],
  ["named after its file", "//- Card.vue\n<template><i /></template>\n<!-- «Card» -->", "Tile"],
])("refuses: %s", async (reason, fixture, newName) => {
  expect((await renameIn(fixture, newName)).refusal).toContain(reason);
});

test("code in a notebook is listed", async () => {
  const cells = [{ cell_type: "code", source: ["warm()"] }];
  const { possible } = await renameIn(
    `//- a.py\ndef «warm»(): pass\n//- n.ipynb\n${JSON.stringify({ nbformat: 4, cells })}`,
  );
  expect(possible).toEqual([{ file: "n.ipynb", line: 1 }]);
});

test.each(Object.entries(RULES))("%s", async (_, fixture) => {
  const reasons = [...fixture.matchAll(DOUBT)].map(([, words]) => words);
  const newName = /«test_\w+\|(\w+)»/.exec(fixture)?.[1];
  const marked = filesOf(fixture.replace(DOUBT, MARKED));
  const { files, wanted, refusal, possible } = await renameIn(fixture.replace(DOUBT, ""), newName);
  expect(refusal).toBeUndefined();
  expect(files).toEqual(wanted);
  const doubted = Object.entries(marked).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => (line.endsWith(MARKED) ? `${file}:${index + 1}` : [])),
  );
  const byPlace = Object.groupBy(possible, ({ file, line }) => `${file}:${line}`);
  expect(Object.keys(byPlace).sort()).toEqual(doubted.toSorted());
  for (const [index, place] of doubted.entries())
    expect(byPlace[place].map(({ reason }) => reason).join(" ")).toContain(reasons[index] ?? "");
});
