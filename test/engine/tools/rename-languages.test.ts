import { chmodSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorIn, filesIn } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { git, repository, scratch } from "../../support/project.ts";

/** `«old»` must take the new name, and `‹old›` must be listed as possible. `«old|text»` must become `text`, and `‹old|text›` is spelled `text`. */
const FILES = {
  "py/base.py": `__all__ = ["«Oven»"]
class «Oven»:
    «size» = 1
    def «warm»(self): pass
    def grow(self):
        self.«size» = 2
        return self.«size»
    @property
    def «door»(self): return 1
    @«door».setter
    def «door»(self, value): pass
    def __len__(self): return 0
def «light»(): pass
def «spare»(): pass
def shadowed():
    spark = 1
    «light»()
    len([])
`,
  "py/gas.py": `import threading
from base import «Oven», «light» as ignite
class Gas(«Oven»):
    «size» = 3
    def «warm»(self):
        super().«warm»()  # warm
class Sock:
    def warm(self): return "keeps warm"
def use(thing, oven: "«Oven»"):
    warm = oven.«warm»
    warm()
    thing.‹warm›()
    getattr(oven, "«warm»")
    getattr(thing, "‹warm›")
    ignite(light=1)
@dataclass
class Tin:
    «depth»: int
Tin(‹depth›=1)
print(size=1)
if threading:
    from base import «spare»
else:
    def «spare»(): pass
«spare»()
@makes_an_oven
def built(): pass
built.‹warm›()
class Job(threading.Thread):
    def run(self): pass
`,
  "py/check.py": `import typing as t
import base
«Heat» = t.TypeVar("«Heat»")
class «Tuple»(t.Generic[«Heat»]): pass
def pair(one: t.Tuple[int], other: «Tuple»[int]): pass
def check(monkeypatch, thing):
    monkeypatch.setattr(base, "«light»", None)
    monkeypatch.setattr("base.«Oven».«warm»", None)
    patch("gas.Sock.warm")
    patch("smtplib.light")
    patch.object(base.«Oven», "«size»")
    print("base.‹light›")
    def «poke»(): pass
    thing.poke("poke", «poke»)
`,
  "go/go.mod": "module example.test/y\ngo 1.22\n",
  "go/ink/ink.go": `package ink
type Drier interface{ «Dry»() }
type «Pad» struct{ «Wet» bool }
func (p *«Pad») «Dry»() { p.«Wet» = false }
func (p «Pad») String() string { return "Dry" }
func «Blot»() {}
`,
  "go/main.go": `package main
import "example.test/y/ink"
type desk struct{ ink.«Pad» }
func main() {
\tink.«Blot»()
\td := desk{«Pad»: ink.«Pad»{«Wet»: true}}
\td.«Pad».«Dry»()
}
`,
  "java/a/Pen.java": `package a;
public class «Pen» {
  public static class Cap {}
  public «Pen»() {}
  public void «write»(int count) {}
  public void write(String text) { «write»(1); }
  public void draw(int count) {}
  @Override public String toString() { return ""; }
}
`,
  "java/b/Quill.java": `package b;
import a.«Pen»;
import a.«Pen».Cap;
class Quill extends «Pen» implements Runnable {
  @Override public void «write»(int count) { write("x"); new «Pen»().«write»(2); }
  public void run() {}
  record Nib(int «width») { int twice() { return «width» + this.«width»; } }
  int of(Nib nib) { return nib.«width»(); }
}
`,
  "java/b/Desk.kt":
    "package b\nimport a.«Pen»\nfun «tidy»(pen: «Pen») { pen.«write»(3) }\nfun all() { «tidy»(«Pen»()) }\n",
  "java/c/Shelf.scala":
    "package c\ntrait Shelf { def «stack»(n: Int): Int }\nclass Low extends Shelf { override def «stack»(n: Int): Int = «stack»(n) }\n",
  "rust/Cargo.toml": '[package]\nname = "r"\n',
  "rust/src/lib.rs": `mod shape;
use crate::shape::{«Kind»::Flat, Area, Point};
/// \`\`\`
/// # let point = r::make_point();
/// point.«area»(); // the area
/// let of = |other| other.‹area›();
/// \`\`\`
pub fn make_point() -> Point { todo!() }
pub fn make(across: u8) -> u8 {
    let point = Point { «across|fresh: across» };
    let Point { «across|fresh: across» } = point;
    point.«area»() + point.«across» + across
}
`,
  "rust/src/shape.rs": `pub enum «Kind» { Flat }
pub struct Point { pub «across»: u8 }
pub trait Area { fn «area»(&self) -> u8; }
impl Area for Point { fn «area»(&self) -> u8 { 0 } }
impl Drop for Point { fn drop(&mut self) {} }
`,
  "cpp/lamp.h":
    "class «Lamp» {\n public:\n  «Lamp»();\n  ~«Lamp»();\n  void «dim»(int by);\n  void dim(double to);\n};\nint «glow»(int);\n",
  "cpp/lamp.cpp": `#include "lamp.h"
«Lamp»::«Lamp»() {}
«Lamp»::~«Lamp»() {}
void «Lamp»::«dim»(int by) {}
void «Lamp»::dim(double to) {}
int «glow»(int n) { «Lamp» lamp; lamp.«dim»(1); return «glow»(n); }
`,
  "ruby/cat.rb":
    "class «Cat»\n  def «purr»; end\n  def purr?; end\nend\nclass Lion < «Cat»\n  def «purr»; end\nend\n«Cat».new.«purr»\nputs :‹purr›\n",
  "sh/run.sh": "«clean»() { :; }\n«clean»\ntrap '‹clean›' EXIT\n",
  "cs/Till.cs": `namespace Shop;
public interface IPriced { int «Cost» { get; } int «Ring»(int n); }
public class «Till» : IPriced {
  public «Till»() {}
  ~«Till»() {}
  public int «Cost» { get; set; }
  public virtual int «Ring»(int n) => «Cost»;
  public int Ring(string text) => «Ring»(1);
}
public static class Tax { public static int «Levy»(int n) => n; }
public class «AuditAttribute» : System.Attribute {}
public class Roll : System.Collections.ICollection { public int «Count» => 0; } // ‹Count›
`,
  "cs/Kiosk.cs": `using Shop;
using static Shop.Tax;
/// <see cref="‹Till›"/>
[‹AuditAttribute|Audit›]
class Kiosk : «Till» {
  public override int «Ring»(int n) => base.«Ring»(«Levy»(n));
  «Till» Make() => new «Till» { «Cost» = 1 };
  string Say() => $"{«Levy»(2)}";
}
`,
  "php/Box.php": `<?php
namespace Post;
function «stamp»() {}
class «Crate» {
  public $«weight» = 0;
  public function __construct() {}
  public function «seal»() { return $this->«weight»; }
  public function open($weight) { return $weight; }
}
`,
  "php/Tied.php": "<?php\nnamespace Post;\nclass Tied {}\n",
  "php/send.php": `<?php
use Post\\«Crate»;
use function Post\\«stamp»;
class Parcel extends «Crate» {
  public $«weight» = 1;
  public function «seal»() { «stamp»(); return parent::«seal»(); }
}
$crate = new «Crate»();
$crate->‹seal|SEAL›();
call_user_func([$crate, '‹seal›']);
echo "{$crate->«weight»} $crate->«weight»";
$class = 'Post\\‹Crate›';
`,
  "swift/Boat.swift": `protocol Floats { var «draft»: Int? { get } }
class «Boat»: Floats {
  var «draft»: Int? = 1
  init() {}
  func «sail»(to port: Int) {}
  func show() {
    if let «draft» { print(«draft») }
  }
}
func «moor»(_ boat: «Boat») {}
`,
  "swift/Yacht.swift": `class Yacht: «Boat» {
  override func «sail»(to port: Int) { super.«sail»(to: port) }
}
extension «Boat» { func rest() { «moor»(«Boat»()) } }
`,
  "dart/kite.dart": `class «Kite» {
  final int «span»;
  «Kite»({this.«span» = 1});
  «Kite».small() : «span» = 0;
  void «soar»() { print('$«span»'); }
}
void «launch»(«Kite» kite) {}
`,
  "dart/park.dart": `import 'kite.dart' show «Kite», «launch»;
class Stunt extends «Kite» {
  Stunt({super.«span»});
  @override
  void «soar»() { super.«soar»(); }
}
void play() {
  «launch»(«Kite»(‹span›: 2));
  «Kite».small().«soar»();
  var «Kite»(:‹span›) = Stunt();
}
`,
  "lua/bell.lua": `local Bell = {}
Bell.__index = Bell
function Bell.«cast»() return setmetatable({}, Bell) end
function Bell:«toll»() end
return Bell
`,
  "lua/tower.lua": `local Bell = require("bell")
local Chime = setmetatable({}, { __index = Bell })
function Chime:«toll»() Bell.«toll»(self) end
Bell.«cast»():«toll»()
print("‹toll›")
`,
  "ex/tea.ex": `defmodule Cafe.Tea do
  @callback «pour»(integer) :: integer
  @spec «brew»(integer) :: integer
  def «brew»(0), do: 0
  def «brew»(n), do: «brew»(n - 1)
  def brew?(n), do: n
end
defmodule «Urn» do
  def fill(), do: 1
end
`,
  "ex/pot.ex": `defmodule Pot do
  @behaviour Cafe.Tea
  import Cafe.Tea, only: [«brew»: 1]
  @impl true
  def «pour»(n), do: «brew»(n)
  def all(), do: Enum.map([«Urn».fill()], &Cafe.Tea.«brew»/1)
  def late(), do: apply(Cafe.Tea, :«brew», [1])
end
defmodule Front do
  defdelegate ‹brew›(n), to: Cafe.Tea
end
defmodule Gate do
  @behaviour Plug
  def «admit»(conn), do: conn # ‹admit›
end
`,
};

