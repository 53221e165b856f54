import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- Tools.cs
    public class Pump { public void Go() {} public Pump Next { get; } }
    public class Fan { public void Go() {} }`;
/** Statements in a method that has a pump, a list of pumps and an object of unknown type. */
const inMethod = (body) => `${TOOLS}
    //- Use.cs
    class Use { async void Run(Pump pump, List<Pump> pumps, dynamic any) {${body}
    } }`;

testCalls({
  "namespaces: file-scoped, nested, enclosing and qualified": `
    //- A.cs
    namespace Farm;
    class A { public static void Go() {} }
    //- B.cs
    namespace Farm { namespace Yard { class B { public static void Go() {} } } }
    namespace City { class A { public static void Go() {} } }
    class Top { public static void Go() {} }
    //- C.cs
    namespace Farm.Yard;
    class C { void Run() {
      A.Go(); // -> A.cs#A.Go
      B.Go(); // -> B.Go
      City.A.Go(); // -> B.cs#A.Go
      global::Top.Go(); // -> Top.Go
    } }`,
  "using: plain, relative, static and alias": `
    //- A.cs
    namespace Farm.Yard { class A { public static void Go() {} } class S { public static void Sum() {} } }
    namespace City { class A { public static void Go() {} } }
    //- B.cs
    using Farm.Yard;
    using static Farm.Yard.S;
    using Other = City.A;
    class B { void Run() {
      A.Go(); // -> A.Go
      Other.Go(); // -> A~2.Go
      Sum(); // -> S.Sum
    } }
    //- C.cs
    namespace Farm { using Yard; class C { void Run() => A.Go(); } } // -> A.Go`,
  "global usings hold in their own project": `
    //- Lib/Lib.csproj
    <Project />
    //- Lib/A.cs
    namespace One { class A { public static void Go() {} } }
    namespace Two { class B { public static void Go() {} } }
    namespace Three { class C { public static void Go() {} } }
    //- App/App.csproj
    <Project><Using Include="Two" /><!-- <Using Include="Three" /> --></Project>
    //- App/Usings.cs
    global using One;
    global using D = Three.C;
    //- App/Program.cs
    A.Go(); // -> A.Go
    B.Go(); // -> B.Go
    C.Go();
    D.Go(); // -> C.Go
    //- Lib/Other.cs
    class Other { void Run() => A.Go(); }`,
  "project references choose among namesakes, at any remove": `
    //- src/Near/Near.csproj
    <Project />
    //- src/Near/Clock.cs
    class Clock { public static void Tick() {} }
    //- lib/Far/Far.csproj
    <Project />
    //- lib/Far/Clock.cs
    class Clock { public static void Tick() {} }
    //- lib/Mid/Mid.csproj
    <Project><ProjectReference Include="..\\Far\\Far.csproj" /></Project>
    //- src/App/App.csproj
    <Project><ProjectReference Include="..\\..\\lib\\Mid\\Mid.csproj" /></Project>
    //- src/App/Sub/Program.cs
    Clock.Tick(); // -> Far/Clock.cs#Clock.Tick`,
  "a file-local type stays in its file": `
    //- A.cs
    file class Clock { public static void Tick() {} }
    //- B.cs
    Clock.Tick();`,
  "the parts of a partial class share members and bases": `
    //- Form.Designer.cs
    partial class Form : Base { void Draw() {} partial void Hook(); }
    class Base { protected void Close() {} }
    //- Form.cs
    partial class Form { partial void Hook() {} public void Show() {
      Draw(); // -> Form.Draw
      Close(); // -> Base.Close
      Hook(); // -> Form.cs#Form.Hook
    } }
    //- Use.cs
    new Form().Show(); // -> Form.cs#Form Form.Show`,
  "generic types differ by their number of parameters": `${TOOLS}
    //- A.cs
    class Box { public void Open() {} }
    class Box<T> : Box { public T Take() => default; public static void Make() {} }
    class Use { T Pick<T>() => default; void Run<U>(Box<Pump> box, U fan) where U : Fan {
      box.Take().Go(); // -> Box~2.Take Pump.Go
      box.Open(); // -> Box.Open
      Box<Fan>.Make(); // -> Box~2.Make
      fan.Go(); // -> Fan.Go
      Pick<Pump>().Go(); // -> Use.Pick Pump.Go
    } }`,
  "fields, properties, indexers, records and primary constructors": `${TOOLS}
    //- A.cs
    record Pair(Pump Left);
    class Use(Fan fan) {
      Pump field = new(); // -> Pump
      Pump Property { get => field; set { value.Go(); } } // -> Pump.Go
      Fan this[int at] => new(); // -> Fan
      void Run(Pair pair) {
        field.Go(); // -> Pump.Go
        this.Property?.Next!.Go(); // -> Pump.Go
        fan.Go(); // -> Fan.Go
        this[0].Go(); // -> Fan.Go Use.this[]?
        pair.Left.Go(); // -> Pump.Go
      }
      Fan Make() { return new(); } // -> Fan
    }`,
  "constructors, this and base": `
    //- A.cs
    class Base { public Base(int a) {} public Base() {} public virtual void Go() {} }
    class Kid : Base {
      static Kid() {}
      public Kid() : this(1) {} // -> Kid.Kid~3
      public Kid(int a) : base(a) {} // -> Base.Base
      public override void Go() => base.Go(); // -> Base.Go
      Kid Make() => new Kid(); // -> Kid Kid.Kid~2
    }
    class Short(int a) : Base(a); // -> Base Base.Base`,
  "overloads go by count, with defaults and params": `
    //- A.cs
    class Base { public void Go() {} }
    class A : Base { void Go(int a, int b = 1) {} void Go(int a, int b, int c, params int[] rest) {} void Run() {
      Go(); // -> Base.Go
      Go(1); // -> A.Go
      Go(1, 2, 3, 4, 5); // -> A.Go~2
    } }`,
  "overloads go by the types of their arguments": `${TOOLS}
    //- A.cs
    class Text { public static implicit operator Text(string text) => null; }
    static class Ex { static void Tune(this Pump pump, int to) {} static void Tune(this Pump pump, string to) {} }
    class A {
      void Go(long a) {} void Go(long? a) {} void Go(string a) {} void Go(Pump a) {} void Go(object a) {} void Go(double a) {}
      void Say(Text a) {} void Say(Pump a) {}
      A(Pump a) {} A(Fan a) {}
      void Run(int? maybe, Pump pump, Fan fan, String text, dynamic any) {
        Go(1); // -> A.Go
        Go(maybe); // -> A.Go~2
        Go(text); // -> A.Go~3
        Go(nameof(pump)); // -> A.Go~3
        Go(pump); // -> A.Go~4
        Go(fan); // -> A.Go~5
        Go(1.5); // -> A.Go~6
        Say("a"); // -> A.Say
        Say(any); // -> A.Say? A.Say~2?
        pump.Tune("a"); // -> Ex.Tune~2
        new A(fan); // -> A A.A~2
      } }`,
  "null, named arguments, arrays and interfaces among overloads": `${TOOLS}
    //- A.cs
    class Kid : Pump {}
    class A {
      void Go(int a) {} void Go(string a) {}
      void Set(int a, string b) {} void Set(string a, int b) {}
      void All(object a) {} void All(params object[] a) {}
      void Use(Pump a) {} void Use(IDisposable a) {}
      void Run(int? maybe, object[] all, Kid kid, Stream stream) {
        Go(null); // -> A.Go~2
        Go(maybe ?? 1); // -> A.Go? A.Go~2?
        Set(b: "b", a: 1); // -> A.Set? A.Set~2?
        All(all); // -> A.All~2
        Use(kid); // -> A.Use
        Use(stream); // -> A.Use~2
      } }`,
  "an explicit implementation gives way": `
    //- A.cs
    interface I { void Go(int a); }
    class A : I { void I.Go(int a) {} public void Go(long a) {} void Run() => Go(1); } // -> A.Go~2`,
  "extension methods need their namespace and their receiver": `${TOOLS}
    //- Ex.cs
    namespace More { static class Ex {
      public static Fan Cool(this Pump pump) => null;
      public static void Cool(this Fan fan) {}
      public static void Go(this Pump pump, Action<Fan> then) {}
      public static T Same<T>(this T it) => it;
    } }
    //- Use.cs
    using More;
    class Use : Library { void Run(Pump pump) {
      pump.Cool().Go(); // -> Ex.Cool Fan.Go
      pump.Go(fan => fan.Go()); // -> Ex.Go Fan.Go
      pump.Same().Go(); // -> Ex.Same Pump.Go
      Ex.Go(pump, null); // -> Ex.Go
      Cool();
    } }
    //- Unaware.cs
    class Unaware { void Run(Pump pump) => pump.Cool(); }`,
  "an extension may lose to a method of the library": `
    //- A.cs
    static class Ex { static void Trim(this string text) {} static void Shout(this string text) {} static void ToString(this A a) {} }
    class A { void Run(string text) {
      text.Trim(); // -> Ex.Trim?
      text.Shout(); // -> Ex.Shout
      this.ToString(); // -> Ex.ToString?
    } }`,
  "locals and patterns": inMethod(`
      var a = pump; a.Go(); // -> Pump.Go
      var (b, c) = (pump, 1); b.Go(); // -> Pump.Go
      (Fan, int) t = any; var (f, _) = t; f.Go(); // -> Fan.Go
      t.Item1.Go(); // -> Fan.Go
      if (any is Fan d) d.Go(); // -> Fan.Go
      if (any is Pump { Next: null } e) e.Go(); // -> Pump.Go
      Try(out Fan g); g.Go(); // -> Fan.Go
      try {} catch (Fan h) { h.Go(); } // -> Fan.Go
      foreach (var i in pumps) i.Go(); // -> Pump.Go
      foreach (Fan j in any) j.Go(); // -> Fan.Go
      { Fan pumps = any; } pumps[0].Go(); // -> Pump.Go
      void Local() {} Local(); // -> Use.Run.Local
      var q = from p in pumps let n = p.Next select n.Go(); // -> Pump.Go
      any.Go(); // -> Pump.Go? Fan.Go?`),
  "expressions that keep or give a type": inMethod(`
      ((Fan)any).Go(); // -> Fan.Go
      (any as Fan).Go(); // -> Fan.Go
      (pump ?? any).Go(); // -> Pump.Go
      (true ? pump : null).Go(); // -> Pump.Go
      (1 switch { 1 => pump, _ => null }).Go(); // -> Pump.Go
      Task<Fan> task = any; (await task.ConfigureAwait(false)).Go(); // -> Fan.Go
      new[] { pump }[0].Go(); // -> Pump.Go
      Fan[] fans = new Fan[] { new() }; // -> Fan
      fans?[0].Go(); // -> Fan.Go
      (pump with { Next = new() }).Go(); // -> Pump Pump.Go
      pump = new() { Next = null }; // -> Pump
      var text = $"{pump.Go()}"; text.Go(); // -> Pump.Go`),
  "collections, queries and delegates of the library": inMethod(`
      pumps.Where(p => true).ToList().First().Go(); // -> Pump.Go
      pumps.ForEach(p => p.Go()); // -> Pump.Go
      pumps.Select(p => (Fan)any).Last().Go(); // -> Fan.Go
      Dictionary<string, Fan> fans = any; fans["a"].Go(); // -> Fan.Go
      foreach (var fan in fans.Values) fan.Go(); // -> Fan.Go
      Func<int, Fan> make = any; make(1).Go(); // -> Fan.Go`),
  "a delegate type gives a lambda its parameters": `${TOOLS}
    //- A.cs
    delegate void Visit(Fan fan);
    class Use { void Each(Visit visit) {} void Where(Expression<Func<Pump, bool>> test) {} void Run() {
      Each(it => it.Go()); // -> Use.Each Fan.Go
      Where(it => it.Go()); // -> Use.Where Pump.Go
    } }`,
  "attributes, with or without their ending": `
    //- A.cs
    class SlowAttribute { } class Fast { }
    [Slow] class A { // -> SlowAttribute
      [Fast] void Go() {} // -> Fast
      [SlowAttribute] int field; // -> SlowAttribute
    }`,
  "ASP.NET may build and run what is registered": `
    //- A.cs
    interface IMailer {} class Mailer : IMailer { public Mailer(int port) {} }
    class Startup { void Configure() {} }
    class Timing { public void InvokeAsync() {} } class Worker { void ExecuteAsync() {} }
    //- Program.cs
    services.AddScoped<IMailer, Mailer>(); // -> Mailer? Mailer.Mailer?
    services.AddSingleton(typeof(IMailer), typeof(Mailer)); // -> Mailer? Mailer.Mailer?
    services.AddSingleton<IMailer>(provider => null);
    services.AddHostedService<Worker>(); // -> Worker? Worker.ExecuteAsync?
    services.AddDbContext<Mailer>(options => options); // -> Mailer? Mailer.Mailer?
    host.UseStartup<Startup>(); // -> Startup? Startup.Configure?
    app.UseMiddleware<Timing>(); // -> Timing? Timing.InvokeAsync?`,
  "every branch of #if is read, also inside an expression": `
    //- A.cs
    class A { bool Go() => true; bool Stop() => true; bool Run() { return
    #if DEBUG
      Go() && // -> A.Go
    #else
      Stop() && // -> A.Stop
    #endif
      true; } }`,
});

