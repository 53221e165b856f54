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
