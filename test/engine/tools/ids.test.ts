import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { scratch, writeFiles } from "../../support/project.ts";

const projectWith = (files) => engineIn(writeFiles(scratch(), files));
const pen = (...members) => ({ "Pen.java": ["class Pen {", ...members, "  class Nib { void write() {} }", "}"] });
const BY_COUNT = "  void write(int count) { dip(); }";
const BY_LABEL = "  void write(String label) {}";

test.each([
  ["source_body", { node_id: "Pen.java#Pen.write" }],
  ["callers", { node_id: "Pen.java#Pen.write" }],
  ["replace_symbol", { symbol: "Pen.java#Pen.write", new_source: "void write() {}", dry_run: true }],
  ["rename_symbol", { node_id: "Pen.java#Pen.write", new_name: "draw" }],
])("%s finds an id that two overloads share ambiguous", async (name, args) => {
  const { data } = await projectWith(pen(BY_COUNT, BY_LABEL)).tool(name, args);
  expect(data.problem.details.candidates.toSorted().toReversed()).toEqual([
    "Pen.java#Pen.write(int count)",
    "Pen.java#Pen.write(String label)",
  ]);
});

test.each([
  ["as it was", BY_COUNT, false],
  ["edited", BY_COUNT.replace("dip", "shake"), true],
])("a fact finds its code, %s, after an overload was put before it", async (_, method, code_changed) => {
  const { root, tool } = projectWith(pen(BY_COUNT));
  await tool("fact_store_add", { content: "It dips first.", entities: ["Pen.java#Pen.write"] });
  writeFiles(root, pen(BY_LABEL, method));
  const { hits } = (await tool("fact_store_list")).data;
  expect(hits).toMatchObject([{ entities: ["Pen.java#Pen.write(int count)"], code_changed }]);
});

const SHOP = projectWith({
  "x.cpp": "namespace a { struct B { void c() {} }; void B::d() {} }\nnamespace z::a2 { struct B { void c() {} }; }",
  "y.h": "namespace z::a2 { struct Gate {}; }",
  "y.cpp": '#include "y.h"\nusing namespace z::a2;\nvoid Gate::lift() {}',
  "z.cpp": "void z::a2::drop() {}",
  "X.cs": "namespace Shop.Orders;\nclass Cart { void Add() {} }",
  "Y.cs": "namespace Shop.Wishes { class Cart { void Add() {} } }",
  "X.java": "package com.shop;\nclass Till { void open() {} }",
  "Y.kt": "package org.shop\nclass Till { fun open() {} }",
  "Z.scala": "package net\npackage shop\nclass Till { def open(): Unit = {} }",
  "x.php": "<?php\nnamespace App\\Models;\nclass User { static function find() {} }",
  "y.php": "<?php\nnamespace App\\Views;\nclass User { static function find() {} }",
  "x.rb": "module Farm\n  class Barn\n    def fill; end\n  end\nend\nclass Farm::Silo\n  def fill; end\nend\n",
  "x.ex": "defmodule Farm.Well do\n  def draw(x), do: x\nend\n",
  "x.ts": "namespace Geo.Flat { export function area() {} }\nexport function area() {}",
  "farm/__init__.py": "def sow(): ...\n",
  "farm/field.py": "def sow(): ...\n",
  "rs/Cargo.toml": '[package]\nname = "big-kiln"\nversion = "0.1.0"\n',
  "rs/src/lib.rs": "pub mod oven;\npub fn heat() {}\n",
  "rs/src/oven/mod.rs": "pub mod door;\npub fn heat() {}\n",
  "rs/src/oven/door.rs": "pub fn heat() {}\npub struct Door;\nimpl Door { pub fn shut(&self) {} }\n",
  "go/go.mod": "module example.test/mill\n",
  "go/wheel/a.go": "package wheel\ntype Axle struct{}\nfunc (a *Axle) Turn() {}\nfunc Spin() {}\n",
  "go/v2/a.go": "package stone\nfunc Spin() {}\n",
});

test.each([
  ["a::B::c", "x.cpp#B.c"],
  ["::z::a2::B::c()", "x.cpp#B~2.c"],
  ["a::B::d", "x.cpp#B.d"],
  ["z::a2::Gate::lift", "y.cpp#Gate.lift"],
  ["z::a2::drop", "z.cpp#a2.drop"],
  ["Shop.Orders.Cart.Add", "X.cs#Cart.Add"],
  ["global::Shop.Wishes.Cart", "Y.cs#Cart"],
  ["com.shop.Till#open", "X.java#Till.open"],
  ["org.shop.Till.open", "Y.kt#Till.open"],
  ["net.shop.Till.open", "Z.scala#Till.open"],
  ["\\App\\Models\\User::find", "x.php#User.find"],
  ["Farm::Barn#fill", "x.rb#Farm.Barn.fill"],
  ["Farm::Silo#fill", "x.rb#Silo.fill"],
  ["Farm.Well.draw", "x.ex#Farm.Well.draw"],
  ["Geo.Flat.area", "x.ts#Geo.Flat.area"],
  ["farm.sow", "farm/__init__.py#sow"],
  ["farm.field.sow", "farm/field.py#sow"],
  ["crate::oven::door::Door::shut", "rs/src/oven/door.rs#Door.shut"],
  ["big_kiln::oven::heat", "rs/src/oven/mod.rs#heat"],
  ["big_kiln::heat", "rs/src/lib.rs#heat"],
  ["example.test/mill/wheel.Spin", "go/wheel/a.go#Spin"],
  ["wheel.(*Axle).Turn", "go/wheel/a.go#Axle.Turn"],
  ["stone.Spin", "go/v2/a.go#Spin"],
  ["other::B::c", undefined],
  ["example.test/other/wheel.Spin", undefined],
])("the name %s, given with its namespace, is %s", async (node_id, id) => {
  expect((await SHOP.tool("source_body", { node_id })).data.node_id).toBe(id);
});
