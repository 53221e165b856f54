import { describe } from "vitest";
import { testCalls } from "../../support/fixture.ts";

describe("a call through a field may reach the functions that are stored in it", () =>
  testCalls({
    Go: `
    //- server.go
    package p
    type Server struct{ handle, other func() }
    var hook func() = first
    func first() {}
    func second() {}
    func (s *Server) stop() {}
    func New() *Server { return &Server{handle: first, other: second} }
    //- use.go
    package p
    func swap(s *Server) { s.handle = s.stop }
    func run(s *Server) {
      s.handle() // -> Server.handle first? Server.stop?
      hook() // -> hook first?
    }`,
    Python: `
    //- app.py
    def strict(): ...
    def loose(): ...
    def other(): ...
    class App:
        clean: Callable
        def __init__(self):
            self.clean = strict
        def run(self):
            self.clean()  # -> App.clean strict?
            self.hook()  # -> loose?
    class Other:
        def __init__(self):
            self.hook = other
    //- setup.py
    from app import App, loose
    def prepare(app: App):
        app.hook = loose`,
    Rust: `
    //- lib.rs
    struct Server { handle: fn() }
    fn first() {}
    fn second() {}
    fn make() -> Server { Server { handle: first } }
    fn run(server: &mut Server) {
      server.handle = second;
      (server.handle)(); // -> Server.handle first? second?
    }`,
    "C#": `
    //- Server.cs
    class Server {
      Action handle = First;
      static void First() {}
      void Second() {}
      void Third() {}
      Server Copy() => new Server { handle = Third }; // -> Server
      void Run() {
        handle += Second;
        handle(); // -> Server.handle Server.First? Server.Second? Server.Third?
        handle?.Invoke(); // -> Server.First? Server.Second? Server.Third?
      }
    }`,
    Swift: `
    //- server.swift
    func first() {}
    func second() {}
    class Server {
      var handle: () -> Void = first
      func run() {
        self.handle = second
        handle() // -> Server.handle first? second?
      }
    }`,
    Dart: `
    //- server.dart
    void first() {}
    void second() {}
    class Server {
      void Function() handle = first;
      void run() {
        handle = second;
        handle(); // -> Server.handle first? second?
      }
    }`,
    Scala: `
    //- Server.scala
    class Server {
      def first(n: Int): Int = n
      def second(n: Int): Int = n
      var handle: Int => Int = first
      def run(): Int = {
        handle = second
        handle(1) // -> Server.handle Server.first? Server.second?
      }
    }`,
    Lua: `
    //- server.lua
    local M = {}
    local function first() end
    M.handle = first
    function M.run()
      M.handle() -- -> first
    end`,
  }));

describe("an operator possibly calls what declares it for its operand", () =>
  testCalls({
    Kotlin: `
    //- Money.kt
    class Money {
      operator fun plus(other: Money): Money = other
      operator fun get(at: Int): Int = at
      operator fun compareTo(other: Money): Int = 0
    }
    operator fun Money.times(n: Int): Money = this
    fun use(a: Money, n: Int) {
      val sum = a + a // -> Money.plus?
      val twice = a * 2 // -> times?
      val first = a[0] // -> Money.get?
      val isMore = a >= a // -> Money.compareTo?
      val plain = n + n
    }`,
    "C++": `
    //- money.cpp
    struct Money {
      Money operator+(Money other) { return other; }
      void operator+=(Money other) {}
      int operator[](int at) { return at; }
    };
    bool operator==(Money a, Money b) { return true; }
    void use(Money a, int n) {
      a + a; // -> Money.operator+?
      a += a; // -> Money.operator+=?
      a[0]; // -> Money.operator[]?
      a == a; // -> operator==?
      n == n;
    }`,
    "C#": `
    //- Money.cs
    class Money {
      public static Money operator*(int n, Money a) => a;
      public int this[int at] => at;
      void Use(Money a, int n) {
        var twice = n * a; // -> Money.operator*?
        var first = a[0]; // -> Money.this[]?
        var plain = n * n;
      }
    }`,
    Dart: `
    //- money.dart
    class Money {
      Money operator +(Money other) => other;
      bool operator ==(Object other) => true;
      int operator [](int at) => at;
    }
    void use(Money a, int n) {
      a + a; // -> Money.+?
      a != a; // -> Money.==?
      a[0]; // -> Money.[]?
      n + n;
    }`,
  }));

