/** HTTP clients in any language, known by what they are called: `self.client.get("/berths/")`, `this.http.post(url)` */
import { capitalize } from "inflection";
import type { Framework } from "./api/framework.ts";
import { type RuledFile, type RuleOptions, uses } from "./api/name-rules.ts";
import { VERBS } from "./api/route-rules.ts";
import { pathStrings, request } from "./api/url-shapes.ts";

const SENDS = [...VERBS, ...VERBS.map(capitalize), "getJSON"].join(" ");
const SPRING = "getForObject getForEntity postForObject postForEntity postForLocation patchForObject";
const DOTNET =
  "GetAsync PostAsync PutAsync PatchAsync DeleteAsync GetStringAsync GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync";

/** These have no base URL of their own. */
const LIBRARY = String.raw`axios|requests|httpx|reqwest|superagent|ky|got|\$|jQuery`;
const INSTANCE = String.raw`client\d?|http|api|request|supertest|agent|session|dio|restTemplate|axiosInstance|apiService`;
const SURELY_HTTP = String.raw`\b(http|api|axios)(Client)?`;
const named = (names: string) => new RegExp(String.raw`(${names})(\(.*\))?!?$`, "i");
const cueOf = (names: string) =>
  new RegExp(
    String.raw`(${names})(\(.{0,80}\))?!?\s*(\??\.|->|::)\s*(${VERBS.join("|")}|request|exchange)\w*\s*[(<]`,
    "i",
  );

/** A test that needs any request at all makes one for the root. One that no router is given may have any URL. */
const GO: RuleOptions = {
  languages: ["go"],
  as(name, { lexed }, { call }) {
    const isUnsent =
      call?.receiver && lexed.textOf(call.receiver) === "httptest" && !/ServeHTTP|\.Test\(/.test(lexed.text);
    return !/^(\w+:\/\/[^/]*)?\/?(\?|$)/.test(name) && (isUnsent ? { name, isPossible: true } : name);
  },
};

/** Mock Service Worker declares its stand-ins as `http.get("/berths", answer)`. */
const unlessMocked = (name: string, { syntax }: RuledFile) =>
  syntax.imports.some(({ from }) => from === "msw") ? { name, isPossible: true, isMention: true } : name;

export const httpClients: Framework = {
  name: "HTTP clients",
  languages: "typescript python go java kotlin scala csharp php ruby rust dart swift".split(" "),
  names: [
    uses("url", request(SENDS, { on: new RegExp(`^(${LIBRARY})$`), isSure: true }), { cue: cueOf(LIBRARY) }),
    uses("url", request(`${SENDS} ${SPRING} ${DOTNET}`, { on: named(INSTANCE), mayHaveBase: true }), {
      cue: cueOf(INSTANCE),
      as: unlessMocked,
    }),
    uses("url", request(SENDS, { on: named(SURELY_HTTP), mayBeOneWord: true }), {
      cue: cueOf(SURELY_HTTP),
      as: (url) => !url.includes("/") && url,
    }),
    uses("url", request("request", { on: named(`${LIBRARY}|${INSTANCE}`), method: 0, url: 1, mayHaveBase: true }), {
      cue: /(client|http|session|requests|httpx)\s*(\.|->)\s*request\(/i,
    }),
    // Angular's client may get its base from an interceptor, and most of its URLs come from a helper.
    uses("url", request(SENDS, { on: /\bhttp(Client)?$/, isSure: true }), {
      imports: /^@angular\/(common\/http|core)$/,
      cue: /\bhttp(Client)?\s*\./,
      as: (url) => !url.includes("/") && url,
    }),
    uses("url", request("NewRequest", { on: /^http(test)?$/, method: 0, url: 1 }), GO),
    uses("url", request("NewRequestWithContext", { on: /^http(test)?$/, method: 1, url: 2 }), GO),
    // Go's clients often take a context first.
    uses("url", request(SENDS, { on: named(INSTANCE), url: 1, mayHaveBase: true }), {
      languages: ["go"],
      cue: /\.(Get|Post|Put|Patch|Delete)\(ctx, /,
      as: (url, { lexed }, { call }) => lexed.textOf(call?.arguments[0] ?? { start: 0, end: 0 }) === "ctx" && url,
    }),
    uses("url", request("exchange", { on: /template$/i, method: 1, mayHaveBase: true }), {
      languages: ["java", "kotlin"],
    }),
    // For the project's own clients, and its tables of URLs.
    uses("url", pathStrings, { form: "string", isPossible: true, isFallback: true }),
  ],
};
