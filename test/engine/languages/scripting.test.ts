import { test } from "vitest";
import { expectMarkedCalls } from "./marked.ts";

test("Python follows packages, re-exports, annotations and attributes", () =>
  expectMarkedCalls({
    "shop/__init__.py": "from .cart import Cart\n",
    "shop/tax.py": "def rate():\n    return 1\n",
    "shop/cart.py": `from . import tax
class Item:
    def price(self):
        return tax.rate()  # -> tax.py#rate
class Base:
    def log(self): ...
class Cart(Base):
    def __init__(self, items: list[Item]):
        self.items = items
    def total(self):
        super().log()  # -> Base.log
        return [item.price() for item in self.items]  # -> Item.price
`,
    "main.py": `import os
from shop import Cart as Basket
def rate(): ...
def run(thing, rate):
    cart = Basket([])  # -> Cart Cart.__init__
    cart.total()  # -> Cart.total
    thing.price()  # -> Item.price?
    rate()
    os.log()
`,
  }));

const PIPES = `class Pipe:
    def close(self): ...
class File:
    def close(self): ...
`;

test.each(["\n", "\r\n"])("Python reads the types in docstrings, with the line end %j", (lineEnd) =>
  expectMarkedCalls({
    "net/pipes.py": PIPES,
    "one/twin.py": "class Twin:\n    def swap(self): ...\n",
    "two/twin.py": "class Twin:\n    def swap(self): ...\n",
    "main.py": `def sphinx(a):
    """
    :param .Pipe a: never imported here
    :rtype: Pipe"""
    a.close()  # -> Pipe.close File.close?
    return None
def google(a):
    """
    Args:
        a (File, optional): where to write
    """
    a.close()  # -> File.close Pipe.close?
def numpy():
    """
    Returns
    -------
    opened : File
    """
def unsure(foreign, twin):
    """
    :type foreign: subprocess.Pipe
    twin : Twin
    """
    foreign.close()  # -> Pipe.close? File.close?
    twin.swap()  # -> one/twin.py#Twin.swap? two/twin.py#Twin.swap?
def results():
    sphinx().close()  # -> sphinx Pipe.close
def more_results():
    numpy().close()  # -> numpy File.close
def qualified(twin):
    """:type twin: :class:\`~two.Twin\`"""
    twin.swap()  # -> two/twin.py#Twin.swap one/twin.py#Twin.swap?
`.replaceAll("\n", lineEnd),
  }),
);

test("Python lets defaults and a file's own arguments type a parameter", () =>
  expectMarkedCalls({
    "pipes.py": PIPES,
    "main.py": `from pipes import File, Pipe
class Job:
    def __init__(self, owner):
        self.owner = owner
    def stop(self): ...
    def fail(self):
        self.owner.stop()  # -> Pool.stop Job.stop?
class Pool:
    def stop(self): ...
    def start(self, factory=Pipe):
        factory().close()  # -> Pipe? Pipe.close File.close?
        self.end(1, target=Job(self))  # -> Pool.end Job Job.__init__
    def end(self, code, *rest, target=None):
        target.stop()  # -> Job.stop Pool.stop?
def mixed(stream):
    stream.close()  # -> Pipe.close? File.close?
@wrapper
def wrapped(stream):
    stream.close()  # -> Pipe.close? File.close?
def hidden(stream):
    stream.close()  # -> Pipe.close? File.close?
def run(pipe: Pipe, file: File, hidden):
    mixed(pipe), mixed(file), wrapped(pipe)  # -> mixed wrapped
    hidden(pipe)
`,
  }));

test("Ruby follows constants, mixins, reopened classes and instance variables", () =>
  expectMarkedCalls({
    "lib/shop/cart.rb": `module Shop
  module Logging
    def log; end
  end
  class Item
    def price; end
  end
  class Cart
    include Logging
    def initialize
      @item = Item.new # -> Shop.Item
    end
    def self.open
      new # -> Shop.Cart Shop.Cart.initialize
    end
  end
end
`,
    "lib/shop/total.rb": `class Shop::Cart
  def total
    log # -> Shop.Logging.log
    @item.price # -> Shop.Item.price
  end
end
`,
    "main.rb": `require_relative "lib/shop/cart"
def run(thing, log)
  cart = Shop::Cart.open # -> Shop.Cart.open
  cart.total # -> total.rb#Cart.total
  thing.price # -> Shop.Item.price?
  log
end
`,
  }));

test("Bash follows the files that a script sources", () =>
  expectMarkedCalls({
    "lib/log.sh": "log() { :; }\n",
    "other/log.sh": "log() { :; }\n",
    "run.sh": `source "$(dirname "$0")/lib/log.sh"
name() { :; }
main() {
  log "$(name)" # -> lib/log.sh#log name
  echo log
}
main # -> main
`,
  }));

test("TypeScript follows paths, barrels, return types and callbacks", () =>
  expectMarkedCalls({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@shop": ["./shop/index.ts"] } } }',
    "shop/index.ts": 'export * from "./cart.js";\n',
    "shop/cart.ts": `export class Item { price() { return 1; } }
class Base { log() {} }
export class Cart extends Base {
  items: Item[] = [];
  each(visit: (item: Item) => void) {}
}
export async function open(): Promise<Cart> { return new Cart(); } // -> Cart
`,
    "legacy.cjs": "exports.rate = function () {};\n",
    "use-legacy.cjs": 'const { rate } = require("./legacy.cjs");\nrate(); // -> rate\n',
    "main.tsx": `import { open as start } from "@shop";
const Row = () => null;
export async function run(open: () => void) {
  const cart = await start(); // -> open
  cart.log(); // -> Base.log
  cart.each((item) => item.price()); // -> Cart.each Item.price
  cart.items.map((item) => item.price()); // -> Item.price
  open();
  return <Row />; // -> Row
}
export const guess = (thing) => thing.price(); // -> Item.price?
`,
  }));
