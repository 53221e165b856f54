/** HTTP clients in any language, known by what they are called: `self.client.get("/berths/")`, `this.http.post(url)` */
import type { Framework } from "./api/framework.ts";
import { uses } from "./api/name-rules.ts";
import { request } from "./api/url-shapes.ts";

const VERBS = "get post put patch delete head options Get Post Put Patch Delete Head getJSON";
const SPRING = "getForObject getForEntity postForObject postForEntity postForLocation patchForObject";
const DOTNET =
  "GetAsync PostAsync PutAsync PatchAsync DeleteAsync GetStringAsync GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync";

/** These have no base URL of their own. */
const LIBRARY = String.raw`axios|requests|httpx|reqwest|superagent|ky|got|\$|jQuery`;
const INSTANCE = String.raw`client\d?|http|api|request|supertest|agent|session|dio|restTemplate|axiosInstance|apiService`;
const named = (names: string) => new RegExp(String.raw`(${names})(\(.*\))?!?$`, "i");
const cueOf = (names: string) =>
  new RegExp(
    String.raw`(${names})(\(.{0,80}\))?!?\s*(\??\.|->|::)\s*(get|post|put|patch|delete|head|options|request|exchange)\w*\s*[(<]`,
    "i",
  );

/** A test that needs any request at all makes one for the root. */
const GO = { languages: ["go"], as: (url: string) => !/^(\w+:\/\/[^/]*)?\/?(\?|$)/.test(url) && url };

export const httpClients: Framework = {
  name: "HTTP clients",
  languages: "typescript python go java kotlin scala csharp php ruby rust dart swift".split(" "),
  names: [
    uses("url", request(VERBS, { on: new RegExp(`^(${LIBRARY})$`), isSure: true }), { cue: cueOf(LIBRARY) }),
    uses("url", request(`${VERBS} ${SPRING} ${DOTNET}`, { on: named(INSTANCE), mayHaveBase: true }), {
      cue: cueOf(INSTANCE),
    }),
    uses("url", request("request", { on: named(`${LIBRARY}|${INSTANCE}`), method: 0, url: 1, mayHaveBase: true }), {
      cue: /(client|http|session|requests|httpx)\s*(\.|->)\s*request\(/i,
    }),
    // Angular's client may get its base from an interceptor, and most of its URLs come from a helper.
    uses("url", request(VERBS, { on: /\bhttp(Client)?$/, isSure: true }), {
      imports: /^@angular\/(common\/http|core)$/,
      cue: /\bhttp(Client)?\s*\./,
      as: (url) => !url.includes("/") && url,
    }),
    uses("url", request("NewRequest", { on: /^http(test)?$/, method: 0, url: 1 }), GO),
    uses("url", request("NewRequestWithContext", { on: /^http(test)?$/, method: 1, url: 2 }), GO),
    // Go's clients often take a context first.
    uses("url", request(VERBS, { on: named(INSTANCE), url: 1, mayHaveBase: true }), {
      languages: ["go"],
      cue: /\.(Get|Post|Put|Patch|Delete)\(ctx, /,
      as: (url, { lexed }, { call }) => lexed.textOf(call?.arguments[0] ?? { start: 0, end: 0 }) === "ctx" && url,
    }),
    uses("url", request("exchange", { on: /template$/i, method: 1, mayHaveBase: true }), {
      languages: ["java", "kotlin"],
    }),
  ],
};