const MARK = /[«‹]([^»›|]+)(?:\|([^»›]+))?([»›])/g;
const render = (name, fresh) =>
  Object.fromEntries(
    Object.entries(FILES).map(([path, text]) => [
      path,
      text.replace(MARK, (_, word, written, end) =>
        end === "›" ? (written ?? word) : word === name ? (written ?? fresh) : word,
      ),
    ]),
  );
const { root, tool, preview, apply } = editorIn(engineIn(repository(render())));

test.each([
  "py/base.py#Oven",
  "py/gas.py#Gas.warm",
  "py/base.py#Oven.size",
  "py/base.py#Oven.door",
  "py/base.py#light",
  "py/base.py#spare",
  "py/gas.py#Tin.depth",
  "py/check.py#Heat",
  "py/check.py#Tuple",
  "py/check.py#check.poke",
  "go/ink/ink.go#Blot",
  "go/ink/ink.go#Pad",
  "go/ink/ink.go#Pad.Dry",
  "go/ink/ink.go#Pad.Wet",
  "java/a/Pen.java#Pen.write(int count)",
  "java/b/Quill.java#Quill.Nib.width",
  "java/b/Desk.kt#tidy",
  "java/c/Shelf.scala#Shelf.stack",
  "rust/src/shape.rs#Kind",
  "rust/src/shape.rs#Point.across",
  "rust/src/shape.rs#Area.area",
  "cpp/lamp.h#Lamp",
  "cpp/lamp.cpp#Lamp.dim(int by)",
  "cpp/lamp.cpp#glow",
  "ruby/cat.rb#Cat",
  "ruby/cat.rb#Cat.purr",
  "sh/run.sh#clean",
  "cs/Till.cs#Till",
  "cs/Till.cs#Tax.Levy",
  "cs/Till.cs#IPriced.Ring",
  "cs/Till.cs#Till.Cost",
  "cs/Till.cs#Roll.Count",
  "cs/Till.cs#AuditAttribute",
  "php/Box.php#stamp",
  "php/Box.php#Crate",
  "php/Box.php#Crate.seal",
  "php/Box.php#Crate.weight",
  "swift/Boat.swift#Boat",
  "swift/Boat.swift#moor",
  "swift/Boat.swift#Boat.sail",
  "swift/Boat.swift#Boat.draft",
  "dart/kite.dart#Kite",
  "dart/kite.dart#launch",
  "dart/kite.dart#Kite.soar",
  "dart/kite.dart#Kite.span",
  "lua/bell.lua#Bell.cast",
  "lua/bell.lua#Bell.toll",
  "ex/tea.ex#Cafe.Tea.brew",
  "ex/pot.ex#Pot.pour",
  "ex/tea.ex#Urn",
  "ex/pot.ex#Gate.admit",
])("renames %s", async (node_id) => {
  const name = /(\w+)(\(.*)?$/.exec(node_id)[1];
  const new_name = /^[A-Z]/.test(name) ? "Fresh" : "fresh";
  const { data } = await apply("rename_symbol", { node_id, new_name });
  const after = filesIn(root);
  await tool("source_edit_rollback", data.rollback);
  expect(after).toEqual(render(name, new_name));
  const possible = Object.entries(FILES).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => (new RegExp(`‹${name}[›|]`).test(line) ? { file, line: index + 1 } : [])),
  );
  expect(data.possible).toMatchObject(possible);
});

