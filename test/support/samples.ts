import { filesOf } from "./fixture.ts";

/**
 * A small project for each link group, with the same story in all: `Gate` extends `Door`, `build` makes one, and a
 * third file calls through both. The names repeat on purpose, so that a random edit often changes what a call means.
 */
const PROJECTS = {
  typescript: `
    //- tsconfig.json
    { "compilerOptions": { "paths": {
      "@app/*": ["./lib/*"]
    } } }
    //- lib/door.ts
    export class Door { open() {} shut() {} }
    export class Gate extends Door { open() { this.shut(); } }
    //- lib/make.ts
    import { Door, Gate } from "./door";
    export function build() { return new Gate(); }
    export function spare(): Door { return build(); }
    //- lib/index.ts
    export * from "./make";
    export { Door } from "./door";
    //- visit.js
    import { build, spare } from "@app/index";
    export function visit(thing) { build().open(); spare().shut(); thing.open(); }
    //- Hall.vue
    <script setup>
    import { build } from "./lib/make";
    </script>
    <template><p @click="build().open()" /></template>
    //- Porch.svelte
    <script>
    import { spare } from "./lib";
    </script>
    <p>{spare().shut()}</p>
    //- Yard.astro
    ---
    import Porch from "./Porch.svelte";
    import { build } from "./lib";
    ---
    <Porch gate={build()} />`,
  python: `
    //- src/pyproject.toml
    [project]
    //- src/house/__init__.py
    from .make import *
    //- src/house/door.py
    class Door:
        def open(self): ...
        def shut(self): ...
    class Gate(Door):
        def open(self): self.shut()
    //- src/house/make.py
    from house.door import Door, Gate
    def build(): return Gate()
    def spare() -> Door: return build()
    //- visit.py
    from house import build, spare
    def visit(thing): build().open(); spare().shut(); thing.open()
    //- tour.ipynb
    {"nbformat": 4, "metadata": {}, "cells": [
    {"cell_type": "code", "source": ["from house import build\\n", "build().shut()"]}
    ]}`,
  go: `
    //- go.mod
    module example.test/house
    //- lib/door.go
    package lib
    type Opener interface { Open() }
    type Door struct{}
    func (d Door) Open() {}
    func (d Door) Shut() {}
    type Gate struct{ Door }
    //- lib/make.go
    package lib
    func Build() Gate { return Gate{} }
    func Spare() Opener { return Build() }
    //- visit.go
    package main
    import "example.test/house/lib"
    func visit() { lib.Build().Shut(); lib.Spare().Open() }`,
  java: `
    //- pom.xml
    <project><artifactId>house</artifactId></project>
    //- lib/Door.java
    package lib;
    public class Door { public void open() {} public void shut() {} public void shut(int force) {} }
    class Gate extends Door { public void open() { shut(); } }
    //- lib/Make.java
    package lib;
    public class Make {
      public static Gate build() { return new Gate(); }
      public static Door spare() { return build(); }
    }
    //- app/Visit.java
    package app;
    import static lib.Make.*;
    class Visit { void visit() { build().open(); spare().shut(1); } }
    //- app/Tour.kt
    package app
    import lib.Make
    fun tour() { Make.build().shut() }
    //- app/Walk.scala
    package app
    import lib._
    object Walk { def walk(): Unit = Make.spare().open() }`,
  rust: `
    //- Cargo.toml
    [package]
    name = "house"
    //- src/lib.rs
    pub mod door;
    mod make;
    pub use make::*;
    //- src/door.rs
    pub trait Door { fn open(&self); fn shut(&self) {} }
    pub struct Gate;
    impl Door for Gate { fn open(&self) { self.shut() } }
    //- src/make.rs
    use crate::door::{Door, Gate};
    pub fn build() -> Gate { Gate }
    pub fn spare() -> Box<dyn Door> { Box::new(build()) }
    //- tests/visit.rs
    use house::door::Door;
    fn visit() { house::build().open(); house::spare().shut(); }`,
  cpp: `
    //- lib/door.h
    struct Door { virtual void open(); void shut(); };
    struct Gate : Door { void open() { shut(); } };
    Gate build();
    //- lib/make.cc
    #include "door.h"
    void Door::open() {}
    void Door::shut() {}
    Gate build() { return Gate(); }
    //- visit.cc
    #include "lib/door.h"
    void visit(Door* spare) { build().open(); spare->shut(); }`,
  ruby: `
    //- lib/door.rb
    class Door; def open; end; def shut; end; end
    class Gate < Door; def open; shut; end; end
    //- lib/make.rb
    require_relative "door"
    module Make; def self.build; Gate.new; end; end
    class Door; def spare; self; end; end
    //- visit.rb
    require "make"
    def visit(thing); Make.build.open; Door.new.spare.shut; thing.open; end
    //- views/door.html.erb
    <p><%= @door.open %></p>`,
  bash: `
    //- lib/door.sh
    open() { shut; }
    shut() { :; }
    //- lib/make.sh
    source ./door.sh
    build() { open; }
    //- visit.sh
    source lib/make.sh
    build; shut`,
  csharp: `
    //- lib/lib.csproj
    <Project></Project>
    //- lib/Door.cs
    namespace Lib;
    public class Door { public virtual void Open() {} public void Shut() {} }
    public class Gate : Door { public override void Open() { Shut(); } }
    //- lib/Make.cs
    namespace Lib;
    public static class Make { public static Gate Build() => new Gate(); }
    //- Visit.cs
    using Lib;
    class Visit { void Run(Door spare) { Make.Build().Open(); spare.Shut(); } }`,
  php: `
    //- lib/door.php
    <?php namespace Lib;
    class Door { function open() {} function shut() {} }
    class Gate extends Door { function open() { $this->shut(); } }
    //- lib/make.php
    <?php namespace Lib;
    function build(): Gate { return new Gate(); }
    //- visit.php
    <?php
    use function Lib\\build;
    function visit($thing) { build()->shut(); $thing->open(); }
    //- views/door.blade.php
    <p>{{ Lib\\build()->shut() }}</p>`,
  swift: `
    //- Sources/House/Door.swift
    class Door { func open() {} }
    class Gate: Door { override func open() { shut() } }
    //- Sources/House/Make.swift
    extension Door { func shut() {} }
    func build() -> Gate { return Gate() }
    //- Sources/House/Visit.swift
    func visit(spare: Door) { build().open(); spare.shut() }`,
  dart: `
    //- pubspec.yaml
    name: house
    //- lib/door.dart
    class Door { void open() {} void shut() {} }
    class Gate extends Door { void open() { shut(); } }
    //- lib/make.dart
    import 'door.dart';
    export 'door.dart';
    Gate build() => Gate();
    //- bin/visit.dart
    import 'package:house/make.dart';
    void visit(Door spare) { build().open(); spare.shut(); }`,
  lua: `
    //- lib/door.lua
    local Door = {}
    function Door.shut() end
    function Door.open() Door.shut() end
    return Door
    //- lib/make.lua
    local door = require("lib.door")
    function build() door.open() end
    //- visit.lua
    local function visit(thing) build(); require("lib.door").shut(); thing:open() end`,
  elixir: `
    //- lib/door.ex
    defmodule House.Door do
      def open(), do: shut()
      def shut(), do: :ok
    end
    //- lib/make.ex
    defmodule House.Make do
      import House.Door
      def build(), do: open()
    end
    //- visit.exs
    alias House.Door
    House.Make.build(); Door.shut()`,
  zig: `
    //- door.zig
    pub fn shut() void {}
    pub fn open() void { shut(); }
    //- visit.zig
    const door = @import("door.zig");
    fn visit() void { door.open(); }`,
};

/** By link group: paths and their texts. */
export const SAMPLES = Object.fromEntries(Object.entries(PROJECTS).map(([group, text]) => [group, filesOf(text)]));
