import { expect, test } from "vitest";
import { linkFixture } from "../../../support/fixture.ts";

const FIXTURE = `
  //- core.ts
  export class Oven {
    warm(): void { return; }
    cool(): void {}
    tray() { return new Tray(); }
  }
  export class Tray { fill() {} }
  export class Rack { fill() {} }
  export function pick<T>(from: { one: T }): T { return from.one; }
  export const make = () => new Oven();
  //- index.ts
  export * from "./core";
  //- warms.ts
  import { make } from "./index";
  make().warm();
  //- fills.ts
  import { Oven } from "./core";
  new Oven().tray().fill();
  //- picks.ts
  import { pick, Tray } from "./index";
  pick({ one: new Tray() }).fill();
  //- waits.ts
  import { later } from "./index";
  declare const oven: import("./core").Oven;
  oven.clean(unknown());`;

const linked = linkFixture(FIXTURE);

test.each([
  ["a new declaration", "export class Oven", "export function other(o: { warm: 1 }) {}\nexport class Oven", []],
  ["a new member", "cool()", "vent() {}\ncool()", []],
  ["an edited body", "{ return; }", "{ const o = { a: make() }; o.a.cool(); }", []],
  ["a member that no one uses", "cool(): void", "cool(by: number): Tray", []],
  ["a renamed member", "warm()", "heat()", ["warms.ts"]],
  ["a member that becomes static", "warm()", "static warm()", ["warms.ts"]],
  ["an inferred result", "new Tray()", "new Rack()", ["fills.ts"]],
  ["a type inside a signature", "{ one: T }", "{ one: 1 }", ["picks.ts"]],
  ["a member that was missed", "cool()", "clean()", ["waits.ts"]],
  ["an export that was missed", "export const make", "export const later = 1, make", ["waits.ts"]],
  [
    "a global that was missed",
    "export const make",
    "declare global { function unknown(): 1 }\nexport const make",
    ["waits.ts"],
  ],
])("%s relinks only who can tell", async (_, before, after, wanted) => {
  const { files, relinkedBy } = await linked;
  expect(await relinkedBy({ "core.ts": files["core.ts"].replace(before, after) })).toEqual(wanted);
});
