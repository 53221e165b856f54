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
