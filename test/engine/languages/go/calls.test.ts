import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** `A` and `B` share a method, so a call is certain only if the receiver's type is known. */
const withTypes = (code) => `
    //- types.go
    package p
    type A struct{ Next *B }
    func (a *A) Run() {}
    type B struct{}
    func (B) Run() {}
    //- use.go
    package p${code}`;
const inBody = (code) => withTypes(`\n    func use(a *A, b B, x any) {${code}\n    }`);

testCalls({
  "a package spans its folder, and an external test package is apart": `
    //- a.go
    package p
    func f() {}
    //- b.go
    package p
    func g() { f() } // -> a.go#f
    //- c_test.go
    package p_test
    func h() { f() }`,
  "an import binds the declared name, an alias, or every name": `
    //- go.mod
    module "m.invalid/app"
    //- dir/a_test.go
    package shop_test
    //- dir/gen.go
    package main
    //- dir/shop.go
    package shop
    func Open() {}
    //- plain.go
    package main
    import "m.invalid/app/dir"
    func a() { shop.Open() } // -> Open
    //- alias.go
    package main
    import s "m.invalid/app/dir"
    func b() { s.Open() } // -> Open
    func c() { shop.Open() }
    //- dot.go
    package main
    import . "m.invalid/app/dir"
    func d() { Open() } // -> Open
    //- relative.go
    package main
    import "./dir"
    func e() { shop.Open() } // -> Open`,
  "a module's own copy wins over another with its path": `
    //- one/go.mod
    module m
    //- one/x/x.go
    package x
    func F() {}
    //- one/main.go
    package main
    import "m/x"
    func main() { x.F() } // -> one/x/x.go#F
    //- two/go.mod
    module m
    //- two/x/x.go
    package x
    func F() {}`,
  "parameters, receivers, results and named results have their types": withTypes(`
    func (a *A) self() { a.Run() } // -> A.Run
    func pair() (first *A, second B) {
      second.Run() // -> B.Run
      return
    }
    func many(all ...B) { all[0].Run() } // -> B.Run
    func one() B { return B{} }
    func use() {
      a, b := pair() // -> pair
      a.Run() // -> A.Run
      b.Run() // -> B.Run
      one().Run() // -> one B.Run
    }`),
  "a receiver of unknown type may be any": inBody(`
      x.Run() // -> A.Run? B.Run?`),
  "variables take a declared type or their value's": withTypes(`
    var top = B{}
    var (
      typed *A
      one, two = A{}, B{}
    )
    func use() {
      top.Run() // -> B.Run
      typed.Run() // -> A.Run
      two.Run() // -> B.Run
      var local B
      local.Run() // -> B.Run
      local = other
      local.Run() // -> B.Run
    }`),
  "blocks and clauses end their variables": inBody(`
      { a := b; _ = a }
      if a := b; true { a.Run() } // -> B.Run
      for a := b; ; { _ = a }
      switch { case true: a := b; _ = a; default: a.Run() } // -> A.Run
      a.Run() // -> A.Run`),
  "new, make, append, slicing, conversion and assertion keep types": inBody(`
      new(A).Run() // -> A.Run
      list := make([]B, 1)
      append(list, b)[1:][0].Run() // -> B.Run
      x.(*A).Run() // -> A.Run
      []B(x)[0].Run() // -> B.Run
      (&A{}).Next.Run() // -> B.Run`),
  "ranges, maps, arrays and channels give their items": inBody(`
      for key, value := range map[*A]B{} {
        key.Run() // -> A.Run
        value.Run() // -> B.Run
      }
      for _, item := range [...]B{} { item.Run() } // -> B.Run
      var ch chan B
      (<-ch).Run() // -> B.Run
      for item := range ch { item.Run() } // -> B.Run
      select { case got := <-ch: got.Run() } // -> B.Run
      value, ok := map[int]B{}[1]
      value.Run() // -> B.Run`),
  "a type switch narrows where a case has one type": inBody(`
      switch v := x.(type) {
      case B: v.Run() // -> B.Run
      case *A, int: v.Run() // -> A.Run? B.Run?
      }`),
  "function values give their results": inBody(`
      func(inner B) *A { inner.Run(); return a }(b).Next.Run() // -> B.Run
      var get func() B
      get().Run() // -> B.Run
      var anonymous struct{ b B }
      anonymous.b.Run() // -> B.Run`),
  "the shallowest embedded method wins, and an embedded type is a field": withTypes(`
    type Deep struct{ *A }
    type Outer struct { Deep; B }
    type Alias = Outer
    type List []B
    func use(o Alias, l List) {
      o.Run() // -> B.Run
      o.Deep.Run() // -> A.Run
      l[0].Run() // -> B.Run
    }`),
  "generics are settled by arguments, receivers and bounds": withTypes(`
    type Runner interface{ Run() }
    type Box[T any] struct{ item T }
    func (b *Box[U]) Get() U { return b.item }
    func Same[T any](x T) T { return x }
    func Bound[T Runner](x T) { x.Run() } // -> Runner.Run
    func use(box Box[B], x any) {
      box.Get().Run() // -> Box.Get B.Run
      Same(A{}).Run() // -> Same A.Run
      Same[B](x).Run() // -> Same B.Run
    }`),
  "an interface from outside may be any type, and a struct or a pointer is none": withTypes(`
    import ("io"; "sync"; lib "example.invalid/go-lib")
    type Wrapper struct{ io.Writer }
    func (B) Error() string { return "" }
    func use(w io.Writer, wrapper Wrapper, m sync.Mutex, job lib.Job, client *lib.Client, err error) {
      w.Run() // -> A.Run? B.Run?
      wrapper.Run() // -> A.Run? B.Run?
      job.Run() // -> A.Run? B.Run?
      err.Error() // -> B.Error?
      m.Run(); client.Run()
    }`),
  "a call binds to the function of each build tag": `
    //- a_unix.go
    package p
    func open() {}
    //- a_windows.go
    package p
    func open() {}
    //- b.go
    package p
    func use() { open() } // -> a_unix.go#open a_windows.go#open`,
  "a value from outside calls nothing of the project": withTypes(`
    import "os/exec"
    func use() { exec.Command("x").Run() }`),
});

