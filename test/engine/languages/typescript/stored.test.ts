import { testCalls } from "../../../support/fixture.ts";

const PATHS = `
    //- paths.ts
    export const strict = (url: string) => url;
    export function loose(url: string) { return url; }
    export function unused(url: string) { return url; }`;

testCalls({
  "a call through a field may reach what is assigned to it": `${PATHS}
    //- app.ts
    import { loose, strict, unused } from "./paths";
    export class App {
      readonly getPath: (url: string) => string;
      constructor(options: { isStrict?: boolean; getPath?: App["getPath"] }) {
        this.getPath = options.isStrict ? (options.getPath ?? strict) : loose;
      }
    }
    class Other { getPath = unused; }
    //- serve.ts
    import type { App } from "./app";
    export const serve = (app: App) => app.getPath("/"); // -> App.getPath strict? loose?`,
  "a field's first value, a bound method and a variable count too": `${PATHS}
    //- app.ts
    import * as paths from "./paths";
    let current: (url: string) => string;
    current = paths.strict;
    class App {
      first = paths.loose;
      later: () => void;
      constructor() { this.later = this.stop.bind(this); }
      stop() {}
      run() {
        this.first("/"); // -> App.first loose?
        this.later(); // -> App.later App.stop?
        current("/"); // -> current strict?
      }
    }`,
  "an object literal stores in the members of the type that is expected of it": `${PATHS}
    //- app.ts
    import { loose, strict, unused } from "./paths";
    interface Options { clean: (url: string) => string; loose: (url: string) => string }
    const options: Options = { clean: strict, loose };
    const table = { tidy: unused };
    function run(given: Options) {
      given.clean("/"); // -> Options.clean strict?
      given.loose("/"); // -> Options.loose paths.ts#loose?
      table.tidy("/"); // -> unused?
    }`,
  "in JavaScript the receiver may be unknown": `
    //- app.js
    function strict(url) {}
    class App { constructor() { this.clean = strict; } }
    export const run = (app) => app.clean("/"); // -> strict?`,
  "an injector gives a library's object for its class, and the project's for the project's": `
    //- buoy.ts
    export class Buoys { get(id: number) {} }
    export class Tides { get(id: number) {} }
    //- weather.ts
    import { HttpClient } from "@angular/common/http";
    import { inject } from "@angular/core";
    import { Buoys } from "./buoy";
    export class Weather {
      http = inject(HttpClient);
      buoys = inject(Buoys);
      load() {
        this.http.get("/wind");
        this.buoys.get(1); // -> Buoys.get
        inject(Buoys, { optional: true })?.get(1); // -> Buoys.get
      }
    }`,
});
