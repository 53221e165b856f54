import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** `A` and `B` share a method, so a call is certain only if the receiver's type is known. */
const withTypes = (code) => `
    //- a.cpp
    struct B { void run() {} };
    struct A { B next; void run() {} };${code}`;
const inBody = (code) => withTypes(`\n    void body(A* a, B b) {${code}\n    }`);

testCalls({
  "a call goes to the definition of the prototype that it includes": `
    //- include/lib/rate.h
    int rate(void);
    int only_declared(void);
    //- src/rate.c
    #include <lib/rate.h>
    int rate(void) { return 1; }
    //- include/lib/other.c
    int rate(void) { return 2; }
    //- src/all.h
    #include "../include/lib/rate.h"
    //- src/main.c
    #include "all.h"
    int main() {
      only_declared(); // -> only_declared
      return rate(); // -> src/rate.c#rate
    }`,
  "what no include shows is only possible, and what is private is not even that": `
    //- a.cpp
    void open() {}
    static void hidden() {}
    namespace { void unnamed() {} }
    //- b.cpp
    void f() { open(); hidden(); unnamed(); } // -> open?`,
  "namespaces nest, open, and take aliases": `
    //- a.cpp
    void f() {}
    namespace a::b { void f() {} inline namespace v1 { void g() {} } }
    namespace c { void h() {} void i() {} }
    namespace ab = a::b;
    using c::h;
    namespace a { namespace b { void in() {
      f(); // -> f~2
      ::f(); // -> a.cpp#f
    } } }
    extern "C" { void plain() {} }
    void top() {
      ab::g(); // -> g
      h(); // -> h
      i();
      using namespace c;
      i(); // -> i
      plain(); // -> plain
    }`,
  "a method that is defined outside its class sees the class and its namespace": `
    //- cart.h
    namespace shop {
    void rate() {}
    struct Base { void log() {} };
    class API_EXPORT Cart : public Base { int total(); int sum(); friend void peer() { rate(); } }; // -> rate
    }
    //- cart.cpp
    #include "cart.h"
    int shop::Cart::sum() {}
    int shop::Cart::total() {
      log(); // -> Base.log
      rate(); // -> rate
      this->sum(); // -> cart.cpp#Cart.sum
    }`,
  "the number of arguments chooses an overload": `
    //- a.cpp
    void f() {}
    void f(int a, int b = 0) {}
    void f(int a, int b, int c, ...) {}
    void g() {
      f(); // -> a.cpp#f
      f(1); // -> f~2
      f(1, 2, 3, 4); // -> f~3
    }`,
  "constructors run for variables, new, initialisers and make_unique": `
    //- a.cpp
    struct A { A(int n) {} void run() {} };
    struct B { void run() {} A a; B() : a(1) {} }; // -> B.a
    void f(int n) {
      A one(n); // -> A A.A
      A two{1}; // -> A A.A
      A* none;
      new A(1); // -> A A.A
      std::make_unique<A>(1)->run(); // -> A A.A A.run
    }`,
  "expressions have types": inBody(`
      (*a).next.run(); // -> B.run
      ((B*)x)->run(); // -> B.run
      static_cast<B*>(x)->run(); // -> B.run
      std::move(b).run(); // -> B.run
      (x ? &b : nullptr)->run(); // -> B.run
      auto copy = b;
      copy.run(); // -> B.run
      B row[2];
      row[0].run(); // -> B.run
      x.run();
      [](B given) -> A { given.run(); }; // -> B.run
      try {} catch (B& error) { error.run(); } // -> B.run
      { B* a; }
      done: a->run(); // -> A.run`),
  "the library keeps item types": withTypes(`
    void f(std::vector<A> all, std::map<int, B> named, std::weak_ptr<B> weak) {
      for (auto& item : all) item.run(); // -> A.run
      for (auto& [key, value] : named) value.run(); // -> B.run
      all.front().run(); // -> A.run
      weak.lock()->run(); // -> B.run
    }`),
  "templates, aliases and operators give types": withTypes(`
    template <typename T> struct Ptr { T* operator->(); T& operator[](int); T operator()(); };
    template <> struct Ptr<int> {};
    template <typename T> T make();
    using Alias = Ptr<B>;
    typedef struct { B b; } Plain;
    typedef struct A A;
    auto late() -> B;
    void f(Alias p, Plain plain, A* a) {
      p->run(); // -> B.run
      p[0].run(); // -> B.run Ptr.operator[]?
      p().run(); // -> Ptr.operator() B.run
      make<A>().run(); // -> make A.run
      plain.b.run(); // -> B.run
      late().run(); // -> late B.run
      a->run(); // -> A.run
    }`),
  "a macro is called from any namespace, and both sides of a condition are read": `
    //- a.cpp
    namespace n {
    #define TWICE(x) x + x
    }
    #if TWICE(1)
    int f() { return TWICE(1); } // -> TWICE
    #else
    int g() { return TWICE(2); } // -> TWICE
    #endif`,
});

test("only a relative include can be broken", async () => {
  const { brokenImports } = await linkFixture('//- a.c\n#include "./gone.h"\n#include "system.h"');
  expect(brokenImports).toEqual(["a.c:1: Cannot find the header ./gone.h"]);
});

test("an unscoped enumerator is named without its enum", async () => {
  const { of } = await linkFixture("//- a.cpp\nenum E { X };\nenum class F { Y };\nint f() { return X + Y; }");
  expect(of("references")).toEqual(["a.cpp#f -> a.cpp#E.X"]);
});

test("symbols have their kinds and extents", async () => {
  const { symbols, files } = await linkFixture(`
    //- a.cpp
    #define GUARD
    #define SIZE 1
    template <class T> struct S { int f; operator bool(); void (*hook)(); } ;
    static int v;
    TEST(Suite, Name) {}`);
  expect(symbols.map(({ id, kind, exported }) => `${id.slice(6)} ${kind}${exported ? " +" : ""}`)).toEqual([
    "SIZE variable +",
    "S class +",
    "S.f field +",
    "S.operator bool method +",
    "S.hook field +",
    "v variable",
    "TEST(Suite,Name) function +",
  ]);
  expect(files["a.cpp"].slice(symbols[1].start, symbols[1].end)).toMatch(/^template.* ;$/);
});
