import { extractModule } from "../extract/extract.ts";
import type { Facts } from "../facts.ts";

export const BUILTINS_PATH = "builtins.d.ts";

/**
 * The parts of the standard library through which a project's own types travel. Any other global is simply external.
 * `[element]` is the type that iteration gives.
 */
const STANDARD = `
interface Iterable<T> { [element]: T }
interface AsyncIterable<T> extends Iterable<T> {}
interface Iterator<T> extends Iterable<T> { next(): { value: T; done: boolean }; toArray(): T[] }
type IterableIterator<T> = Iterator<T>;
type Generator<T> = Iterator<T>;
interface AsyncGenerator<T> extends AsyncIterable<T> { next(): Promise<{ value: T; done: boolean }> }
type AsyncIterableIterator<T> = AsyncGenerator<T>;
type Visitor<T, R> = (value: T, index: number, array: T[]) => R;
interface Array<T> extends Iterable<T> {
  [index: number]: T;
  length: number;
  at(index: number): T; pop(): T; shift(): T;
  push(...items: T[]): number; unshift(...items: T[]): number; join(separator?: string): string;
  slice(): T[]; splice(): T[]; toSpliced(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[]; with(): T[];
  fill<U>(value: U): U[];
  flat(): (T extends (infer U)[] ? U : T)[];
  sort(compare?: (a: T, b: T) => number): T[]; toSorted(compare?: (a: T, b: T) => number): T[];
  find(test: Visitor<T, any>): T; findLast(test: Visitor<T, any>): T; filter(test: Visitor<T, any>): T[];
  findIndex(test: Visitor<T, any>): number; findLastIndex(test: Visitor<T, any>): number;
  some(test: Visitor<T, any>): boolean; every(test: Visitor<T, any>): boolean; forEach(visit: Visitor<T, any>): void;
  map<U>(change: Visitor<T, U>): U[]; flatMap<U>(change: Visitor<T, U | U[]>): U[];
  reduce(add: (sum: T, value: T) => T): T; reduce<U>(add: (sum: U, value: T) => U, start: U): U;
  reduceRight(add: (sum: T, value: T) => T): T; reduceRight<U>(add: (sum: U, value: T) => U, start: U): U;
  values(): Iterator<T>; entries(): Iterator<[number, T]>;
}
type ReadonlyArray<T> = T[];
type ArrayLike<T> = T[];
declare const Array: {
  new <T>(): T[];
  isArray(value: any): value is any[];
  of<T>(...items: T[]): T[];
  from<T>(items: Iterable<T>): T[];
  from<T, U>(items: Iterable<T>, change: Visitor<T, U>): U[];
};
interface Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V; set(key: K, value: V): this;
  forEach(visit: (value: V, key: K) => void): void;
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>;
}
type ReadonlyMap<K, V> = Map<K, V>;
type WeakMap<K, V> = Map<K, V>;
declare const Map: {
  new <K, V>(entries?: Iterable<[K, V]>): Map<K, V>;
  groupBy<K, T>(items: Iterable<T>, key: Visitor<T, K>): Map<K, T[]>;
};
declare const WeakMap: typeof Map;
interface Set<T> extends Iterable<T> {
  add(value: T): this;
  forEach(visit: (value: T, key: T) => void): void;
  keys(): Iterator<T>; values(): Iterator<T>;
}
type ReadonlySet<T> = Set<T>;
declare const Set: { new <T>(values?: Iterable<T>): Set<T> };
interface WeakRef<T> { deref(): T }
declare const WeakRef: { new <T>(target: T): WeakRef<T> };
interface PromiseLike<T> { then<U>(next?: (value: T) => U, recover?: (error: any) => any): Promise<Awaited<U>> }
interface Promise<T> extends PromiseLike<T> { catch(recover: (error: any) => any): Promise<T>; finally(): Promise<T> }
declare const Promise: {
  new <T>(start: (resolve: (value: T) => void, reject: (error: any) => void) => void): Promise<T>;
  resolve<T>(value?: T): Promise<Awaited<T>>;
  reject(): Promise<never>;
  race<T>(values: Iterable<T>): Promise<Awaited<T>>;
  all<A, B>(values: [A, B]): Promise<[Awaited<A>, Awaited<B>]>;
  all<A, B, C>(values: [A, B, C]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>]>;
  all<T>(values: Iterable<T>): Promise<Awaited<T>[]>;
};
interface CallableFunction<F> { bind(): F; call(): ReturnType<F>; apply(): ReturnType<F> }
declare const Object: {
  prototype: Error;
  keys(value: any): string[];
  values<T>(value: T): T[string][];
  entries<T>(value: T): [string, T[string]][];
  create<T>(prototype: T): T;
  freeze<T>(value: T): T; seal<T>(value: T): T; defineProperty<T>(value: T): T;
  assign<A, B>(a: A, b: B): A & B;
  assign<A, B, C>(a: A, b: B, c: C): A & B & C;
};
declare const Proxy: { new <T>(target: T, handler: any): T };
declare const JSON: { parse(text: string): any; stringify(value: any): string };
declare const globalThis: any;
declare const arguments: any[];
declare function structuredClone<T>(value: T): T;
type Awaited<T> = T extends PromiseLike<infer U> ? Awaited<U> : T;
type Partial<T> = T; type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
type Record<K, V> = { [P in K]: V };
type Pick<T, K extends keyof T> = { [P in K]: T[P] };
type Omit<T, K> = { [P in keyof T as P extends K ? never : P]: T[P] };
type Exclude<T, U> = T extends U ? never : T;
type Extract<T, U> = T extends U ? T : never;
type ReturnType<F> = F extends (...values: any) => infer R ? R : any;
type Parameters<F> = F extends (...values: infer P) => any ? P : any;
type InstanceType<F> = F extends new (...values: any) => infer R ? R : any;
`;

/** Svelte's runes, Astro's global, and the injectors of Angular and NestJS, which give an instance for a class. */
const FRAMEWORKS = `
declare function $state<T>(value?: T): T;
declare function $derived<T>(value: T): T;
declare function $props(): any;
declare const Astro: any;
declare module "@angular/core" {
  class InjectionToken<T> {}
  function inject<T>(token: InjectionToken<T> | (new () => T)): T;
  class Injector { get: typeof inject }
}
declare module "@angular/core/testing" {
  interface ComponentFixture<T> { componentInstance: T }
  const TestBed: { inject<T>(token: new () => T): T; createComponent<T>(type: new () => T): ComponentFixture<T> };
}
interface __Nest { get<T>(token: new () => T): T; resolve<T>(token: new () => T): Promise<T> }
declare module "@nestjs/common" { type INestApplication = __Nest }
declare module "@nestjs/core" {
  type ModuleRef = __Nest;
  const NestFactory: { create(): Promise<__Nest>; createApplicationContext(): Promise<__Nest> };
}
declare module "@nestjs/testing" {
  type TestingModule = __Nest;
  const Test: { createTestingModule(): { compile(): Promise<__Nest> } };
}
`;

let facts: Facts | undefined;

export function builtinFacts(): Facts {
  facts ??= extractModule({ path: BUILTINS_PATH, text: STANDARD + FRAMEWORKS }).facts;
  return facts;
}
