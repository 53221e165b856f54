/** The clients that tests inherit or import: `patch "/hives/1"`, `$this->getJson("/api/books")`, `perform(get("/owners"))` */
import type { Framework } from "./api/framework.ts";
import { uses } from "./api/name-rules.ts";
import { eachCall } from "./api/name-shapes.ts";
import { VERBS } from "./api/route-rules.ts";
import { request, verbIn } from "./api/url-shapes.ts";

const SENDS = VERBS.join(" ");
/** Laravel's `getJson`, and what projects make of it. */
const WITH_ENDINGS = VERBS.flatMap((verb) => ["", "Json", "As", "JsonAs"].map((ending) => verb + ending)).join(" ");
const TESTS = /(^|\/)(tests?|specs?|e2e|cypress|features|\w*Tests?)\/|[._](test|spec|cy)\.\w+$/;
const ANY_RECEIVER = /^/;

const CONTROLLER_TEST = /(?:^|\/)(?:spec|test)\/(?:controllers|functional)\/(.+)_controller_(?:spec|test)\.rb$/;

/** `get :show`, in the test of a Rails controller. */
const actions = eachCall(SENDS, /^$/, ({ arguments: [first] }, { path }) => {
  const action = first?.name === undefined && /^\w+$/.exec(first?.literal ?? "")?.[0];
  return first && action ? [{ name: `${CONTROLLER_TEST.exec(path)?.[1]}#${action}`, at: first.start }] : [];
});

export const testClients: Framework = {
  name: "Test clients",
  languages: [],
  names: [
    uses("url", request(SENDS), { languages: ["ruby"], in: TESTS }),
    uses("route", actions, { languages: ["ruby"], in: CONTROLLER_TEST }),
    uses("url", request(WITH_ENDINGS, { on: /^(\$this(->\w+\(.*\))*|actingAs\(.*\))?$/ }), {
      languages: ["php"],
      in: TESTS,
    }),
    uses("url", request(SENDS, { on: /^(self\.|this\.)?(test_?)?(server|app)$/i }), {
      languages: ["typescript", "python"],
      in: TESTS,
      cue: /\b(test_?)?(server|app)\s*\.\s*(get|post|put|patch|delete)\(/i,
      // As a decorator it declares a route. The matcher knows the other declarations.
      as: (url, { text }, { call }) => text[(call?.start ?? 0) - 1] !== "@" && url,
    }),
    uses("url", request("call json", { on: /^\$this(->\w+\(.*\))*$/, method: 0, url: 1 }), {
      languages: ["php"],
      in: TESTS,
    }),
    uses("url", request(`${SENDS} multipart`, { on: /^(MockMvcRequestBuilders|mockMvc|(given|when)\(.*\))?$/ }), {
      languages: ["java", "kotlin"],
      imports: /\.test\.web\.servlet\b|\brestassured\b/,
    }),
    // Spring's WebTestClient, and requests that Rust builds for a router.
    uses("url", request("uri", { on: ANY_RECEIVER }), {
      languages: ["java", "kotlin", "rust"],
      cue: /\.uri\(/,
      as(name, { lexed }, { call }) {
        const chain = call?.receiver ? lexed.spaced(call.receiver) : "";
        const [, named, given] = /(\w+) \( \)$|method \( (.*?) \)/.exec(chain) ?? [];
        return { name, qualifier: verbIn(given?.replaceAll(" ", "") ?? named) };
      },
    }),
    uses("url", request("visit goto", { on: /^(cy|\$?\w*(page|Page|browser))?$/, otherwise: "GET" }), {
      languages: ["typescript", "python", "ruby", "php"],
      in: TESTS,
    }),
  ],
};
