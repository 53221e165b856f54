/** The rules of `dead_code`, in one project with a package for each row. */
import { beforeAll, expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { repository } from "../../../support/project.ts";

const app = (dependencies = {}) => JSON.stringify({ private: true, dependencies });
const fn = (name) => `export function ${name}() {}`;

const ROWS = {
  "start-up code": {
    files: {
      "package.json": app(),
      "src/main.ts": [
        "function wire() {}",
        fn("spare"),
        "(function boot() {",
        "  wire();",
        "})();",
        "later(function tick() {});",
      ],
    },
    dead: ["src/main.ts#spare"],
  },
  "export lists and barrels": {
    files: {
      "package.json": app(),
      "src/main.ts": ['import { Tile, Idle } from "./ui";', 'import Page from "./ui/page";', "Tile();"],
      "src/ui/index.ts": 'export { Tile, Idle, Footer } from "./tile";',
      "src/ui/tile.ts": [
        "function Tile() {}",
        "function Idle() {}",
        "function Footer() {}",
        "export { Tile, Idle, Footer };",
      ],
      "src/ui/page.ts": ["function Page() {}", fn("spare"), "export default Page;"],
    },
    dead: ["src/ui/page.ts#spare", "src/ui/tile.ts#Footer"],
  },
  "a dotted path to one function": {
    files: {
      "pyproject.toml": "",
      "manage.py": ['MIDDLEWARE = ["till.layers.timing"]', "print(MIDDLEWARE)"],
      "till/__init__.py": "",
      "till/layers.py": ["def clock(): pass", "def timing(): clock()", "def idle_layer(): pass"],
    },
    dead: ["till/layers.py#idle_layer"],
  },
  "a list of CommonJS exports": {
    files: {
      "package.json": app(),
      "main.js": ['const { used } = require("./named");', 'const all = require("./whole");', "register(used, all);"],
      "named.js": ["function used() {}", "function spare() {}", "module.exports = {", "  used,", "  spare,", "};"],
      "whole.js": ["function taken() {}", "module.exports = { taken };"],
    },
    dead: ["named.js#spare"],
  },
  "namesakes in TypeScript": {
    files: {
      "package.json": app(),
      "src/main.ts": [
        'import { Cart, Bill } from "./lib";',
        'const refresh = outside.refresh("refresh", "could not refresh", "lib-refresh");',
        "show(refresh, new Cart().total(), new Bill().pay(), outside.print);",
      ],
      "src/lib.ts": [
        fn("refresh"),
        "export class Cart { total(refresh?) { return refresh; } }",
        "export class Bill { pay() {} total() {} print() {} }",
      ],
      "notes.yml": "lib: refresh",
    },
    dead: ["src/lib.ts#Bill.total", "src/lib.ts#refresh"],
  },
  "globs and folders": {
    files: {
      "package.json": app(),
      "src/main.ts": [
        'load(import.meta.glob("./**/*.panel.ts"), __dirname + "/../**/*.entity{.ts,.js}");',
        'require.context("./kit", true, /\\.part\\.ts$/);',
        // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
        "import(`./tongue-${code}.ts`);",
      ],
      "src/a/sums.panel.ts": fn("draw"),
      "src/a/ship.entity.ts": fn("shape"),
      "src/kit/deep/bolt.part.ts": fn("turn"),
      "src/kit/deep/loose.ts": fn("rattle"),
      "src/tongue-fr.ts": fn("greet"),
      "tailwind.config.js": 'export default { content: ["./src/**/*.ts"] };',
    },
    dead: ["src/kit/deep/loose.ts", "src/kit/deep/loose.ts#rattle"],
  },
  "platform variants and aliases that only a bundler knows": {
    files: {
      "package.json": app(),
      "index.js": ['import { buzz } from "./haptics";', 'import { shine } from "@site/lamp";', "buzz(shine);"],
      "haptics.ts": fn("buzz"),
      "haptics.ios.ts": ["export function buzz() { tap(); }", "function tap() {}", fn("spare")],
      "lamp.ts": [fn("shine"), fn("dim")],
    },
    dead: ["haptics.ios.ts#spare", "lamp.ts#dim"],
  },
  "framework files, only with their framework": {
    files: {
      "package.json": app({ "@docusaurus/core": "3" }),
      "src/theme/Root.js": fn("Root"),
      "src/html.js": fn("Shell"),
      "src/api/found.js": fn("serve"),
      "src/api/imported.js": [fn("get"), fn("spare")],
      "src/pages/home.js": ['import { get } from "../api/imported";', "export const Home = () => get();"],
    },
    dead: ["src/api/imported.js#spare", "src/html.js", "src/html.js#Shell"],
  },
  "a Python application": {
    files: {
      "pyproject.toml": '[project]\nname = "site"\n',
      "manage.py": [
        "from till import ring, drawer, Coin",
        "from till import modes",
        'if __name__ == "__main__":',
        '    ring(drawer.close(), modes, outside.refresh(), "till.sums.nightly", Coin)',
      ],
      "till/__init__.py": ["from .sums import ring, listed, Coin", '__all__ = ["ring", "listed"]'],
      "till/sums.py": [
        "class Coin: pass",
        ...["ring", "listed", "refresh", "nightly"].map((name) => `def ${name}(): pass`),
      ],
      "till/drawer.py": [
        "try:",
        "    def close(): pass",
        "except OSError:",
        "    def close(): pass",
        "def jam(): pass",
      ],
      "till/modes.py": "def eco(): pass",
      "till/models.py": "def stale(): pass",
      "till/migrations/first.py": "def upgrade(): pass",
      "extras/__init__.py": ["import pkgutil", "FOUND = pkgutil.iter_modules(__path__)"],
      "extras/gift.py": "def wrap(): pass",
    },
    dead: ["till/drawer.py#jam", "till/models.py#stale", "till/sums.py#listed", "till/sums.py#refresh"],
  },
  "a Python library": {
    files: {
      "setup.py": "",
      "kiln/__init__.py": "from ._core import fire",
      "kiln/_core.py": ["def fire(): pass", "def soot(): pass"],
    },
    dead: ["kiln/_core.py#soot"],
  },
  "a Go command": {
    files: {
      "go.mod": "module example.test/weir\n",
      "main.go": [
        "package main",
        'import "example.test/weir/gate"',
        "func main() { Refresh := gate.Open(); _ = Refresh }",
      ],
      "gate/gate.go": ["package gate", "func Open() int { return lift() }", "func Refresh() {}"],
      "gate/lift_linux.go": ["package gate", "func lift() int { return 1 }"],
      "gate/lift_windows.go": ["package gate", "func lift() int { return 2 }"],
    },
    dead: ["gate/gate.go#Refresh"],
  },
  "a Go command with a client": {
    files: {
      "go.mod": "module example.test/lock\n",
      "main.go": ["package main", "func main() {}"],
      "client/client.go": ["package client", "func Dial() {}"],
    },
    dead: [],
  },
  "a Java application": {
    files: {
      "build.gradle": "plugins { id 'org.springframework.boot' }",
      "Desk.java": [
        "@Controller public class Desk extends Outside {",
        "  @GetMapping void show() { validator.validate(Aid.pad(1)); }",
        "  public static int validate(int value) { return value; }",
        "}",
      ],
      "Shelf.java": "@Repository interface Shelf { void put(); static int spare() { return 1; } }",
      "Aid.java": ["class Aid {", "  static int pad(int a) { return a; }", "  private void show() {}", "}"],
    },
    dead: ["Aid.java#Aid.show", "Desk.java#Desk.validate", "Shelf.java#Shelf.spare"],
  },
  "a Rust application": {
    files: {
      "Cargo.toml": '[package]\nname = "mill"\npublish = false\n',
      "src/main.rs": "fn main() { let refresh = outside().refresh(); mill::turn(refresh); }",
      "src/lib.rs": ["pub fn turn(a: u8) { odd!(=> inner ; a); }", "fn inner() {}", "pub fn refresh() {}"],
    },
    dead: ["src/lib.rs#refresh"],
  },
  "what TypeScript keeps without a use": {
    files: {
      "package.json": app(),
      "src/main.ts": ['import { Sub, Marked } from "./kept";', "new Sub().trot(); new Marked().canter();"],
      "src/kept.ts": [
        "export const styled = css`a`;",
        "export const waited = await later;",
        "export const plainText = `a`;",
        "export function* spin() {}",
        "class Hooked { static { hook(); } }",
        "/** @public */",
        fn("offered"),
        "export class Sub { trot() { function nested() {} } override lidded() {} idling() {} 'odd-one'() {} }",
        "@Thing() export class Marked { canter() {} gallop() {} }",
      ],
      "src/globals.ts": "function ofTheWindow() {}",
      "src/program.ts": ["#!/usr/bin/env node", fn("inProgram")],
    },
    dead: ["src/kept.ts#Sub.idling", "src/kept.ts#plainText", "src/kept.ts#spin", "src/program.ts#inProgram"],
  },
  "imports that are never used, through barrels": {
    files: {
      "package.json": app(),
      "src/main.ts": ['import { sunken } from "./all";', 'import bundle from "./common.cjs";', "hand(bundle);"],
      "src/all.ts": ['export * from "./depths";', 'export * as grouped from "./grouping";'],
      "src/depths.ts": [fn("sunken"), fn("shallow")],
      "src/grouping.ts": fn("member"),
      "src/common.cjs": ["function byDefault() {}", "module.exports = { byDefault };"],
    },
    dead: ["src/depths.ts#shallow"],
  },
  "strings that name a file, a folder or a member": {
    files: {
      "package.json": app(),
      "src/main.ts": [
        'import { Usher } from "./lit/wick";',
        'start("stoker", "./chores/", "./lit/wick.js", "*.quirk.js", "oddments/*/*.ts", "veiled", "Cloaked");',
        'start(new Usher().seat(), kinds[kind + "Clerk"], "beckon");',
        'require.context("./flat", false);',
      ],
      "src/stoker.ts": fn("stoke"),
      "src/chores/mop.ts": fn("wring"),
      "src/lit/wick.ts": [
        "export class Usher { seat() {} beckon() {} }",
        "class MailClerk {}",
        "class Cloaked {}",
        "const veiled = 1;",
        fn("flicker"),
      ],
      "src/x.quirk.ts": fn("twitch"),
      "src/oddments/tin/peg.ts": fn("clip"),
      "src/flat/under/crypt.ts": fn("damp"),
      "store.config.js": 'export default { entities: ["./src/**/*.tablet.ts"] };',
      "src/clay.tablet.ts": fn("etch"),
    },
    dead: ["src/flat/under/crypt.ts", "src/flat/under/crypt.ts#damp", "src/lit/wick.ts#veiled"],
  },
  "a file that lists its own folder": {
    files: {
      "package.json": app(),
      "src/older/lister.js": "for (const name of readdirSync(__dirname)) load(name);",
      "src/older/elm.js": fn("shed"),
      "src/newer/lister.js": "for (const name of readdirSync(import.meta.dirname)) load(name);",
      "src/newer/ash.js": fn("sprout"),
    },
    dead: [],
  },
  "what Python looks up by name": {
    files: {
      "manage.py": [
        "import roost",
        "from aviary import Singer, Nest",
        "from flock import Flock",
        "from cage import Cage",
        "from perch import Perch",
        "print(Cage().unlatch(), Perch.sway(), Flock, Singer, Nest().brood(), roost.settle())",
      ],
      "aviary.py": [
        "from typing import Protocol",
        "FEED = 1",
        "_made = hatch()",
        "_left, _right = 1, 2",
        "_unread = 1",
        "def load_bird_extension(): pass",
        "class Nest:",
        "    def brood(self): pass",
        "    @receiver",
        "    def _laid(self): pass",
        "    def moulted(self): pass",
        "class Singer(Protocol):",
        "    def _trill(self): ...",
      ],
      "flock.py": ["class Flock:", "    def __init_subclass__(cls): pass", "class Geese(Flock): pass"],
      "cage.py": ["class Cage:", "    def unlatch(self): getattr(self, name)", "    def rattled(self): pass"],
      "perch.py": [
        "class Perch:",
        "    @classmethod",
        "    def sway(cls): getattr(cls, name)",
        "    def wobbled(self): pass",
      ],
      "roost.py": ["def settle(): globals()[name]", "def doze(): pass"],
      "herd.py": ["class Herd: pass", "class Cows(Herd): pass", "print(Herd.__subclasses__())"],
      "stubs.pyi": "def stubbed(): ...",
      "noxfile.py": "def lint_all(): pass",
      "plugins/chirp.py": "def chirped(): pass",
    },
    dead: ["aviary.py#Nest.moulted", "aviary.py#_unread"],
  },
  "Python modules that are imported by a computed name": {
    files: {
      "manage.py": ["import pkgutil, addons", "print(pkgutil.iter_modules(addons.__path__))"],
      "addons/__init__.py": "",
      "addons/bow.py": "def tied(): pass",
      "below/__init__.py": 'import_module("." + name, __name__)',
      "below/keel.py": "def laid(): pass",
      "joined/__init__.py": 'import_module("." + name, __package__)',
      "joined/mast.py": "def raised(): pass",
      "named/__init__.py": ["HERE = __file__", "import_module(name)"],
      "named/sail.py": "def furled(): pass",
    },
    dead: [],
  },
  "what Go's toolchain keeps": {
    files: {
      "go.mod": "module sluice\n",
      "main.go": [
        "package main",
        "//export fromC",
        "func fromC() {}",
        "var _ = 1",
        "var upper, lower = 1, 2",
        'func main() { println("paddle", other.winch) }',
      ],
      "tasks/mage.go": ["//go:build mage", "", "package main", "func Deploy() {}"],
      "rack/rack.go": ["package rack", "type gear struct{}", "var Gear gear = made()", "func (gear) winch() {}"],
    },
    dead: ["rack/rack.go#gear.winch"],
  },
  "what Java's runtime and frameworks reach": {
    files: {
      "build.gradle": "plugins { id 'org.springframework.boot' }",
      "Start.java": [
        "class Start {",
        "  static final int MADE = make();",
        "  static final int NEAR = 1, FAR = 2;",
        "  public static void main(String[] all) { new Bridge(); new Bean(); new Stored(); }",
        '  @SuppressWarnings("unused") void meant() {}',
        "}",
      ],
      "Bridge.java": "class Bridge { native void cross(); void calledBack() {} }",
      "Bean.java":
        "abstract class Bean { public int getGirth() { return 1; } public void sprouted() {} abstract void ripen(); }",
      "Stored.java": "@Entity class Stored { public void audited() {} }",
    },
    dead: ["Bean.java#Bean.sprouted"],
  },
  "a Java library": {
    files: { "pom.xml": "<project/>", "Loom.java": "public class Loom { protected void weave() {} void fray() {} }" },
    dead: ["Loom.java#Loom.fray"],
  },
  "a template's edge keeps a getter whose name it does not spell": {
    files: {
      "build.gradle": "plugins { id 'org.springframework.boot' }",
      "src/main/java/Pages.java": [
        "@Controller class Pages {",
        '  @GetMapping("/") String front(Model model) { model.addAttribute("keg", new Keg()); return "cellar"; }',
        "}",
      ],
      "src/main/java/Keg.java": 'class Keg { String getTapCode() { return ""; } String getBungCode() { return ""; } }',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
      "src/main/resources/templates/cellar.html": '<p th:text="${keg.tapCode}"></p>',
    },
    dead: ["src/main/java/Keg.java#Keg.getBungCode"],
  },
  "a Rust library with a root of its own": {
    files: {
      "Cargo.toml": '[package]\nname = "forge"\n[lib]\npath = "root.rs"\n',
      "root.rs": [
        "pub fn smelt() {}",
        'extern "C" fn fromOutside() {}',
        "macro_rules! spark { () => {} }",
        "fn _parked() {}",
        "fn slag() {}",
      ],
    },
    dead: ["root.rs#slag"],
  },
  "names in strings, and in files that no rule judges": {
    files: {
      "package.json": app(),
      "src/main.ts": ['import "./rites";', 'import * as whole from "./lantern"', "export default whole"].join("\n"),
      "src/lantern.ts": fn("glimmer"),
      "src/rites.ts": ["function chant() {}", "function hum() {}", 'export const go = run("chant");'],
      "src/torn.ts": ['import { Abbey } from "./abbey";', "export const x;", "new Abbey().toll(vespers);"],
      "src/abbey.ts": ["export class Abbey { toll() {} }", fn("vespers")],
    },
    dead: ["src/rites.ts#hum"],
  },
  "a file with many names": {
    files: {
      "package.json": app(),
      "main.js": ["class Reef { dive() {} surface() {} }", "new Reef().surface();", "a;".repeat(17_000), "any.dive();"],
    },
    dead: [],
  },
  "a Python package that passes a module on, and a library's namesake": {
    files: {
      "manage.py": ["import logging, quarry", "print(quarry.pit.dig(), logging.x)"],
      "quarry/__init__.py": "from . import pit",
      "quarry/pit.py": ["def dig(): pass", "def flood(): pass", "DEPTH = 1"],
      "quarry/logging.py": "def felled(): pass",
    },
    dead: ["quarry/logging.py", "quarry/logging.py#felled", "quarry/pit.py#flood"],
  },
  "an edge from a file of data keeps the file of its target": {
    files: {
      "package.json": app(),
      "main.ts": "start();",
      "coopering.ts": 'export function make(db) { db.exec("CREATE TABLE cask (stave int)"); }',
      "brewing.ts": 'export function make(db) { db.exec("CREATE TABLE vat (hoop int)"); }',
      "report.sql": "SELECT STAVE FROM CASK;",
    },
    dead: ["brewing.ts", "brewing.ts#make", "coopering.ts#make"],
  },
  "an import in the body of an unused class still runs": {
    files: {
      "manage.py": ["import attic", "print(1)"],
      "attic.py": ["class Trunk:", "    from eaves import roosting"],
      "eaves.py": "def roosting(): pass",
    },
    dead: ["attic.py#Trunk"],
  },
};

const rows = Object.entries(ROWS).map(([name, row], at) => ({ name, folder: `row${at}/`, ...row }));
let listed = [];
let text = "";

beforeAll(async () => {
  const files = rows.flatMap(({ folder, files }) =>
    Object.entries(files).map(([path, content]) => [folder + path, content]),
  );
  const answer = await engineIn(repository(Object.fromEntries(files))).tool("tracedecay_dead_code", { limit: 200 });
  listed = [...answer.data.files, ...answer.data.symbols.map(({ id }) => id)].sort();
  text = answer.text;
}, 120_000);

test.each(rows)("$name", ({ folder, dead }) => {
  expect(listed.filter((id) => id.startsWith(folder))).toEqual(dead.map((id) => folder + id));
});

test("a dead symbol is listed with the files that re-export it", () => {
  expect(text).toContain("#Footer (function, L3), re-exported by row1/src/ui/index.ts");
});
