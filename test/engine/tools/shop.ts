import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

export const SHOP = {
  "src/money.ts": [
    "/** Rounds to whole cents. */",
    "export function round(amount: number): number {",
    "  return Math.round(amount * 100) / 100;",
    "}",
    "export function unused(): void {}",
  ],
  "src/pricing.ts": [
    'import { round } from "./money";',
    "export interface Rule {",
    "  apply(price: number): number;",
    "}",
    "export class Discount implements Rule {",
    "  apply(price: number): number {",
    "    return round(price * 0.9);",
    "  }",
    "}",
    "export class Tax implements Rule {",
    "  apply(price: number): number {",
    "    return price * 1.2;",
    "  }",
    "}",
  ],
  "src/cart.ts": [
    'import { round } from "./money";',
    'import type { Rule } from "./pricing";',
    "export function total(price: number, rule: Rule): number {",
    "  return round(rule.apply(price));",
    "}",
  ],
  "src/checkout.ts": [
    'import { total } from "./cart";',
    'import { Tax } from "./pricing";',
    "export function checkout(): number {",
    "  return total(1, new Tax());",
    "}",
  ],
  "src/legacy.js": ["export function viaAnything(thing) {", "  return thing.total2();", "}"],
  "src/report.ts": ["export class Report {", "  total2(): number {", "    return 0;", "  }", "}"],
  "test/money.test.ts": ['import { round } from "../src/money";', "round(1);"],
  "test/checkout.test.ts": ['import { checkout } from "../src/checkout";', "checkout();"],
  "notes.txt": "None.\n",
  "README.md": "Prices are rounded to cents.\n",
};

/** Calls a tool by its short name in a new repository that holds `files`. */
export function toolsOn(files) {
  const { root, tool } = engineIn(repository(files));
  return Object.assign((name, args) => tool(`tracedecay_${name}`, args), { root });
}

export const ids = (symbols) => symbols.map((item) => (item.symbol ?? item).id);

/** One function with `count` callers, spread over ten files. */
export function popular(count) {
  const caller = (index) => `export function handleIncomingRequestNumber${index}() { log(); }`;
  const file = (part) => [
    'import { log } from "../log";',
    ...Array.from({ length: count / 10 }, (_, index) => caller(index * 10 + part)),
  ];
  const users = Array.from({ length: 10 }, (_, part) => [`handlers/part${part}.ts`, file(part)]);
  return { "log.ts": "export function log() {}\n", ...Object.fromEntries(users) };
}
