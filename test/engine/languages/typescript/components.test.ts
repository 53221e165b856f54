// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code

import { describe, expect, test } from "vitest";
import { extractFile } from "../../../../src/engine/languages/typescript/extract-file.ts";
import { linkFixture, testCalls } from "../../../support/fixture.ts";
import { renameIn } from "../../../support/renaming.ts";

const LIB = `
      //- lib.ts
      export function f() {}
      export class A { run() {} }
      export class B { run() {} }
      export const list: A[] = [], later: Promise<A> = null;`;

describe("Vue", () => {
  testCalls({
    "script setup shows its names to the template": `${LIB}
      //- user-card.vue
      <template><p /></template>
      //- Page.vue
      <docs>{{ f() }} <template></docs>
      <template>
        <!-- {{ f() }} -->
        <p title="f()">{{ Math.f() }} a < b <br></p>
        <template v-if="f() > 1"> <!-- -> f -->
          {{ { a: f() } }} <!-- -> f -->
        </template>
        <p @click="x = 1; f()" /> <!-- -> f -->
        <p :[f()].prop="1" /> <!-- -> f -->
        <p v-pre>{{ f() }}</p>
        <card-view></card-view> <!-- -> UserCard -->
        <CardView /> <!-- -> UserCard -->
        <user-card /> <!-- -> UserCard? -->
        <ui.f /> <!-- -> f -->
      </template>
      <script setup lang="ts">
      import { f } from "./lib";
      import * as ui from "./lib";
      import CardView from "./user-card";
      const x: number = f(); // -> f
      </script>`,
    "loops and slots declare names": `${LIB}
      //- Page.vue
      <script setup>import { f, list } from "./lib";</script>
      <template>
        <p :key="a.run()" v-for="(a, i) of list" /> <!-- -> A.run -->
        <p v-for="f in 3" v-if="f()"> <!-- -> f -->
          {{ f() }}
        </p>
        <x #item="{ f }" :a="f()"> <!-- -> f -->
          {{ f() }}
        </x>
        {{ f() }} <!-- -> f -->
      </template>`,
    "options are this and the template's scope": `${LIB}
      //- Card.vue
      <template><p /></template>
      //- Page.vue
      <script>
      import { f, A, B } from "./lib";
      import MyCard from "./Card.vue";
      function hidden() {}
      export default defineComponent({
        components: { MyCard },
        data() { return { a: new A() }; }, // -> A
        setup: () => ({ b: new B() }), // -> B
        computed: { total() { this.save(); } }, // -> Page.save
        watch: { a() { this.a.run(); } }, // -> A.run
        methods: { f, save() {} },
        mounted() { this.f(); }, // -> f
      });
      </script>
      <template>
        <my-card /> <!-- -> Card -->
        {{ save(b.run()) }} <!-- -> Page.save B.run -->
        {{ hidden() }}
      </template>`,
    "scopes end with their elements, and other blocks are skipped": `${LIB}
      //- Page.vue
      <template>
        <p v-for="f in 3" />
        <div v-for="a in list"><i></i>{{ a.run() }}</div> <!-- -> A.run -->
        <p :a=f()>{{ Math.run() }}</p> <!-- -> f -->
      </template>
      <docs>{{ f() }}</docs>
      <script setup>import { f, list } from "./lib";</script>`,
    "a script in another file": `${LIB}
      //- Page.vue
      <script src="./lib.ts"></script>
      //- use.ts
      import { f } from "./Page.vue";
      f(); // -> f`,
    "a class component": `
      //- Page.vue
      <template>{{ save() }}</template> <!-- -> View.save -->
      <script lang="ts">export default class View { save() {} }</script>`,
    "Nuxt imports implicitly": `${LIB}
      //- package.json
      { "devDependencies": { "nuxt": "4" } }
      //- Page.vue
      <script setup>
      f(); // -> f?
      store.run(); // -> A.run? B.run?
      </script>`,
  });
});

describe("Svelte", () => {
  testCalls({
    "scripts, expressions and directives": `${LIB}
      //- Card.svelte
      <script module>export function helper() {}</script>
      //- Page.svelte
      <script lang="ts">
        import { f, A } from "./lib";
        import Card, { helper } from "./Card.svelte";
        const state = $state(new A()); // -> A
        let { item } = $props();
        $: copy = state;
      </script>
      <svelte:head><script>f();</script></svelte:head>
      <p title="a {"}" + f()} b">it's</p> <!-- -> f -->
      {\`\${/[}]/.test(helper())}}\`} <!-- -> helper -->
      <p {...f()} /> <!-- -> f -->
      <p transition:f|local /> <!-- -> f -->
      <Card>{@html copy.run()}</Card> <!-- -> Card A.run -->
      {item.run()} <!-- -> A.run? B.run? -->
      <style>p { color: f() }</style>`,
    "an empty element lends nothing, and $: declares only new names": `${LIB}
      //- Page.svelte
      <script>
        import { f, list } from "./lib";
        let a = list[0];
        $: a = other;
      </script>
      <x let:f />
      {f(a.run())} <!-- -> f A.run -->`,
    "blocks declare names": `${LIB}
      //- Page.svelte
      <script>import { f, list, later } from "./lib";</script>
      {#each list as a, i (f())} <!-- -> f -->
        <li>{a.run()} <!-- -> A.run -->
        {@const f = a}
        {f.run(f())} <!-- -> A.run -->
      {:else}
        {f()} <!-- -> f -->
      {/each}
      {#each list, f}{f()}{/each}
      {#if list}{:else if f()}{/if} <!-- -> f -->
      {#await later then a}{a.run()}{:catch f}{f()}{/await} <!-- -> A.run -->
      {#snippet row(f)}{f()}{/snippet}
      <x let:f>{f()}</x>
      {@render f()} <!-- -> f -->`,
  });
});