test("the keys of a literal name fields, at any depth", async () => {
  const { of } = await linkFixture(withTypes("\n    var all = []A{{Next: nil}}"));
  expect(of("references")).toContain("use.go#all -> types.go#A.Next");
});

test("a type implements the interfaces whose methods it has", async () => {
  const { of } = await linkFixture(`
    //- a.go
    package p
    type Sizer interface{ Size(int) []int }
    type Hidden interface{ hide() }
    type Of[T any] interface{ Size(T) []int }
    type Right struct{}
    type Wrong struct{}
    func (Wrong) Size(int) []string { return nil }
    type Short struct{}
    func (Short) Size() []int { return nil }
    type Wrapper struct{ Right }
    //- b.go
    package p
    func (Right) Size(int) []int { return nil }
    //- q/c.go
    package q
    type Other struct{}
    func (Other) hide() {}`);
  expect(of("overrides")).toEqual(["b.go#Right.Size -> a.go#Of.Size?", "b.go#Right.Size -> a.go#Sizer.Size"]);
  expect(of("inherits")).toEqual([
    "a.go#Right -> a.go#Of?",
    "a.go#Right -> a.go#Sizer",
    "a.go#Wrapper -> a.go#Of?",
    "a.go#Wrapper -> a.go#Right",
    "a.go#Wrapper -> a.go#Sizer",
  ]);
});

test("only a missing package of the file's own module is a broken import", async () => {
  const { brokenImports } = await linkFixture(`
    //- go.mod
    module m.invalid/app
    //- a.go
    package a
    import ("m.invalid/app/gone"; "fmt")
    //- b/go.mod
    module m.invalid/b
    require m.invalid/b/extra v1.0.0
    //- b/b.go
    package b
    import ("m.invalid/b/extra"; "m.invalid/app/elsewhere")`);
  expect(brokenImports).toEqual(["a.go:2: Cannot find the package m.invalid/app/gone"]);
});

test("symbols have their kinds, and a capital exports them", async () => {
  const { symbols } = await linkFixture(`
    //- a.go
    package p
    type S struct{ f int }
    type I interface{ M() }
    type n int
    const C, _ = 1, 2
    func (n) m() { type Local struct{}; var v int }`);
  expect(symbols.map(({ id, kind, exported }) => `${id.slice(5)} ${kind}${exported ? " +" : ""}`)).toEqual([
    "S class +",
    "S.f field",
    "I interface +",
    "I.M method +",
    "n type",
    "C variable +",
    "n.m method",
    "n.m.Local class",
  ]);
});

testCalls({
  "an alias has the methods of its type, under its own kind of symbol": `
    //- a.go
    package a
    type Door struct{}
    func (d Door) Open() {}
    type Other struct{}
    func (o Other) Open() {}
    type Gate = Door
    func use(g Gate) { g.Open() } // -> Door.Open`,
  "a generic function of another package is called with its type arguments": `
    //- go.mod
    module example.test/m
    //- lib/lib.go
    package lib
    func Wrap[T any](x T) T { return x }
    //- a.go
    package a
    import "example.test/m/lib"
    func use(x []int) { _ = lib.Wrap[[]int](x) } // -> Wrap`,
  "a range that assigns declares nothing, and its targets are read": `
    //- a.go
    package a
    func slot() int { return 0 }
    func use(all []int, seen []int) { for seen[slot()] = range all {} } // -> slot`,
});

testCalls({
  "a generic function keeps its result as a value": `
    //- a.go
    package a
    type Door struct{}
    func (d Door) Open() {}
    type Gate struct{}
    func (g Gate) Open() {}
    func Make[K any, V any]() Door { return Door{} }
    func use() {
      f := Make[[]int, string]
      f().Open() // -> Make Door.Open
    }`,
  "an import means the package that is named after the folder": `
    //- go.mod
    module example.test/m
    //- lib/about.go
    //go:build ignore
    package documentation
    //- lib/lib.go
    package lib
    func Wrap() {}
    //- a.go
    package a
    import "example.test/m/lib"
    func use() { lib.Wrap() } // -> Wrap`,
  "a field of another module's type is no method of the project": `
    //- a.go
    package a
    import "example.test/other"
    type Door struct{}
    func (d Door) Next() Door { return d }
    func (d Door) Open() {}
    func use(c other.Config) { c.Next.Open() }`,
});

test("an interface needs all of its methods, in which an alias is the type that it names", async () => {
  const { of } = await linkFixture(`
    //- a.go
    package a
    type Door struct{}
    type Gate = Door
    type Keeper interface { Lock(Door); Free() }
    type Whole struct{}
    func (Whole) Lock(Gate) {}
    func (Whole) Free() {}
    type Half struct{}
    func (Half) Lock(Door) {}`);
  expect(of("inherits")).toEqual(["a.go#Whole -> a.go#Keeper"]);
});
