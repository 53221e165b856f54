import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- a.cpp
    struct Pump { void go() {} };
    struct Fan { void go() {} };`;

testCalls({
  "compound literals, initialiser lists and dependent names": `${TOOLS}
    int size() { return 1; }
    struct Box { template <class T> void take() {} };
    void run(Box box) {
      (Pump){}.go(); // -> Pump Pump.go
      int all[] = { size() }; // -> size
      box.template take<int>(); // -> Box.take
    }`,
  "a character chooses its overload": `
    //- a.cpp
    void put(char a) {}
    void put(const char *a) {}
    void run() { put('a'); } // -> put`,
});

test("an enum without a name declares its constants, and a friend or a label declares nothing", async () => {
  const { symbols, of } = await linkFixture(`
    //- a.cpp
    enum { LIMIT };
    struct A { friend void other(); };
    int again;
    extern "C" { void run() { again: return; } }`);
  expect(symbols.map(({ name }) => name)).toEqual(["LIMIT", "A", "again", "run"]);
  expect(of("references")).toEqual([]);
});

/** The grammar cannot read this line, so the macros of the whole file are taken out. */
const WITH_MACROS = `${TOOLS}
    MY_API MY_INLINE Pump *first(void) MY_LOCKS(mutex);`;

testCalls({
  "a macro without arguments may define a function": `${TOOLS}
    MY_MAIN() { Pump *pump; pump->go(); } // -> Pump.go`,
  "braces that are passed as an argument store their functions": `
    //- a.cpp
    struct op { int (*apply)(int); };
    int twice(int n) { return n; }
    void set() { install({ .apply = twice }); }
    int run(op *one) { return one->apply(3); } // -> op.apply twice?`,
  "a built-in type keeps all of its words": `${WITH_MACROS}
    void put(unsigned char a) {}
    void put(char a) {}
    MY_API unsigned char small() {}
    void run() { put(small()); } // -> a.cpp#put small`,
  "an attribute is no type, even beside one in capitals": `${WITH_MACROS}
    typedef Fan FAN_T;
    MY_API FAN_T __attribute__((cold)) make() {}
    void run() { make().go(); } // -> make Fan.go`,
  "a macro may wrap the result or the parameters": `${WITH_MACROS}
    MY_PUBLIC(Fan *) find(int key) {}
    void start MY_ARGS((Pump *pump)) { pump->go(); } // -> Pump.go
    void run() { find(1)->go(); } // -> find Fan.go`,
  "a macro may bring its own semicolon, or head a loop": `${WITH_MACROS}
    void step(int n) {}
    void run(Pump pump) {
      MY_LOCK(mutex) step(1); // -> step
      each_item(item, &all->list) { pump.go(); } // -> Pump.go
    }`,
  "a comparison with a macro opens no template arguments": `${WITH_MACROS}
    int low() {} int high() {}
    void run(int n) {
      MY_MAX < n ? low() : 0; // -> low
      n > high(); // -> high
    }`,
  "only the last branch of a conditional keeps its brace": `${TOOLS}
    void run(Pump one, int a) {
    #if WIDE
      if (a) {
    #else
      if (a > 1) {
    #endif
        one.go(); // -> Pump.go
      }
    }
    void other() { one.go(); }`,
  "arguments past the parameters do not choose an overload": `
    //- a.cpp
    void put(int level, ...) {}
    void put(const char *format, ...) {}
    void run() { put("a", 1, 2); } // -> put~2`,
  "an argument of unknown type chooses no overload": `
    //- a.cpp
    void put(auto a) {}
    void put(int a) {}
    void run(auto a) { put(a); } // -> put? put~2?`,
  "an item of a container of pointers leads to its type": `${TOOLS}
    void run(std::vector<Pump *> all, void *any) {
      for (auto one : all) one->go(); // -> Pump.go
      static_cast<Fan *>(any)->go(); // -> Fan.go
      std::make_unique<Fan>()->go(); // -> Fan Fan.go
    }`,
  "a choice between two functions is open": `
    //- a.cpp
    void up() {} void down() {}
    void run(bool on) { auto step = on ? up : down; step(); } // -> up? down?`,
  "an arrow on a container does not reach its items": `${TOOLS}
    void run(ListHandle<Pump> all) { all->go(); }`,
  "a pointer that a template gives leads to its type": `${TOOLS}
    template <class T> struct Box { T held; };
    typedef Fan *FanRef;
    void run(Box<Pump *> box, FanRef fan, Pump all[]) {
      box.held->go(); // -> Pump.go
      fan->go(); // -> Fan.go
      (new Fan)->go(); // -> Fan Fan.go
      (&all[0])->go(); // -> Pump.go
    }`,
});
