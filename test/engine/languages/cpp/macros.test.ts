import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

testCalls({
  "macros around a declaration are passed over": `
    //- api.h
    #ifdef __cplusplus
    extern "C" {
    #endif
    API State *(open) (Alloc f);
    API void (close) (State *s) NO_THROW LOCKS(mutex);
    #ifdef __cplusplus
    }
    #endif
    //- api.c
    #include "api.h"
    API State *open(Alloc f) {}
    void WINAPI close(State *s) {}
    always_inline Index find(int new) {}
    PUBLIC(struct Node *) parse(void) {}
    DECLARE(a, b) skip(void) {}
    int __attribute__((cold)) fail(void) {}
    HANDLE* API(wrapped) (int n) {}
    PyAPI_FUNC(Object *) mixed(void) {}
    int old OF((int n));
    //- main.c
    #include "api.h"
    void h() { wrapped(1); mixed(); old(1); } // -> wrapped? mixed? old?
    void f() { close(open(0)); } // -> api.c#open api.c#close
    void g() { find(1); parse(); skip(); fail(); } // -> find? parse? skip? fail?`,
  "macros in a class and in a body are passed over": `
    //- a.cpp
    struct B { void run() {} };
    template <typename T = int> class API_EXPORT A final {
      Q_OBJECT
      OPERATOR(Less, <)
     public slots:
      ~A() UNLOCKS(m) {}
      B field GUARDED_BY(m);
      void run() const LOCKS(m) {
        field.run(); // -> B.run
        for_each(item, list) { field.run(); } // -> B.run
        UNUSED B local; // -> B
        local.run(); // -> B.run
        print(PREFIX "text" SUFFIX, cast(B *, 0));
      }
    };`,
  "every branch of a condition is read, unless it is off": `
    //- a.c
    int a(); int b();
    #define EMPTY /* nothing */
    #define LONG(x) /* note */ \\
      x
    void f() {
    #if WIDE
      if (a()) { // -> a
    #else
      if (b()) { // -> b
    #endif
        puts(PREFIX SUFFIX "text"); puts(R"(")"); puts("/*"); putc('"');
    #if WIDE
      }
    #else
      }
    #endif
    #if 0
      a(); this isn't code
    #endif
    }`,
  "a call binds to each twin, and not to each overload": `
    //- a.cpp
    #if POSIX
    struct Lock { void take() {} };
    void pause(int ms) {}
    #else
    struct Lock { void take() {} };
    #define pause(ms) Sleep(ms)
    #endif
    void put(int n) {}
    void put(long n) {}
    void f(Lock lock) {
      lock.take(); // -> Lock.take Lock~2.take
      pause(1); // -> a.cpp#pause pause~2
      put(x); // -> a.cpp#put? put~2?
    }`,
  "definitions for each platform are twins, and those of unrelated programs are not": `
    //- os.h
    void nap(void);
    //- posix.c
    #include "os.h"
    void nap(void) {}
    void setup(void) {}
    //- windows.c
    #include "os.h"
    void nap(void) {}
    void setup(void) {}
    //- main.c
    #include "os.h"
    void setup(void);
    void f() { nap(); setup(); } // -> posix.c#nap windows.c#nap posix.c#setup? windows.c#setup?`,
  "a macro's body may call any member, and pastes no call": `
    //- a.cpp
    struct S { void run() {} };
    void paste() {}
    #define RUN(s) s->run() // -> S.run?
    #define PASTE(s) s##paste()`,
  "an enumerator alone in its braces is no macro": `
    //- a.cpp
    enum class Kind { ONLY_ONE };
    void put(Kind kind) {}
    void put(char* text) {}
    void f() { put(Kind::ONLY_ONE); } // -> a.cpp#put`,
  "a macro's body calls": `
    //- a.c
    void top(int n) {}
    void n() {}
    #define POP(n) top(n()) // -> top`,
  "a macro makes the head of a function": `
    //- steps.c
    #define STEP(name) int name(void)
    #define HOOK(name) static int on_ ## name(void)
    STEP(preheat) { return 1; } // -> STEP
    HOOK(start) { return on_start(); } // -> HOOK on_start
    ELSEWHERE(cool) { return 1; }
    //- bake.c
    int preheat(void);
    int on_start(void);
    void bake() { preheat(); on_start(); cool(); } // -> steps.c#preheat bake.c#on_start ELSEWHERE(cool)?`,
  "a namespace that a macro opens can be named": `
    //- bike.h
    #define GYM_OPEN namespace gym {
    GYM_OPEN
    class Bike { public: int pace() {} };
    GYM_CLOSE
    //- lesson.cpp
    #include "bike.h"
    int f(gym::Bike& bike) { return bike.pace(); } // -> Bike.pace`,
  "the body of a test sees its fixture": `
    //- a.cpp
    #define OWN(base, name) class name : public base { void run(); }; void name::run()
    void reset() {}
    struct Fixture { void reset() {} };
    TEST_F(Fixture, One) { reset(); } // -> Fixture.reset
    TEST(Fixture, Two) { reset(); } // -> a.cpp#reset
    OWN(Fixture, Three) // -> OWN
    { reset(); } // -> Fixture.reset`,
});

test("a macro that is blanked or tested is still used", async () => {
  const { of } = await linkFixture(
    "//- a.c\n#define MY_API extern\n#define MY_SIZE 1\n#if MY_SIZE\nMY_API int f();\n#endif",
  );
  expect(of("references")).toEqual(["a.c -> a.c#MY_API", "a.c -> a.c#MY_SIZE"]);
});
