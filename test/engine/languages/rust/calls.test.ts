import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** `A` and `B` share a method, so a call is certain only if the receiver's type is known. */
const withTypes = (code) => `
    //- lib.rs
    struct A { next: B }
    impl A { fn run(&self) {} }
    struct B;
    impl B { fn run(&self) {} }${code}`;
const inBody = (code) => withTypes(`\n    fn body(a: A, b: B, list: Vec<A>, maybe: Option<A>) {${code}\n    }`);

testCalls({
  "modules lie in files, folders, blocks, or where an attribute says": `
    //- src/lib.rs
    mod a; mod r#type;
    #[path = "other/place.rs"] mod moved;
    mod inline { pub mod deep; pub fn f() {} }
    fn top() {
      a::b::f(); // -> a/b.rs#f
      r#type::f(); // -> type/mod.rs#f
      moved::f(); // -> place.rs#f
      inline::deep::f(); // -> deep.rs#f
      self::inline::f(); // -> inline.f
    }
    //- src/a.rs
    pub mod b;
    //- src/a/b.rs
    pub fn f() { super::super::top() } // -> top
    //- src/type/mod.rs
    pub fn f() { crate::top() } // -> top
    //- src/other/place.rs
    pub fn f() { super::top() } // -> top
    //- src/inline/deep.rs
    pub fn f() { super::f() } // -> inline.f
    mod tests { fn t() { super::f() } } // -> deep.rs#f`,
  "a module that a macro declares is found by the usual layout": `
    //- src/lib.rs
    modules! { a }
    fn top() { crate::a::f() } // -> f
    //- src/a.rs
    pub fn f() { super::top() } // -> top`,
  "a binary beside a library is a crate of its own": `
    //- src/lib.rs
    fn f() {}
    //- src/bin/main.rs
    fn f() { crate::f() } // -> main.rs#f`,
  "the root of a test has its modules beside it": `
    //- tests/one.rs
    mod common;
    fn t() { common::set_up() } // -> set_up
    //- tests/common/mod.rs
    pub fn set_up() {}`,
  "use takes lists, aliases, self and wildcards": `
    //- lib.rs
    mod m { pub fn f() {} pub fn g() {} pub mod n { pub fn h() {} } pub mod o { pub fn i() {} } }
    use m::{f, g as renamed, n::{self}, o::*};
    fn top() {
      f(); // -> m.f
      renamed(); // -> m.g
      n::h(); // -> m.n.h
      i(); // -> m.o.i
    }`,
  "a crate goes by its library's name": `
    //- shop/Cargo.toml
    package.name = "my-shop"
    //- shop/src/lib.rs
    pub fn open() {}
    //- tax/Cargo.toml
    package.name = "tax"
    lib = { name = "levy", path = "root.rs" }
    //- tax/root.rs
    pub fn rate() {}
    //- bad/Cargo.toml
    [[[
    //- app/Cargo.toml
    package.name = "app"
    dependencies = { my-shop.path = "../shop", tax.path = "../tax" }
    //- app/src/main.rs
    use my_shop;
    extern crate levy as duty;
    fn main() {
      my_shop::open(); // -> open
      duty::rate(); // -> rate
    }`,
  "an inherent method wins over a trait's, and a default is inherited": withTypes(`
    trait Base { fn base(&self) -> Self; }
    trait T: Base { fn run(&self); fn given(&self) { self.base(); } } // -> Base.base
    struct C;
    impl C { fn run(&self) {} fn new() -> Self { Self::new() } } // -> C.new
    impl T for A {}
    fn f(a: A, t: &dyn T, i: impl T + Send) {
      a.given(); // -> T.given
      a.base().run(); // -> Base.base A.run
      t.run(); // -> T.run
      i.run(); // -> T.run
    }`),
  "type parameters have bounds and arguments": withTypes(`
    trait T { fn go(&self); }
    struct W<'a, X>(&'a X);
    impl<'a, Y> W<'a, Y> { fn get(&self) -> Y {} }
    type Alias = W<'static, B>;
    fn make<X>() -> X {}
    fn f<'a, X: 'a + T, Y>(x: X, y: Y, w: Alias) where Y: T {
      x.go(); // -> T.go
      y.go(); // -> T.go
      w.get().run(); // -> W.get B.run
      w.0.run(); // -> B.run
      make::<A>().run(); // -> make A.run
      <A>::run(x); // -> A.run
    }`),
  "pointers are seen through": inBody(`
      let boxed: Arc<Box<A>> = x;
      boxed.run(); // -> A.run
      Rc::new(b).run(); // -> B.run`),
  "expressions have types": inBody(`
      A::default().run(); // -> A.run
      A { next: B }.next.run(); // -> B.run
      (&*a).run(); // -> A.run
      (x as B).run(); // -> B.run
      let (_x, y) = (a, b); y.run(); // -> B.run
      [b][0].run(); // -> B.run
      Some(b)?.run(); // -> B.run
      (unsafe { b }).run(); // -> B.run
      (if x { b } else { return }).run(); // -> B.run
      (match x { 1 => b, 2 => continue, _ => panic!() }).run(); // -> B.run
      "text".run(); (1..2).run(); format!("").run();
      let guess: _ = b;
      guess.run(); // -> B.run`),
  "written types give their parts": withTypes(`
    static ALL: [B; 1] = [B];
    fn f(pair: (A, B), get: fn() -> B, each: impl Fn(A), n: u8) {
      ALL[0].run(); // -> B.run
      let (_first, second) = pair;
      second.run(); // -> B.run
      let (.., last) = (B, B, A {});
      last.run(); // -> A.run? B.run?
      get().run(); // -> B.run
      n.run();
    }`),
  "patterns bind the parts of their subject": withTypes(`
    enum E { One(A, B), Named { inner: B }, Unit }
    impl E { fn go(&self) {} }
    fn f(e: E, a: A, maybe: Option<A>) {
      match e {
        E::One(_first, second) if second.run() => {} // -> B.run
        E::Named { inner } => inner.run(), // -> B.run
        E::Named { inner: other, .. } => other.run(), // -> B.run
      }
      let A { next } = a;
      next.run(); // -> B.run
      if let Some(found) = maybe { found.run() } // -> A.run
      E::Unit.go(); // -> E.go
      E::One(a, b).go(); // -> E.One E.go
    }`),
  "a later let shadows, and a block ends it": inBody(`
      { let (mut a, _) = (a.next, 1); a.run(); } // -> B.run
      { let a = a.next; a.run(); } // -> B.run
      a.run(); // -> A.run`),
  "closures take their types from the callee": withTypes(`
    fn with(visit: impl Fn(B)) {}
    fn f() {
      with(|given| given.run()); // -> with B.run
      let typed = |a: A| a.next;
      typed(x).run(); // -> B.run
    }`),
  "the library keeps item types": inBody(`
      for item in list.iter().rev() { item.run() } // -> A.run
      list.first().unwrap().run(); // -> A.run
      for (_at, item) in list.iter().enumerate() { item.run() } // -> A.run
      list.iter().any(|item| item.run()); // -> A.run
      maybe.map(|a| a.next).unwrap().run(); // -> B.run`),
  "calls are read from a macro's tokens": withTypes(`
    fn get() -> Option<A> {}
    macro_rules! get { () => { crate::get() } } // -> lib.rs#get
    fn f(a: A, pair: (A, B), all: Vec<A>) {
      assert!(a.next.run()); // -> B.run
      assert!([get()?.run()]); // -> lib.rs#get A.run
      assert!((a, B).len(), pair.1.run(), all[0].run()); // -> B.run A.run
      assert!(B::run()); // -> B.run
    }`),
  "a macro is called by its name": `
    //- lib.rs
    macro_rules! shout { () => {} }
    fn f() { shout!() } // -> shout`,
  "characters outside the basic plane parse wherever they fall in a long file": `
    //- lib.rs
    const ALL: &[char] = &[${"'𐲝', ".repeat(1500)}${"'𐲝',".repeat(1500)}];
    fn f() { f() } // -> f`,
});

