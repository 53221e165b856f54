import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** Two classes share `close`, so a certain call shows that the receiver's type was found. */
const PIPES = `
    //- pipes.rb
    class Pipe
      def close; end
    end
    class Tube
      def close; end
    end
    PIPE = Pipe.new # -> Pipe
    TUBE = Tube.new # -> Tube
    PIPES = [PIPE]
    //- main.rb`;
const each = (line, forms) => PIPES + forms.map((form) => `\n    ${line(form)}`).join("");

testCalls({
  "expressions that give a Pipe": each(
    (value) => `(${value}).close # -> Pipe.close`,
    [
      ..."first last pop shift sample find detect fetch min_by max_by".split(" ").map((name) => `PIPES.${name}`),
      ..."dup clone freeze tap select reject sort sort_by reverse uniq compact to_a"
        .split(" ")
        .map((name) => `PIPES.${name}[0]`),
      ...["[TUBE].map { PIPE }[0]", "[TUBE].collect do PIPE end[0]", "nil || PIPE", "nil or PIPE", "TUBE ? PIPE : nil"],
      ...["if TUBE then PIPE end", "unless TUBE then nil else PIPE end", "if a then nil elsif TUBE then PIPE end"],
      ...["case TUBE when TUBE then PIPE end", "PIPE if TUBE", "PIPE unless TUBE", "PIPE rescue nil", "::PIPE"],
      ...["begin; TUBE; PIPE; end", "-> { PIPE }.()"],
    ],
  ),
  "a block is given the items": each(
    (name) => `PIPES.${name} { |a| a.close } # -> Pipe.close`,
    "each each_with_index map collect flat_map select reject find detect any? all? sort_by min_by max_by".split(" "),
  ),
  "literals are never the project's": each(
    (value) => `(${value}).close`,
    ['"a"', "/a/", "{ a: 1 }", "1..2", "1", "1.5", ":a", "true", "false"],
  ),
  "locals, loops and rescue": `${PIPES}
    PIPES.each(&:close) # -> Pipe.close
    for a in PIPES do a.close end # -> Pipe.close
    "#{PIPE.close}" # -> Pipe.close
    PIPE.class.new # -> Pipe
    b ||= PIPE
    b += TUBE
    b.close # -> Pipe.close
    PIPES.each { |b| b = TUBE }
    b.close # -> Pipe.close
    def unsure(a)
    b = PIPE
    PIPES.each { b = TUBE }
    b.close # -> Pipe.close? Tube.close?
    c = PIPE
    while a do c = TUBE end
    c.close # -> Pipe.close? Tube.close?
    c = PIPE
    c, d = 1, 2
    c.close # -> Pipe.close? Tube.close?
    end
    begin
    rescue Tube => e
      e.close # -> Tube.close
    end`,
  "a local hides a method, but not inside another method": `${PIPES}
    def log; end
    def one(log) = log
    def two((a, log)) = log
    def three(a = log) = a # -> log
    log = 1
    def four = log # -> log
    def five
      return PIPE if 1
      nil
    end
    five.close # -> five Pipe.close`,
  "instance variables and accessors": `${PIPES}
    class Job
      attr_reader :input
      attr_accessor :output, :other
      def initialize
        @input = PIPE
        @output = TUBE
        self.size = 1 # -> Job.size=
      end
      def size=(a); end
      def [](at) = TUBE
      def run
        @input.close # -> Pipe.close
        input.close # -> Job.input Pipe.close
        output.close # -> Job.output Tube.close
        self[0].close # -> Tube.close
      end
    end`,
  "class methods are apart from instance methods": `
    //- a.rb
    def helper; end
    class Base
      def initialize; end
      def run; end
      def self.run; end
      class << self
        def build = new # -> Base Base.initialize
      end
    end
    class Child < Base
      def run = super # -> Base.run
      def self.run = super() # -> Base.run~2
      def only = helper # -> helper
      helper # -> helper
    end
    Child.build # -> Base.build
    Child.only`,
  "mixins and aliases": `
    //- a.rb
    module One
      def log; end
    end
    module Two
      def log; end
    end
    class Cart
      include One
      prepend Two
      extend One
      def total = log # -> Two.log
      alias sum total
      def check
        include One
        sum # -> Cart.total
      end
    end
    Cart.log # -> One.log
    //- b.rb
    module Parts
      class Bolt; end
    end
    include Parts
    Bolt.new # -> Parts.Bolt
    include Two
    log # -> Two.log`,
  "classes that a call makes": `
    //- a.rb
    Span = Struct.new(:from, :to) do
      def width = to # -> Span.to
    end
    Point = Data.define(:x)
    Wide = Class.new(Span)
    Tools = Module.new { def tool; end }
    class Pair < Struct.new(:left)
      include Tools
      def f = [left, tool] # -> Pair.left Tools.tool
    end
    A = B = Wide.new # -> Wide
    A.width # -> Span.width
    Point.new.x # -> Point Point.x`,
  "a module gives class methods to whoever includes it": `
    //- a.rb
    module Finders
      def locate; end
    end
    module Extra
      def more; end
    end
    module Findable
      def self.included(base)
        base.extend Finders
        base.send :include, Extra
      end
    end
    module Named
      extend ActiveSupport::Concern
      class_methods do
        def named; end
      end
    end
    //- b.rb
    class Star
      include Findable, Named
      def self.nearest = [locate, named] # -> Finders.locate Named.ClassMethods.named
      def f = more # -> Extra.more
    end`,
  "a module's method may be mixed into a library's class": `
    //- a.rb
    module Sortable
      def sort_me; end
    end
    class Other
      def save; end
    end
    class Issue < ActiveRecord::Base
      sort_me # -> Sortable.sort_me?
      def f = [sort_me, save] # -> Sortable.sort_me?
    end`,
  "jobs, mailers, callbacks and send": `
    //- a.rb
    class Job
      def perform; end
    end
    class UserMailer
      def welcome; end
    end
    class Photos
      before_action :sign_in, if: :guest?, only: :show # -> Photos.sign_in? Photos.guest??
      def sign_in; end
      def guest?; end
      def show
        Job.perform_later(1) # -> Job.perform?
        Job.set(wait: 1).perform_async # -> Job.perform?
        UserMailer.with(a: 1).welcome # -> UserMailer.welcome?
        UserMailer.welcome # -> UserMailer.welcome?
        public_send(:sign_in) # -> Photos.sign_in
      end
    end`,
  "constants are found by nesting, then by ancestors": `
    //- a.rb
    module Shop
      class Item; end
      class Base
        class Part; end
      end
      class Cart < Base
        def f
          Item.new # -> Shop.Item
          Part.new # -> Shop.Base.Part
        end
      end
      class ::Top; end
    end
    class Shop::Cart
      def g = f # -> Shop.Cart.f
    end
    ::Top.new # -> Shop.Top`,
  "a reopened class is named by its own file, then by a loaded one": `
    //- a.rb
    class ShopCart; end
    class Till; end
    //- far/shop_cart.rb
    class ShopCart; end
    //- far/b.rb
    class Till; end
    //- main.rb
    require_relative "far/b"
    ShopCart.new # -> shop_cart.rb#ShopCart
    Till.new # -> b.rb#Till`,
  "among namesakes the file's own wins, then a required one; a spec's helper stays in its file": `
    //- a.rb
    def f; end
    def g; end
    //- b.rb
    def f; end
    describe do
      def spec_helper; end
    end
    //- main.rb
    require_relative "a"
    def g; end
    f # -> a.rb#f
    g # -> main.rb#g
    spec_helper`,
});