describe("calls in forms that hide their receiver or their name", () =>
  testCalls({
    "Scala's self types": `
    //- Desk.scala
    trait Ledger { def post(n: Int): Int = n }
    trait Clock { def now(): Int = 0 }
    trait Bell { def ring(): Int = 0 }
    trait Desk {
      self: Ledger & Clock & Bell =>
      def close(): Int = post(now() + self.ring()) // -> Ledger.post Clock.now Bell.ring
    }
    trait Stand {
      this: (Ledger & Clock) =>
      def open(both: Clock & Bell): Int = post(both.ring()) // -> Ledger.post Bell.ring
    }`,
    "PHP's __call": `
    //- a.php
    <?php
    class Proxy { function __call($name, $given) {} function own() {} }
    function run(Proxy $proxy) {
      $proxy->missing(); // -> Proxy.__call?
      $proxy->own(); // -> Proxy.own
    }`,
    "Go's new with a value": `
    //- a.go
    package p
    type Door struct{}
    func (Door) Open() {}
    func pick() Door { return Door{} }
    func size() int { return 1 }
    func use(all []Door) {
      new(pick()).Open() // -> pick Door.Open
      _ = new(2 * size()) // -> size
      new(Door{}).Open() // -> Door.Open
      new(all[0]).Open() // -> Door.Open
      new(Door).Open() // -> Door.Open
      _, _, _, _ = new(map[string]interface{}), new([]Door), new("a"), new(3)
    }`,
    "Ruby's blocks that run for another object": `
    //- parcel.rb
    class Parcel < ApplicationRecord
      before_save do
        restamp(2) # -> Parcel.restamp?
        items.each { self.weigh } # -> Parcel.weigh?
      end
      validates :label, if: -> { weigh } # -> Parcel.weigh?
      scope :heavy, -> { sorted } # -> Parcel.sorted
      delegate :city, to: :address # -> Address.city?
      alias_method :mass, :weigh # -> Parcel.weigh?
      def self.sorted; end
      def restamp(n); end
      def weigh; end
      def locate(place)
        place.instance_eval { city } # -> Address.city?
        method(:weigh) # -> Parcel.weigh
      end
    end
    class Address
      def city; end
      def weigh; end
    end`,
    "a C function that a header's macro makes": `
    //- steps.h
    #define STEP(type, name) type name(void)
    #define PASTED(type, name) static type step_##name(int heat)
    #define HEAD(type, name) type name
    //- steps.c
    #include "steps.h"
    STEP(int, warm) { return 1; } // -> STEP
    STEP(struct oven *, find) { return 0; } // -> STEP
    PASTED(void, cool) {} // -> PASTED
    HEAD(int, rest)(int minutes) { return 1; } // -> HEAD
    TEST(Oven, puts) {}
    int main(void) {
      warm(); // -> STEP(int,warm)?
      find(); // -> STEP(structoven*,find)?
      step_cool(1); // -> PASTED(void,cool)?
      rest(1); // -> HEAD(int,rest)?
      puts("");
    }`,
    "a call after one of Lombok's builders": `
    //- Van.java
    import lombok.*;
    @Builder class Van { @Singular List<Van> trailers; String name; @Builder.Default int size = 1; void go() {} }
    @Builder record Cart(int size) { void go() {} }
    class Bike { @Builder Bike(int gears) {} void go() {} }
    @SuperBuilder class Truck extends Van { void go() {} }
    @Builder(builderMethodName = "make", setterPrefix = "with") class Tram { int size; void go() {} }
    @Builder class Box<T> { T item; void go() {} }
    @Builder class Bus { int size; void go() {} static class BusBuilder { BusBuilder big() {} } }
    //- Use.java
    class Use { void run(Van van) {
      Van.builder().name("a").build().go(); // -> Van.name Van.go
      Van.builder().trailer(van).clearTrailers().build().go(); // -> Van.go
      Cart.builder().size(1).build().go(); // -> Cart.size Cart.go
      Bike.builder().gears(3).build().go(); // -> Bike.Bike Bike.go
      Truck.builder().name("a").build().go(); // -> Truck.go
      Tram.make().withSize(1).build().go(); // -> Tram.size Tram.go
      Box.<Van>builder().item(van).build().go(); // -> Box.item Box.go
      Bus.builder().big().build().go(); // -> Bus.BusBuilder.big Bus.go
      find().getSeats(); // -> Coach.seats?
      new Coach().doors(2).doors(); // -> Coach Coach.doors
    } }
    //- Coach.java
    import lombok.*;
    @Data class Coach { int seats; @Accessors(fluent = true) int doors; }`,
  }));
