/** Requests in JavaScript: `fetch("/berths", { method: "POST" })`, `axios({ url })`, `useSWR("/berths")` */
import type { Framework } from "./api/framework.ts";
import { uses } from "./api/name-rules.ts";
import { request } from "./api/url-shapes.ts";

const BY_OPTIONS = { method: "options.method", otherwise: "GET" };
const URL_OR_OPTIONS = { ...BY_OPTIONS, url: ["options.url", 0] };

export const fetchApi: Framework = {
  name: "fetch",
  languages: ["typescript"],
  names: [
    uses("url", request("fetch $fetch", { ...BY_OPTIONS, on: /^(window|globalThis|self)?$/, isSure: true })),
    uses("url", request("useFetch useLazyFetch ofetch ky got fetcher fetchJson apiFetch", BY_OPTIONS)),
    uses("url", request("axios", { ...URL_OR_OPTIONS, isSure: true })),
    uses(
      "url",
      request("ajax", { ...URL_OR_OPTIONS, method: ["options.method", "options.type"], on: /^(\$|jQuery)$/ }),
    ),
    uses("url", request("useSWR useSWRImmutable EventSource WebSocket", { otherwise: "GET" })),
    uses("url", request("sendBeacon", { on: /^navigator$/, otherwise: "POST" })),
    // Hono's and Fastify's own clients, and Cypress.
    uses("url", request("request inject", { ...URL_OR_OPTIONS, on: /^(app|server|fastify|cy|axios)$/ }), {
      cue: /\b(app|server|fastify|cy|axios)\s*\.\s*(request|inject)\(/,
    }),
    uses("url", request("open", { on: /(xhr|req|request)$/i, method: 0, url: 1 }), { cue: /\bXMLHttpRequest\b/ }),
  ],
};