test("require searches the usual load path, and a constant implies an import", async () => {
  const { of, brokenImports, symbols } = await linkFixture({
    "lib/a.rb": "",
    "test/b.rb": "",
    "spec/c.rb": "",
    "gems/x/lib/d.rb": "",
    "e.rb": "",
    "app/f.rb": "module F\n  G = 1\n  def h; end\nend\ndef i; end\n",
    "app/main.rb": `require "a"\nrequire "b.rb"\nautoload :C, "c"\ndef late = require("d")\nrequire "e"\nrequire "json"
require_relative "gone"\nF\n`,
  });
  expect(of("imports").map((row) => row.split(" -> ")[1])).toEqual([
    "app/f.rb",
    "e.rb",
    "gems/x/lib/d.rb",
    "lib/a.rb",
    "spec/c.rb",
    "test/b.rb",
  ]);
  expect(brokenImports).toEqual(["app/main.rb:7: Cannot find app/gone.rb"]);
  expect(symbols.map(({ kind }) => kind)).toEqual(["module", "variable", "method", "function", "function"]);
});

testCalls({
  "a module made by Module.new can be mixed in": `
    //- a.rb
    Opening = Module.new do
      def open; end
    end
    class Door
      include Opening
      def use; open; end # -> Opening.open
    end`,
  "an included hook gives its class methods to the includer, and not to a namesake": `
    //- a.rb
    module Finder
      def self.included(base)
        base.extend(Extras)
      end
      module Extras
        def find; end
      end
    end
    class Other
      def self.find; end
    end
    class Door
      include Finder
      def self.use; find; end # -> Finder.Extras.find
    end`,
  "a block argument is read": `
    //- a.rb
    def handler; end
    def use(all); all.each(&handler()); end # -> handler`,
});

testCalls({
  "only a hook gives methods to the includer": `
    //- a.rb
    module Extras
      def find; end
    end
    module Finder
      def self.prepare(other) = other.extend(Extras)
    end
    class Door
      include Finder
      def self.use = find # -> Extras.find?
    end`,
  "a block gets its parameters whatever stands before it": `${PIPES}
    [Pipe.new].each(1) do |pipe| # -> Pipe
      pipe.close # -> Pipe.close
    end`,
  "a callback that is given to something else names none of the class's methods": `
    //- a.rb
    class Photos
      Other.before_action :sign_in
      def sign_in; end
    end`,
  "a mailer with parameters sends its own mail": `
    //- a.rb
    class UserMailer < ActionMailer::Base
      def welcome; end
    end
    UserMailer.with(a: 1).welcome # -> UserMailer.welcome?`,
});

test("Module.new makes a module", async () => {
  const { symbols } = await linkFixture({ "a.rb": "Tools = Module.new { def tool; end }\n" });
  expect(symbols.map(({ kind }) => kind)).toEqual(["module", "method"]);
});
