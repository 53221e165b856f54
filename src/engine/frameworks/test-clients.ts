/** The clients that tests inherit or import: `patch "/hives/1"`, `$this->getJson("/api/books")`, `perform(get("/owners"))` */
import type { Framework } from "./api/framework.ts";
import { uses } from "./api/name-rules.ts";
import { request, verbIn } from "./api/url-shapes.ts";

const VERBS = "get post put patch delete head options";
const TESTS = /(^|\/)(tests?|specs?|e2e|cypress|features|\w*Tests?)\/|[._](test|spec|cy)\.\w+$/;
const ANY_RECEIVER = /^/;

export const testClients: Framework = {
  name: "Test clients",
  languages: [],
  names: [
    uses("url", request(VERBS), { languages: ["ruby", "php"], in: TESTS }),
    uses(
      "url",
      request(`${VERBS} getJson postJson putJson patchJson deleteJson`, {
        on: /^(\$this(->\w+\(.*\))*|actingAs\(.*\))?$/,
      }),
      {
        languages: ["php"],
        in: TESTS,
      },
    ),
    uses("url", request("call json", { on: /^\$this(->\w+\(.*\))*$/, method: 0, url: 1 }), {
      languages: ["php"],
      in: TESTS,
    }),
    uses("url", request(`${VERBS} multipart`, { on: /^(MockMvcRequestBuilders|mockMvc|(given|when)\(.*\))?$/ }), {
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