test("a public Java class takes its constructor and its file along, and rolls back", async () => {
  const args = { node_id: "java/a/Pen.java#Pen.Pen", new_name: "Biro" };
  const patch = join(scratch("patch"), "rename.diff");
  writeFileSync(patch, (await preview("rename_symbol", args)).data.diff);
  git(root, "apply", "--check", patch);
  chmodSync(join(root, "java/a/Pen.java"), 0o640);
  const { data } = await apply("rename_symbol", args);
  const { "java/a/Pen.java": moved, ...others } = render("Pen", "Biro");
  expect(filesIn(root)).toEqual({ ...others, "java/a/Biro.java": moved });
  expect(statSync(join(root, "java/a/Biro.java")).mode & 0o777).toBe(0o640);
  await tool("source_edit_rollback", data.rollback);
  expect(filesIn(root)).toEqual(render());
});

test("a PHP class takes the file that is named after it along", async () => {
  const { data } = await apply("rename_symbol", { node_id: "php/Tied.php#Tied", new_name: "Bound" });
  const after = filesIn(root);
  await tool("source_edit_rollback", data.rollback);
  expect([after["php/Tied.php"], after["php/Bound.php"]]).toEqual([
    undefined,
    "<?php\nnamespace Post;\nclass Bound {}\n",
  ]);
});