test("symbols, inheritance and references", async () => {
  const { symbols, of } = await linkFixture(`
    //- A.cs
    interface I { void Go(); }
    enum E { One }
    class A : I { public void Go() {} int size; public int Speed { get; set; } public static A operator +(A a, A b) => a; ~A() {} }
    //- B.cs
    class B : A { object Make() => new A { Speed = (int)E.One }; object Loose() => new { Speed = 1 }; }`);
  expect(symbols.map(({ name, kind, exported }) => `${exported ? "+" : "-"}${kind} ${name}`).slice(0, 10)).toEqual([
    ...["+interface I", "+method Go", "+enum E", "+field One", "+class A", "+method Go", "-field size", "+field Speed"],
    ...["+method operator +", "-method ~A"],
  ]);
  expect(of("inherits")).toEqual(["A.cs#A -> A.cs#I", "B.cs#B -> A.cs#A"]);
  expect(of("overrides")).toEqual(["A.cs#A.Go -> A.cs#I.Go"]);
  expect(of("references").filter((row) => /Speed|One/.test(row))).toEqual([
    "B.cs#B.Make -> A.cs#A.Speed",
    "B.cs#B.Make -> A.cs#E.One",
  ]);
  expect(of("imports")).toEqual(["B.cs -> A.cs"]);
});

