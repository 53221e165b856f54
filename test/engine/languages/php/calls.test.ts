import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- tools.php
    <?php class Kiln { function fire() {} } class Gun { function fire() {} }
    //- use.php
    <?php`;

testCalls({
  "class names: aliased, grouped, relative and full": `
    //- tax.php
    <?php namespace Shop\\Tax; class Rates { static function now() {} }
    //- fx.php
    <?php namespace Shop\\Fx { class Rates { static function now() {} } }
    //- till.php
    <?php namespace Shop;
    use Shop\\Fx\\Rates as Exchange, Shop\\Fx;
    use Shop\\{Tax\\Rates};
    Exchange::now(); // -> fx.php#Rates.now
    Rates::now(); // -> tax.php#Rates.now
    Fx\\Rates::now(); // -> fx.php#Rates.now
    Tax\\Rates::now(); // -> tax.php#Rates.now
    namespace\\Tax\\Rates::now(); // -> tax.php#Rates.now
    \\Shop\\Fx\\Rates::now(); // -> fx.php#Rates.now
    \\Rates::now();
    EXCHANGE::NOW(); // -> fx.php#Rates.now`,
  "functions fall back on the global namespace, and classes do not": `
    //- global.php
    <?php function a() {} function b() {} class K {}
    function setup() { if (true) { function late() {} } }
    //- other.php
    <?php namespace Other; function c() {} function d() {}
    //- shop.php
    <?php namespace Shop; use function Other\\c, Other\\d; function a() {}
    a(); // -> shop.php#a
    \\a(); // -> global.php#a
    b(); // -> b
    c(); d(); // -> c d
    late(); // -> setup.late
    new K();`,
  "self, static, parent and inherited constructors": `
    //- a.php
    <?php class Base { function __construct() {} static function make(): static {} function same() { return $this; } function go() {} }
    class Kid extends Base { function go() {
      parent::go(); // -> Base.go
      $this->go(); // -> Kid.go
      static::go(); // -> Kid.go
      new self(); // -> Kid Base.__construct
    } }
    Kid::make()->same()?->go(); // -> Base.make Base.same Kid.go
    (new class extends Base {})->go(); // -> Base.go`,
  "traits come before the parent, and can be adapted": `
    //- a.php
    <?php trait A { function go() {} function run() {} } trait B { function run() {} }
    class Base { function go() {} }
    class C extends Base { use A, B { B::run insteadof A; A::run as walk; go as start; } function all() {
      $this->go(); // -> A.go
      $this->run(); // -> B.run
      $this->walk(); // -> A.run
      $this->start(); // -> A.go
    } }`,
  "properties: declared, promoted, static, documented and assigned": `${TOOLS}
    class P { private ?Kiln $a; static Gun $s; private $b; private $list = [];
      /** @var Gun */
      private $c;
      function __construct(private Gun $d, Kiln $k) { $this->b = $k; $this->list[] = $k; }
      function go() {
        $this->a->fire(); // -> Kiln.fire
        self::$s->fire(); // -> Gun.fire
        $this->b->fire(); // -> Kiln.fire
        $this->c->fire(); // -> Gun.fire
        $this->d->fire(); // -> Gun.fire
        $this->list[0]->fire(); // -> Kiln.fire
        $this->$a->fire(); // -> Kiln.fire? Gun.fire?
      } }`,
  "doc comments": `${TOOLS}
    /**
     * @param Kiln[] $a
     * @param array<string, Gun>|null $b
     * @param T $c
     * @return ?Gun
     */
    function go($a, array $b, $c) {
      foreach ($a as $k) $k->fire(); // -> Kiln.fire
      foreach ($b as $key => &$g) $g->fire(); // -> Gun.fire
      $c->fire(); // -> Kiln.fire? Gun.fire?
      /** @var Kiln $d */
      $d = $c; $d->fire(); // -> Kiln.fire
      /** @var Gun $e */
      foreach ($c as $e) $e->fire(); // -> Gun.fire
    }
    go()->fire(); // -> go Gun.fire`,
  "a variable has the type last assigned, or either after a branch": `${TOOLS}
    function go(Kiln $k, Gun $g, Kiln|Gun $both, string $text, mixed $any, Gun ...$rest) {
      $a = $k; $a->fire(); // -> Kiln.fire
      $a = clone $g; $a->fire(); // -> Gun.fire
      if ($any) { $a = $k; } $a->fire(); // -> Kiln.fire? Gun.fire?
      $both->fire(); // -> Kiln.fire? Gun.fire?
      $text->fire();
      $rest[0]->fire(); // -> Gun.fire
      $b = null; $b ??= $k; $b->fire(); // -> Kiln.fire
      (null ?? $g)->fire(); // -> Gun.fire
      ($k ?: null)->fire(); // -> Kiln.fire
      (match (1) { 1 => $k, default => null })->fire(); // -> Kiln.fire
      [$k] = $any; $k->fire(); // -> Kiln.fire? Gun.fire?
      try {} catch (Gun $e) { $e->fire(); } // -> Gun.fire
    }`,
  "instanceof narrows": `${TOOLS}
    function go($a, $b, $c) {
      if ($a instanceof Kiln && $b) { $a->fire(); } // -> Kiln.fire
      $a->fire(); // -> Kiln.fire? Gun.fire?
      $a instanceof Gun && $a->fire(); // -> Gun.fire
      $a instanceof Gun ? $a->fire() : 0; // -> Gun.fire
      if (!$b instanceof Gun || $c) { return; } $b->fire(); // -> Gun.fire
      assert($c instanceof Kiln); $c->fire(); // -> Kiln.fire
    }`,
  "closures, invokable objects and attributes": `${TOOLS}
    class Job { function __invoke() {} }
    #[Job] // -> Job
    function go(Kiln $k, Job $job) {
      $f = function (Gun $g) use ($k) { $g->fire(); $k->fire(); }; // -> Gun.fire Kiln.fire
      $get = fn () => $k; $get()->fire(); // -> Kiln.fire
      $job(); // -> Job.__invoke
      echo "a {$k->fire()}"; // -> Kiln.fire
    }`,
  "a missing method may be a subclass's, unless a library's class can have it": `${TOOLS}
    class A implements Countable { function go() { $this->fire(); } } // -> Kiln.fire? Gun.fire?
    class B extends Library {} class C extends B { function go() { $this->fire(); } }`,
  "loops and cases are branches, and functions give what they return": `${TOOLS}
    function kiln() { return new Kiln(); } // -> Kiln
    function go(Gun $a, Gun $b, $c) {
      for (;;) { $a = kiln(); } $a->fire(); // -> kiln Kiln.fire? Gun.fire?
      switch (1) { case 1: $b = kiln(); } $b->fire(); // -> kiln Kiln.fire? Gun.fire?
      while ($c instanceof Gun) { $c->fire(); } // -> Gun.fire
    }`,
  "a script is known by its first line": `
    //- bin/tool
    #!/usr/bin/env php
    <?php function go() {}
    go(); // -> go`,
});