test.each([
  ["py/base.py#light", "lambda", "reserved word"],
  ["py/base.py#light", "2x", "not a valid identifier"],
  ["py/base.py#light", "Oven", "collide with py/base.py#Oven"],
  ["py/base.py#light", "spark", "shadowed"],
  ["py/base.py#light", "len", "shadow"],
  ["py/gas.py#Gas.warm", "grow", "collide"],
  ["py/base.py#Oven.__len__", "length", "outside the project"],
  ["py/gas.py#Job.run", "work", "outside the project"],
  ["go/ink/ink.go#Blot", "blot", "would not be exported"],
  ["go/ink/ink.go#Pad.String", "Text", "outside the project"],
  ["go/ink/ink.go#Pad.Dry", "Wet", "collide"],
  ["java/a/Pen.java#Pen.write(int count)", "draw", "collide"],
  ["java/a/Pen.java#Pen.toString", "text", "outside the project"],
  ["java/b/Quill.java#Quill.run", "go", "outside the project"],
  ["java/b/Desk.kt#tidy", "when", "reserved word"],
  ["rust/src/shape.rs#Point.drop", "end", "outside the project"],
  ["ruby/cat.rb#Cat", "cat", "constant"],
  ["cs/Till.cs#Tax.Levy", "lock", "reserved word"],
  ["cs/Till.cs#Tax.Levy", "Tax", "name of its type"],
  ["php/Box.php#stamp", "Echo", "reserved word"],
  ["php/Box.php#Crate.seal", "OPEN", "collide"],
  ["php/Box.php#Crate.__construct", "make", "outside the project"],
  ["swift/Boat.swift#moor", "guard", "reserved word"],
  ["swift/Boat.swift#Boat.init", "make", "outside the project"],
  ["dart/kite.dart#launch", "rethrow", "reserved word"],
  ["dart/kite.dart#launch", "_launch", "private"],
  ["lua/bell.lua#Bell.cast", "until", "reserved word"],
  ["ex/pot.ex#Front.brew", "steep", "delegates"],
  ["ex/tea.ex#Cafe.Tea.brew", "rescue", "reserved word"],
])("refuses to rename %s to %s", async (node_id, new_name, reason) => {
  const { isError, text } = await preview("rename_symbol", { node_id, new_name });
  expect([isError, text]).toEqual([true, expect.stringContaining(reason)]);
});