test("only a record's parameters are symbols, and a pattern names properties", async () => {
  const { symbols, of } = await linkFixture(`
    //- A.cs
    record R(int Size);
    class C(int size) { bool Run(object any) => any is R { Size: 1 }; }`);
  expect(symbols.map(({ name }) => name)).toEqual(["R", "Size", "C", "Run"]);
  expect(of("references")).toEqual(["A.cs#C.Run -> A.cs#R", "A.cs#C.Run -> A.cs#R.Size"]);
});

testCalls({
  "arguments of mixed or generic type": `${TOOLS}
    //- A.cs
    class A {
      void Go(Pump a) {} void Go(Fan a) {}
      void Any<T>(T a) {} void Any(Fan a) {}
      void Run(Pump pump) {
        Go(true ? pump : pump.Next); // -> A.Go
        Any(pump); // -> A.Any
      } }`,
  "labels, defaults and the variables of a query": `${TOOLS}
    //- A.cs
    class A { Fan p; static int Size() => 1;
      void Run(List<Pump> pumps, int size = Size()) { // -> A.Size
        again: Size(); // -> A.Size
        var q = from p in pumps select p;
        p.Go(); // -> Fan.Go
      } }`,
  "overloads in two parts of a class, and the nearer of two classes": `
    //- a/One.cs
    partial class A { public void Go(int a) {} } class Clock { public static void Tick() {} }
    //- b/Two.cs
    partial class A { public void Go(string a) {} } class Clock { public static void Tick() {} }
    static class Ex { static void Set(this A a, int b) {} }
    //- a/Ex.cs
    static class More { static void Set(this A a, string b) {} }
    //- b/Use.cs
    class Use { void Run(A a) {
      a.Go(1); // -> One.cs#A.Go
      a.Set("b"); // -> More.Set
      Clock.Tick(); // -> Two.cs#Clock.Tick
    } }`,
});

test("local functions and file-local types are not exported, and a label is no use", async () => {
  const { symbols, of } = await linkFixture(`
    //- A.cs
    file class A { int again; public void Run() { void Local() {} again: return; } }`);
  expect(symbols.filter(({ exported }) => exported).map(({ name }) => name)).toEqual(["Run"]);
  expect(of("references")).toEqual([]);
});