test("an impl makes its type inherit, and its methods override", async () => {
  const { of } = await linkFixture("//- lib.rs\ntrait T { fn f(); }\nstruct S;\nimpl T for S { fn f() {} }");
  expect([...of("inherits"), ...of("overrides")]).toEqual(["lib.rs#S -> lib.rs#T", "lib.rs#S.f -> lib.rs#T.f"]);
});

test("a module without a file is a broken import", async () => {
  const { brokenImports } = await linkFixture("//- lib.rs\nmod gone;");
  expect(brokenImports).toEqual(["lib.rs:1: Cannot find the module gone"]);
});

test("symbols have their kinds, owners and attributes", async () => {
  const { symbols } = await linkFixture(`
    //- a.rs
    #[derive(Debug)]
    pub struct S { pub f: u8, g: u8 }
    enum E { V }
    impl S { const C: u8 = 1; fn m() {} }
    impl Iterator for S { type Item = u8; fn next() {} }`);
  expect(symbols.map(({ id, kind, exported }) => `${id.slice(5)} ${kind}${exported ? " +" : ""}`)).toEqual([
    "S class +",
    "S.f field +",
    "S.g field",
    "E enum",
    "E.V field +",
    "S.C variable",
    "S.m method",
    "S.Item type +",
    "S.next method +",
  ]);
  expect(symbols[0]).toMatchObject({ startLine: 1, line: 2 });
});
