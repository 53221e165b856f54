/** Two groups of files that a single call joins, and a file that nothing uses. */
export const SHOP = {
  "src/auth/token.ts": [
    "export function signToken(user: string) { return user; }",
    "export function verifyToken(token: string) { return token === signToken(token); }",
  ],
  "src/auth/session.ts": [
    'import { signToken, verifyToken } from "./token.ts";',
    "export class Session {",
    "  refresh(token: string) { return verifyToken(token) && signToken(token); }",
    "}",
  ],
  "src/auth/login.ts": [
    'import { Session } from "./session.ts";',
    'import { signToken } from "./token.ts";',
    "/** Checks a password and starts a session. */",
    "export function authenticateUser(user: string) { return new Session().refresh(signToken(user)); }",
  ],
  "src/billing/tax.ts": ["export function addTax(sum: number) { return sum * 1.2; }"],
  "src/billing/invoice.ts": [
    'import { addTax } from "./tax.ts";',
    "export function createInvoice(sum: number) { return addTax(sum); }",
  ],
  "src/billing/checkout.ts": [
    'import { authenticateUser } from "../auth/login.ts";',
    'import { createInvoice } from "./invoice.ts";',
    'import { addTax } from "./tax.ts";',
    'export function checkout() { return authenticateUser("a") && createInvoice(addTax(1)); }',
  ],
  "scripts/alone.ts": ["export function alone() {}"],
};

export const HOSTILE_NAMES = [
  "</script><script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  "<!-- slot: scripts --> $& `a` | b",
  "__proto__",
  "constructor",
];

/** Methods with those names, and a class and a file in Chinese. Each method calls one function. */
export const HOSTILE = {
  "示例.ts": ["export class 寻路服务 {}", "export function target() { return new 寻路服务(); }"],
  "names.ts": [
    'import { target } from "./示例.ts";',
    "export const names = {",
    ...HOSTILE_NAMES.map((name) => `  ${JSON.stringify(name)}() { return target(); },`),
    "};",
  ],
};

/** A nested function, a method reached through its base class, an open call, a Rust method, a long path and a test. */
export const DISPATCH = {
  "package.json": '{ "name": "corner-shop", "private": true }',
  "src/shapes/shape.ts": [
    "export class Shape { area() { return 0; } }",
    "export class Square extends Shape {",
    "  constructor() { super(); }",
    "  area() { return 4; }",
    "}",
  ],
  "src/shapes/a-folder-with-a-very-long-name/and-another-one-that-is-as-long/and-a-third/measure.ts": [
    'import { type Shape, Square } from "../../../shape.ts";',
    'import { addTax } from "../../../../billing/tax.ts";',
    "export function measure(shape: Shape) {",
    "  function priced() { return addTax(1); }",
    "  return shape.area() + priced();",
    "}",
    "export function guess(thing: any) { return thing.area() + measure(new Square()); }",
  ],
  "src/billing/tax.test.ts": ['import { addTax } from "./tax.ts";', "function checkTax() { addTax(1); }"],
  "oven/lib.rs": ["pub struct Oven;", "impl Oven {", "    pub fn warm(&self) {}", "}"],
};
