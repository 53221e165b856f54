import { testCalls } from "../../../support/fixture.ts";

testCalls({
  "a field of a type that is declared ahead has that type": `
    //- db.h
    class Cache;
    class Db { struct Rep; Cache* cache; Rep* rep; void f(); };
    //- cache.h
    class Cache { public: void evict() {} };
    //- db.cc
    #include "db.h"
    #include "cache.h"
    struct Db::Rep { void evict() {} };
    void Db::f() {
      cache->evict(); // -> Cache.evict
      rep->evict(); // -> Db.Rep.evict
    }`,
  "a static prototype makes its definition private": `
    //- bath.c
    static void drain(void);
    void bathe(void) { drain(); } // -> bath.c#drain~2
    void drain(void) {}
    //- sink.c
    void drain(void) {}
    //- kitchen.c
    void drain(void);
    void wash(void) { drain(); } // -> sink.c#drain`,
  "the types of the arguments choose an overload": `
    //- a.cpp
    struct Base {}; struct Derived : Base {}; struct Text {};
    void put(int n) {}
    void put(const Text& text) {}
    void put(Base* base) {}
    void say(int n) {}
    void say(const Text& text) {}
    void f(Text text, Derived derived) {
      put(1); // -> a.cpp#put
      put(text); // -> put~2
      put(&derived); // -> put~3
      say("text"); // -> say~2
      say(unknown); // -> a.cpp#say? say~2?
    }`,
  "the receiver chooses between const overloads": `
    //- a.cpp
    struct Box { int get() {} int get() const {} };
    struct Shelf {
      Box own; Box* other;
      void look() const {
        own.get(); // -> Box.get~2
        other->get(); // -> a.cpp#Box.get
      }
      void change() { own.get(); } // -> a.cpp#Box.get
    };
    void f(const Box* fixed, const std::vector<Box>& all) {
      fixed->get(); // -> Box.get~2
      auto copy = *fixed;
      copy.get(); // -> a.cpp#Box.get
      all[0].get(); // -> a.cpp#Box.get? Box.get~2?
    }`,
  "a pointer is not its class's operator": `
    //- a.cpp
    struct Item { void run() {} };
    struct Handle { Item* operator->(); Item& operator[](int); void run() {} };
    typedef Handle* Handles;
    void f(Handle one, Handles many) {
      one->run(); // -> Item.run
      many->run(); // -> Handle.run
      many[1].run(); // -> Handle.run
    }`,
  "a function is found beside the type of its argument": `
    //- a.cpp
    namespace db { struct Options {}; void destroy(Options options) {} }
    void f(db::Options options) { destroy(options); } // -> destroy`,
  "a call through a pointer may reach what is stored in it": `
    //- ops.h
    struct op { const char *name; int (*apply)(int); };
    struct other { const char *name; int (*apply)(int); };
    //- ops.c
    #include "ops.h"
    static int twice(int n) {} static int half(int n) {} static int third(int n) {} static int apart(int n) {}
    const struct op doubling = { .apply = twice };
    const struct op all[] = { { "half", &half } };
    const struct other unrelated[] = { { "apart", apart }, { .apply = apart } };
    void set(struct op *op) { op->apply = third; }
    static int (*hook)(int) = twice;
    static int (*table[])(int) = { half };
    void f() {
      (*hook)(1); // -> hook twice?
      table[0](1); // -> half?
    }
    //- vm.c
    #include "ops.h"
    int run(struct op *op) { return op->apply(3); } // -> op.apply twice? half? third?`,
});