test("imports, inheritance and references", async () => {
  const { of, symbols } = await linkFixture(`
    //- lib/a.php
    <?php namespace Lib; const MAX = 1; interface I { function goOn(); } enum E { case One; }
    class A implements I { const K = 1; private $size; function goOn() { return [$this, 'other']; } private function other() {} }
    //- lib/b.php
    <?php
    //- c.php
    <?php
    //- app/main.php
    <?php use const Lib\\MAX; require __DIR__ . '/../lib/b.php'; include('c.php');
    function f() { return [MAX, Lib\\A::K, Lib\\E::One, [Lib\\A::class, 'goOn']]; }`);
  expect(of("imports")).toEqual(["c.php", "lib/a.php", "lib/b.php"].map((path) => `app/main.php -> ${path}`));
  expect(of("inherits")).toEqual(["lib/a.php#A -> lib/a.php#I"]);
  expect(of("overrides")).toEqual(["lib/a.php#A.goOn -> lib/a.php#I.goOn"]);
  expect(of("references").map((row) => row.replace(/\S+#/g, ""))).toEqual([
    ...[
      "app/main.php -> MAX",
      "f -> A",
      "f -> A.K",
      "f -> A.goOn",
      "f -> E",
      "f -> E.One",
      "f -> MAX",
      "A.goOn -> A.other",
    ],
  ]);
  expect(symbols.filter(({ exported }) => !exported).map(({ name }) => name)).toEqual(["size", "other"]);
});

testCalls({
  "types that are no class, and a class in a variable": `${TOOLS}
    /** @param string $text */
    function go($text, Kiln|false $kiln, Gun $gun) {
      $text->fire();
      $kiln->fire(); // -> Kiln.fire
      $gun::fire(); // -> Gun.fire
      $gun .= $kiln; $gun->fire(); // -> Gun.fire
    }`,
});

test("an include from the folder above, and a trait beside a constant of its name", async () => {
  const { of } = await linkFixture(`
    //- a.php
    <?php
    //- app/b.php
    <?php require dirname(__DIR__) . '/a.php'; const T = 1; trait T {} class A { use T; }`);
  expect(of("imports")).toEqual(["app/b.php -> a.php"]);
  expect(of("references")).toEqual([]);
});
