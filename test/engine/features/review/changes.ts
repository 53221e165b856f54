/**
 * Changes to a small project in each resolved language. `«old¦new»` is what differs, in a text or a path. A line that
 * ends in `<- removed` is a site of a certain break of that kind, `<- removed?` of a possible one, and no other line is a site.
 */
import { filesOf } from "../../../support/fixture.ts";

const MARK = / +<- (.*)$/;

const FIXTURES = {
  typescript: `
    //- package.json
    { "name": "depot", "type": "module" }
    //- lib.ts
    export function fee(km: number«¦, zone: string») { return km; }
    export function optional(a: number«¦, b?: number, c = 1») { return a; }
    export function relabelled(«from¦to»: string) {}
    export function shorter(a: number«, b?: number¦») {}
    export function retyped(a: «string¦Label») {}
    export function «oldName¦newName»() { return 7; }
    «export ¦»function hidden() {}
    «export function size() { return [1, 2]; }¦»
    export function done(value: void) {}
    export const typed: (a: number, b: number) => void = (a«, b¦») => {};
    export class Kiln {
      constructor(heat: number«¦, hours: number») {}
      «cool() { return "slowly"; }¦»
      «toString() { return "kiln"; }¦»
      «¦private »vent() {}
    }
    export class Chill { rest() {} }
    export class Oven« extends Chill¦» {}
    //- user.ts
    import { done, fee, Kiln, optional, Oven, relabelled, retyped, shorter, typed } from "./lib";
    import { oldName } from "./lib";  <- renamed
    import { hidden } from "./lib";  <- hidden
    «import { size } from "./lib";¦»
    «¦import { nothing } from "./lib";»  <- import
    «¦import "./nowhere";»  <- import
    «¦import "./generated/client";»  <- import?
    fee(3 < 12 ? 1 : 2);  <- signature
    fee(2«¦, "a"»); optional(1); relabelled("a"); shorter(1); «¦done(); typed(1, 2);»
    «¦optional();»  <- signature
    // @ts-expect-error
    «¦relabelled();»
    shorter(1, 2);  <- signature
    retyped("a");  <- signature?
    oldName();  <- renamed
    hidden();  <- hidden
    «print(size());¦for (const size of [1]) print(size);»
    export const unrelated = (other) => other.oldName();
    const kiln = new Kiln(1);  <- signature
    kiln.cool();  <- removed
    kiln.toString();
    kiln.vent();  <- hidden
    new Oven().rest();  <- hidden
    //- loose.js
    import { fee } from "./lib";
    fee(1);  <- signature?
    «¦fee();»
    //- shapes.ts
    export interface Shape { area(): number; «¦edge(): number; label?(): string» }
    export class Square implements Shape { area() { return 1; } }  <- member
    export class Disc implements Shape { area() { return 1; } «¦edge() { return 1; }» }
    export abstract class Half implements Shape { area() { return 1; } «¦abstract edge(): number;» }
    export interface Order { id: number; «¦owner: string; note?: string» }
    export function place(order: Order) {}
    export function amend(order: Partial<Order>) {}
    export type Props = { title: string; «¦tone: string» };
    export function Card(props: Props) { return null; }
    //- orders.tsx
    import { amend, Card, place, type Order } from "./shapes";
    place({ id: 1 });  <- member
    place({ id: 2«¦, owner: "a"» }); amend({ id: 3 }); place({ id: 4 } as Order);
    export const again = (order: Order) => place({ ...order, id: 5 });
    export const lacking = <Card title="a" />;  <- member
    export const whole = (props) => <Card {...props} />;
    //- parts/index.ts
    «export * from "./bolt";¦»
    export { «default as nut¦nut» } from "./nut";
    «export { wait } from "./wait";¦export { wait } from "timing-kit";»
    //- parts/bolt.ts
    export function bolt() {}
    //- parts/nut.ts
    export «default ¦»function nut() {}
    //- «parts/wait.ts¦»
    export function wait(ms: number) { return ms; }
    //- build.ts
    import { bolt } from "./parts";  <- hidden
    import nut from "./parts/nut";  <- hidden
    import { wait } from "./parts";
    import "./«old¦old»/setup";  <- removed
    «function throttle(run) { return run; }¦import { throttle } from "timing-kit";»
    «function structuredClone(value) { return { ...value }; }¦»
    «function listed() { return "gone"; }¦»
    export const onType = throttle(() => wait(structuredClone(1)));
    export { listed };  <- removed
    //- «old/setup.ts¦»
    console.log("ready");
    //- «old/frame.tsx¦frame.tsx»
    export const ROWS = 3;
    export function Frame({ children }) { return <div>{children}</div>; }
    //- page.tsx
    import { Frame, ROWS } from "./«old/¦»frame";
    export const page = (
      <Frame>
        <p>Files in docs/* are public</p>
      </Frame>
    );
    //- gear.ts
    export function first() { return 1; «}¦»
    export function second() { return 2; }
    «¦second(;»  <- syntax
    //- mesh.ts
    import { second } from "./gear";
    second();`,
  python: `
    //- kiln/__init__.py
    «from .heat import warm¦»
    //- kiln/heat.py
    from dataclasses import dataclass, field
    from library import Model, patched
    def warm(minutes): return minutes
    def bake(«heat¦degrees»): pass
    def fire(load, «¦*, »heat=1): pass
    def stack(top: «Optional[List[int]]¦list[int] | None, **more»): pass
    «def round(number): return int(number + 0.5)¦»
    @patched
    def wrapped(a«¦, b»): pass
    def level(): return round(2.5)
    @dataclass
    class Firing:
        heat: int
        «¦hours: int»
        «¦notes: list = field(default_factory=list)»
    class Chill:
        def cool(self): return "slowly"
    class Oven«(Chill)¦»:
        def __init__(self«¦, size»):
            «self.rack = []¦»
            self.door = 1
        def open(self, wide«¦, fast»): pass
        «def hook(self): raise NotImplementedError¦»
        def run(self): self.hook()  <- removed?
    class Small(Oven):
        def hook(self): pass
    class Pot(Model):
        glaze = 1
        «def save(self): super().save()¦»
        «def weigh(self): return self.glaze * 2¦»
    //- «kiln/old.py¦»
    LIMIT = 3
    //- use.py
    «import os¦»
    from kiln import warm  <- hidden
    from kiln.heat import Firing, Oven, Pot, bake, fire, stack, wrapped
    import kiln.old  <- removed
    «¦from kiln.heat import nothing»  <- import
    def go(options, fan):
        os.getcwd()  <- removed
        bake(1); fire(1, heat=2); stack(1); bake(**options); Firing(*options)
        bake(heat=1)  <- signature
        fire(1, 900)  <- signature
        «¦stack()»  <- signature
        wrapped(1)  <- signature?
        Firing(heat=1)  <- signature
        oven = Oven()  <- signature
        print(oven.rack, "racks")  <- removed
        oven.cool()  <- hidden
        Oven.open(oven, True)  <- signature
        fan.cool(); Pot().save()
        Pot().weigh()  <- removed?
    //- test_use.py
    from kiln.heat import stack
    def test_refuses():
        with raises(TypeError):
            «pass¦stack()»
    //- plugins.py
    from abc import ABC, abstractmethod
    class Plugin(ABC):
        name = 1
        «¦@abstractmethod»
        «¦def start(self): ...»
    class Middle(Plugin): pass
    class Leaf(Middle): pass  <- member
    Leaf()
    //- merged.py
    «¦<<<<<<< ours»  <- syntax
    def kept(): return 1
    «¦=======»
    «¦>>>>>>> theirs»`,
  go: `
    //- go.mod
    module example.test/mill
    //- grind/grind.go
    package grind
    «func Tare(n int) int { return n - 1 }¦»
    «func min(a, b int) int { return a + b }¦»
    func Least() int { return min(1, 2) }
    func Label(«site¦place» string) string { return "label" }
    func Sift(a int«¦, b int») {}
    func Pair() (int, int) { return 1, 2 }
    type Job struct {
    	Name string
    	«Glaze string¦»
    	«Stone string¦»
    }
    type Shape interface {
    	Area() int
    	«¦Edge() int»
    }
    type Box struct{}  <- member
    func (b Box) Area() int { return 1 }
    var _ Shape = Box{}
    type Disc struct{}
    func (d Disc) Area() int { return 1 }
    «¦func (d Disc) Edge() int { return 1 }»
    type Field struct{}  <- member?
    func (f Field) Area() int { return 2 }
    func serve(path string«¦, port int») {}
    func routes() { handle("/", serve) }  <- signature?
    //- main.go
    package main
    import "example.test/mill/grind"
    func fill(out *int) {
    	*out = grind.Tare(3)  <- removed
    	grind.Label("a"); «¦grind.Sift(grind.Pair())»
    	grind.Sift(grind.Least())  <- signature
    	«¦grind.Nothing()»  <- import
    	Glaze := "a"
    	job := grind.Job{Name: Glaze«, Glaze: Glaze¦»}
    	println(job.Stone)  <- removed
    	_ = grind.Job{Stone: "b"}  <- removed
    }`,
  rust: `
    //- Cargo.toml
    [package]
    name = "kiln"
    //- src/lib.rs
    pub mod parts;
    mod errs;
    «pub use errs::Fault;¦»
    pub mod user;
    //- src/errs.rs
    pub enum Fault { Crack }
    //- src/parts.rs
    «pub fn fire() -> u8 { 1 }¦pub use next::fire;»
    «pub ¦»fn secret() {}
    pub fn soak(hours: u8«¦, heat: u8») { println!("soaking"); }
    pub enum Event { Lit { heat: u8«¦, hours: u8» }«, Out¦» }
    «¦#[derive(Default)]»
    pub struct Tray { pub cups: u8«¦, pub lids: u8, #[cfg(test)] pub spare: u8» }
    «impl Default for Tray { fn default() -> Self { Tray { cups: 0 } } }¦»
    impl Tray { pub fn tilt(&self«¦, by: u8») {} «pub fn empty(&self) -> bool { true }¦» }
    pub trait Lid { fn shut(&self); «¦fn lock(&self); fn rest(&self) {}» }
    pub struct Jar;  <- member
    impl Lid for Jar { fn shut(&self) {} }
    pub enum Glaze { Matte, Gloss«¦, Satin» }
    fn shine(glaze: Glaze) -> u8 { match glaze { Glaze::Matte => 0, Glaze::Gloss => 9 } }  <- member?
    fn is_matte(glaze: Glaze) -> bool { matches!(glaze, Glaze::Matte) }
    pub trait Handle { «fn lift(&self, high: bool);¦» }
    pub struct Options { «pub quiet: bool¦» }
    fn is_quiet() -> bool { Options::parse().quiet }  <- removed?
    pub struct Mug;
    impl Handle for Mug { fn lift(&self, high: bool) {} }  <- member
    //- src/user.rs
    use crate::Fault;  <- hidden
    use crate::parts::{self, Event, Tray};
    «¦use crate::parts::nothing;»  <- import
    pub fn run(tray: Tray) {
        parts::fire(); Tray::default(); Tray { cups: 1, ..tray };
        parts::secret();  <- hidden
        parts::soak(1);  <- signature
        Event::Lit { heat: 1 };  <- signature
        Event::Out;  <- removed
        Tray { cups: 1 };  <- signature
        «¦Tray { cups: 1, lids: 2 }; Tray::tilt(&tray, 1);»
        Tray::tilt(&tray);  <- signature
        tray.tilt();  <- signature
        tray.empty();  <- removed
    }`,
  java: `
    //- shop/Crate.java
    package shop;
    public class Crate implements java.io.Serializable {
      public Crate(String label«¦, int size») {}
      public void write(int a«¦, int b») {}
      public void write(String a, String b, String c) {}
      «public void seal() { write("a", "b", "c"); }¦»
      «@Override public String toString() { return "crate"; }¦»
      «public¦private» void peek() {}
    }
    //- shop/Tag.java
    package shop;
    «¦@lombok.Getter»
    public class Tag {
      private String text;
      «public String getText() { return text; }¦»
      «¦Tag(int size) {}»
    }
    //- «shop/Lid.java¦»
    package shop;
    public class Lid { int width; }
    //- shop/Shape.java
    package shop;
    interface Shape { int area(); int scale(«¦int by»); «¦default int edge() { return 1; }» }
    class Square implements Shape { public int area() { return 1; } public int scale() { return 1; } }  <- member
    class Disc implements Shape { «public int area() { return 3; }¦» public int scale(«¦int by») { return 1; } }  <- member
    class Ring implements Shape { public int area() { return 2; } public int scale(«¦int by») { return 1; } }
    interface Named { «String name();¦» }
    class Pin implements Named { @Override public String name() { return null; } }  <- member
    class Peg implements Named { public String name() { return "peg"; } }
    class Task implements Runnable { @Override public void «run¦start»() {} }  <- member?
    //- app/Packer.java
    package app;
    import shop.Crate;
    import shop.Lid;  <- removed
    class Packer {
      void pack(shop.Tag tag) {
        Crate crate = new Crate("a");  <- signature
        crate.write(1);  <- signature
        crate.write("", "", ""); crate.toString(); tag.getText();
        crate.seal();  <- removed
        crate.peek();  <- hidden
      }
    }`,
  kotlin: `
    //- lib/Oven.kt
    package lib
    class Oven(val heat: Int«¦, val hours: Int») {
        «fun cool() = "slowly"¦»
        fun each(times: Int«¦, pause: Int = 0», run: () -> Unit) {}
    }
    fun bake(«heat¦degrees»: Int) {}
    //- app/Use.kt
    package app
    import lib.*
    fun use(oven: Oven) {
        Oven(1)  <- signature
        oven.cool()  <- removed
        oven.each(1) { }  <- signature?
        bake(1)
        bake(heat = 1)  <- signature
    }`,
  scala: `
    //- Oven.scala
    package lib
    object Oven {
      «def cool(): String = "slowly"¦»
      def bake(heat: Int«¦, hours: Int»): Int = heat
    }
    //- Use.scala
    package lib
    object Use {
      def first(): String = Oven.cool()  <- removed
      def second(): Int = Oven.bake(1)  <- signature
    }`,
  csharp: `
    //- Oven.cs
    namespace Lib;
    public class Oven {
      public Oven(int heat«¦, int hours») {}
      «public string Cool() => "slowly";¦»
      public void Bake(int «heat¦degrees»«¦, int fan = 0») {}
    }
    public struct Spot { «¦public Spot(int x) {}» }
    public interface ILid { «¦void Shut();» }
    public class Jar : ILid {}  <- member
    //- Use.cs
    using Lib;
    class Use {
      void Run() {
        var oven = new Oven(1);  <- signature
        oven.Cool();  <- removed
        oven.Bake(1); new Spot();
        oven.Bake(heat: 1);  <- signature
      }
    }`,
  cpp: `
    //- oven.h
    «const char* cool();¦»
    int bake(int heat«¦, int hours»);
    int rest(int minutes«¦, int more = 0»);
    struct Oven { int door; «int rack;¦» };
    //- oven.cc
    #include "oven.h"
    «const char* cool() { return "slowly"; }¦»
    int bake(int heat«¦, int hours») { return heat; }
    int rest(int minutes«¦, int more») { return minutes; }
    //- use.cc
    #include "oven.h"
    int use(Oven oven) {
      cool();  <- removed
      bake(1);  <- signature
      rest(1);
      return oven.rack;  <- removed
    }`,
  ruby: `
    //- oven.rb
    class Oven
      def initialize(heat«¦, hours»); end
      «def cool; "slowly"; end¦»
      «def door; @frame.door; end¦delegate :door, to: :frame»
      def bake(tray«¦, fan:»); end
      def set(«options¦options, more = 1»); end
    end
    //- use.rb
    require_relative "oven"
    def use
      oven = Oven.new(1)  <- signature
      oven.cool  <- removed
      oven.bake(1)  <- signature
      oven.set(heat: 1, fan: 2)
      oven.door
    end`,
  php: `
    //- oven.php
    <?php namespace Lib;
    class Oven {
      function __construct($heat«¦, $hours») {}
      «function cool() { return "slowly"; }¦»
      function bake($tray«, $fan¦») {}
    }
    «function light() { return 1; }¦»
    //- use.php
    <?php namespace Lib;
    function run() {
      $oven = new Oven(1);  <- signature
      $oven->cool();  <- removed
      $oven->bake(1, 2);
      light();  <- removed
    }`,
  swift: `
    //- Sources/Home/Oven.swift
    class Oven {
      «func cool() -> String { return "slowly" }¦»
      func bake(heat: Int«¦, hours: Int») {}
      func rest(for «minutes¦time»: Int«¦, more: Int = 0») {}
    }
    //- Sources/Home/Use.swift
    func use(oven: Oven) {
      oven.cool()  <- removed
      oven.bake(heat: 1)  <- signature
      oven.rest(for: 1)
    }`,
  dart: `
    //- lib/oven.dart
    class Oven {
      Oven(int heat«¦, int hours»);
      «String cool() => "slowly";¦»
      void bake({int fan = 0«¦, required int heat»}) {}
    }
    //- lib/use.dart
    import 'oven.dart';
    void use(Oven oven) {
      Oven(1);  <- signature
      oven.cool();  <- removed
      oven.bake(fan: 1);  <- signature
    }`,
  lua: `
    //- oven.lua
    local M = {}
    «function M.cool() return "slowly" end¦»
    function M.bake(heat«¦, hours») end
    return M
    //- use.lua
    local oven = require("oven")
    oven.cool()  <- removed
    oven.bake(1)  <- signature?`,
  elixir: `
    //- lib/oven.ex
    defmodule Oven do
      «def cool(), do: "slowly"¦»
      def bake(heat«¦, hours»), do: heat
      def rest(minutes«¦, more \\\\ 0»), do: minutes
    end
    //- lib/use.ex
    defmodule Use do
      def first(), do: Oven.cool()  <- removed
      def second(), do: Oven.bake(1)  <- signature
      def third(), do: 1 |> Oven.rest()
    end`,
  bash: `
    //- oven.sh
    «cool() { echo "slowly"; }¦»
    bake() { echo "baking"; }
    //- use.sh
    source ./oven.sh
    cool  <- removed
    bake 1`,
};

export function changeOf(fixture) {
  const side = (text, which) => text.replace(/«(.*?)¦(.*?)»/g, which);
  const change = { before: {}, after: {}, marked: {} };
  for (const [paths, marked] of Object.entries(filesOf(fixture))) {
    const lines = marked.split("\n");
    const text = lines.map((line) => line.replace(MARK, "")).join("\n");
    if (side(paths, "$1")) change.before[side(paths, "$1")] = side(text, "$1");
    if (side(paths, "$2")) change.after[side(paths, "$2")] = side(text, "$2");
    for (const [index, line] of lines.entries()) {
      if (MARK.test(line)) change.marked[`${side(paths, "$2")}:${index + 1}`] = MARK.exec(line)[1];
    }
  }
  return change;
}

export const CHANGES = Object.entries(FIXTURES).map(([language, fixture]) => [language, changeOf(fixture)]);
