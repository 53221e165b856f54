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