testCalls({
  "Astro: front matter, JSX and scripts for the browser": `${LIB}
      //- Card.astro
      <p />
      //- page.astro
      ---
      import { f, list } from "./lib";
      import Card from "./Card.astro";
      if (f()) return Astro.redirect("/"); // -> f
      ---
      {list.map((a) => <Card><!-- why -->it's {a.run()}</Card>)} <!-- -> Card A.run -->
      <Card a=\`\${f()}\` b="{list[0].run()}" /> <!-- -> Card f -->
      {list.map((f) => (
        <><br><Card {f} /></> <!-- -> Card -->
        <p>{f.run("<b>")}</p> <!-- -> A.run -->
      ))}
      <p is:raw>{f()}</p>
      <script>
        import { A } from "./lib";
        f(new A()); // -> A
      </script>
      <script type="application/json">{ "a": 1 }</script>`,
});

test("what cannot be read is a gap, which stops a rename", async () => {
  const { refusal, texts } = await renameIn(`
    //- a.vue
    <script setup>function «f»() {}</script>
    <template>{{ a b }}</template>
    //- b.vue
    <template lang="pug">p {{ f() }}</template>`);
  expect(refusal).toMatch(/a.vue:2 was not read in full/);
  const gaps = [{ line: 1, message: expect.stringContaining("not HTML") }];
  expect(extractFile({ path: "b.vue", text: texts["b.vue"] })).toMatchObject({ syntaxErrors: [], gaps });
});

test.each([
  "<p a='",
  "<p {",
  "{`${",
  "{{",
  "<!--",
  "<script>",
  "<p a=",
  "</",
  "{#each",
  "{#snippet",
  "<p v-for=' '>",
  "---",
])("a file that ends in %s is read", async (text) => {
  const { symbols } = await linkFixture({ "a.vue": `<template>${text}`, "b.svelte": text, "c.astro": text });
  expect(symbols.map(({ name }) => name)).toEqual(["A", "B", "C"]);
});

test("a store is referred to where its value is read", async () => {
  const { of } = await linkFixture({ "cart/index.svelte": "<script>const cart = store();</script>{$cart}" });
  expect(of("references")).toEqual(["cart/index.svelte#Cart -> cart/index.svelte#cart"]);
});

test("a component is not renamed, as its name is its file's", async () => {
  expect((await renameIn("//- Card.vue\n<!-- «Card» -->")).refusal).toMatch(/named after its file/);
});

test.each(
  Object.entries({
    "Vue's expressions and shorthands": `
      //- a.ts
      export const «heat» = 1;
      //- a.vue
      <script setup>\r
      import { «heat» } from "./a"; // é😀\r
      </script>
      <template>
        <p «:heat|:heat="next"» ref="«heat»" :class="{ «heat|heat: next» }" heat="heat">{{ «heat» }} heat</p>
        <p v-for="heat in «heat»">{{ heat }}</p>
      </template>
      <style>p { top: v-bind(«heat»); left: v-bind("«heat» + 1") }</style>`,
    "a tag in kebab case": `
      //- a.vue
      <script setup>const «HotOven» = {};</script>
      <template><«hot-oven|Next»></«hot-oven|Next»><«HotOven» /></template>`,
    "a method of the options": `
      //- a.vue
      <template><p @click="«save»" /></template>
      <script>export default { methods: { «save»() {}, other() { this.«save»(); } } };</script>`,
    "Svelte's stores, shorthands and directives": `
      //- a.ts
      export const «heat» = 1;
      //- a.svelte
      <script>import { «heat» } from "./a"; $«heat» = 1;</script>
      <p «{heat}|heat={next}» «bind:heat|bind:heat={next}» use:«heat» class:heat={1}>{$«heat»}</p>
      <«heat».View></«heat».View>`,
    "Astro's tags": `
      //- a.ts
      export function «View»() {}
      //- a.astro
      ---
      import { «View» } from "./a";
      ---
      <«View» «{View}|View={Next}»></«View»>`,
  }),
)("a rename reaches %s", async (_, fixture) => {
  const { files, wanted, refusal } = await renameIn(fixture);
  expect(refusal).toBeUndefined();
  expect(files).toEqual(wanted);
});

test("a rename keeps a directive's form, and lists props as possible", async () => {
  const directive =
    "//- a.vue\n<script setup>const «vFocus» = {};</script><template><p «v-focus|v-aim»:a /></template>";
  const { files, wanted } = await renameIn(directive, "vAim");
  expect(files).toEqual(wanted);
  const { possible } = await renameIn(`
    //- a.vue
    <script setup lang="ts">interface Props { «heat»: 1 }</script>
    <template>{{ heat }}</template>
    //- b.svelte
    <Oven heat={1} />
    //- c.vue
    <template><Oven :heat="1" /></template>
    //- d.astro
    <Oven heat="1" />`);
  expect(possible).toEqual([
    { file: "a.vue", line: 2 },
    { file: "b.svelte", line: 1 },
    { file: "c.vue", line: 1 },
    { file: "d.astro", line: 1 },
  ]);
});
