import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const withTypes = (code) => `
    //- lib.rs
    #[derive(Clone, Default)]
    struct A { next: B }
    impl A { fn run(&self) {} }
    struct B;
    impl B { fn run(&self) {} }${code}`;

/** Each of these has the type `B`, given the parameters below. */
const GIVE_B = `
  a.clone().next; crate::A::default().next; mem::take(a).next; pair.1; any.into(); list[1..][0].next; vec![B][0];
  maybe.as_ref().unwrap().next; list.remove(0).next; map.remove(x)?; map.get_mut(x)?; map.values().next()?;
  map.keys().next()?.next; map.iter().last()?.1; map.get_key_value(x)?.1; map.get_full_mut2(x)?.2; entries.next()?.1;
  list.split_first()?.0.next; list.iter().zip(bs).next()?.1; nested.iter().flatten().next()?;
  list.iter().filter_map(|a| if x { Some(a.next) } else { None }).next()?; list.iter().map(get).next()?;
  maybe.map(Box::new)?.next; map.iter().collect::<HashMap<_, _>>()[x]; bs.iter().collect::<Vec<_>>()[0];
  nested.iter().collect::<Result<Vec<_>, _>>()?[0]; text.parse::<B>()?; cell.borrow(); lock.lock(); lock.lock().unwrap();
  lock.lock()?; RefCell::new(B).into_inner(); Vec::<B>::new()[0]; B::try_from(x)?; result.map_err(x)?.next;
  (match result.map(|a| a.next) { Ok(b) => b, Err(b) => b }); ({ let [first, ..] = bs; first });
  ({ let (_, b) = pair; b }); ({ let all: Vec<_> = bs; all[0] })`;

testCalls({
  "the library keeps the types of what it holds": withTypes(`
    fn get(a: &A) -> B {}
    fn f<I: Clone + Into<B>>(a: A, pair: (A, B), any: I, list: Vec<A>, bs: Vec<B>, maybe: Option<A>, map: HashMap<A, B>,
      entries: IntoIter<A, B>, nested: Vec<Option<B>>, text: &str, cell: RefCell<B>, lock: Mutex<B>, result: Result<A, B>) {
    ${GIVE_B.split(/;\s+(?!first|b \}|all)/)
      .map((value) => `${value.trim()}.run(); // -> B.run`)
      .join("\n    ")}
    }`),
  "a field of a generic type from outside may be any": withTypes(`
    fn f(outer: Stateful<A>) { outer.state.run() } // -> A.run? B.run?`),
  "a bound that may be unsized still binds": `
    //- lib.rs
    trait Visit { fn visit(&mut self); }
    fn f<V>(v: &mut V) where V: Visit + ?Sized { v.visit() } // -> Visit.visit`,
  "a tuple struct is called by its name or as Self": `
    //- lib.rs
    struct Id(u8);
    struct Other; impl Other { fn run(&self) {} }
    impl Id { fn run(&self) {} fn f() { Self(1).run() } } // -> Id.run`,
  "an associated type has its bounds": `
    //- lib.rs
    trait Bound { fn min(); }
    trait Range { type End: Bound; }
    fn f<R: Range>() { R::End::min() } // -> Bound.min`,
  "the count of arguments, the path and the impl around choose a trait": `
    //- lib.rs
    struct S;
    impl S { fn fmt(&mut self) {} }
    impl Display for S { fn fmt(&self, f: F) { self.fmt(f) } } // -> S.fmt~2
    impl Debug for S { fn fmt(&self, f: F) {} }
    fn f(s: S) {
      s.fmt(); // -> lib.rs#S.fmt
      fmt::Debug::fmt(&s, f); // -> S.fmt~3
      s.fmt(f); // -> S.fmt~2? S.fmt~3?
    }`,
  "Deref and Iterator let a type stand in for another, and From does not": withTypes(`
    struct Wrap; impl Deref for Wrap { type Target = A; }
    struct Each; impl From<A> for Each {} impl Iterator for Each { type Item = B; }
    fn f(wrap: Wrap, each: Each) {
      wrap.run(); // -> A.run
      for item in each { item.run() } // -> B.run
    }`),
  "a trait reaches types that it does not name": `
    //- lib.rs
    struct S;
    trait Ext { fn ext(&self) {} } impl<T: Read> Ext for T {}
    trait Text { fn given(&self) {} fn own(&self); } impl Text for str { fn own(&self) {} }
    fn f(s: S, file: File, text: String) {
      s.ext(); // -> Ext.ext
      file.ext(); // -> Ext.ext?
      text.given(); // -> Text.given
      text.own(); // -> str.own
      s.own(); // -> Text.own?
      file.own();
    }`,
  "the argument chooses a From, and ? and into may call one": `
    //- lib.rs
    struct Low; struct Fault;
    impl From<Low> for Fault { fn from(low: Low) -> Self {} }
    impl From<&Low> for Fault { fn from(low: &Low) -> Self {} }
    impl From<&str> for Fault { fn from(text: &str) -> Self {} }
    impl From<u8> for Low { fn from(n: u8) -> Self {} }
    impl FromStr for Low { fn from_str(text: &str) -> Result<Self, Fault> {} }
    fn f(low: Low, same: Result<u8, Fault>, other: Result<u8, &str>) -> Result<u8, Fault> {
      Fault::from("text"); // -> Fault.from~3
      Fault::from(&low); // -> Fault.from~2
      Low::from("text"); // -> Low.from?
      same?;
      other?; // -> Fault.from~3?
      low.into(); // -> lib.rs#Fault.from? Fault.from~2?
      let fault: Fault = "text".into(); // -> Fault.from~3?
      text.parse::<Low>(); // -> Low.from_str?
    }`,
  "Default::default takes the type that its place expects": `
    //- lib.rs
    struct S; impl Default for S { fn default() -> Self {} }
    struct Outer { s: S }
    fn f(outer: Outer) -> Option<S> {
      let s: S = Default::default(); // -> S.default
      Outer { s: Default::default() }; // -> S.default
      outer.s = Default::default(); // -> S.default
      return Some(Default::default()); // -> S.default
      Some(Default::default()) // -> S.default
    }`,
  "operators call their methods": withTypes(`
    impl Add for A { fn add(self, other: A) -> B {} }
    impl Add<B> for A { fn add(self, other: B) -> A {} }
    impl SubAssign for A { fn sub_assign(&mut self, other: A) {} }
    impl Neg for A { fn neg(self) -> A {} }
    impl PartialEq for A { fn eq(&self, other: &A) -> bool {} }
    impl Index<usize> for A { fn index(&self, at: usize) -> &B {} }
    impl Index<usize> for B { fn index(&self, at: usize) {} }
    impl IndexMut<usize> for B { fn index_mut(&mut self, at: usize) {} }
    fn f(a: A, b: B) {
      (a + a).run(); // -> lib.rs#A.add B.run
      a + b; // -> A.add~2
      a -= -a; // -> A.sub_assign A.neg
      a != a; // -> A.eq?
      a + 1; // -> lib.rs#A.add? A.add~2?
      a -= 1; // -> A.sub_assign?
      a[0].run(); // -> A.index B.run
      b[0]; // -> B.index? B.index_mut?
    }`),
  "a function that a macro's tokens declare is not called": `
    //- lib.rs
    fn get() {}
    fn f() { items! { fn get() {} } }`,
});

test("a method is told from its namesakes by its trait", async () => {
  const { symbols } = await linkFixture("//- a.rs\nimpl std::convert::From<u8> for &S { fn from() {} }");
  expect(symbols).toMatchObject([{ id: "a.rs#S.from", variant: "From<u8>" }]);
});
