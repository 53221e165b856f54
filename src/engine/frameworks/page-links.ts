/** Links, forms and redirects: `<Link href="/berths">`, `<form action="/berths" method="post">`, `redirect("/login")` */
import { HOLE } from "../model/names.ts";
import type { Framework } from "./api/framework.ts";
import { type Found, type Shape, uses } from "./api/name-rules.ts";
import { argumentOf, textOfArgument } from "./api/name-shapes.ts";
import { request, urlAt, verbIn } from "./api/url-shapes.ts";

const SCRIPTS = ["typescript"];
const LINK = /^(th:)?(href|to|action)$|^hx-(get|post|put|patch|delete)$/;

/** Thymeleaf writes `@{/owners/{id}(id=${owner.id})}`. */
const plain = (url: string) =>
  url
    .replace(/__\$\{.*?\}__|\{\{.*?\}\}|\{%.*?%\}|<%.*?%>/g, HOLE)
    .replace(/^@\{(.*?)(\(.*\))?\}$/s, "$1")
    .replace(/\$\{.*?\}/g, HOLE);

const attributes: Shape = {
  find: (file) =>
    file.calls().flatMap((call): Found[] => {
      const link = call.form === "element" ? call.arguments.find(({ name }) => LINK.test(name ?? "")) : undefined;
      const url = link && plain(link.literal ?? urlAt(file, link.value) ?? file.lexed.textOf(link.value));
      if (!link || !url?.startsWith("/")) return [];
      const isForm = link.name?.endsWith("action");
      const method =
        isForm && argumentOf(file, call.arguments, "method") ? textOfArgument(file, call, "method") : "get";
      return [{ name: url, at: link.value.start, qualifier: verbIn(link.name?.replace("hx-", "")) ?? verbIn(method) }];
    }),
};

/** Spring's controllers return `"redirect:/owners/" + id`. */
const redirectViews: Shape = {
  find: ({ lexed }) =>
    lexed.strings.flatMap((string) => {
      const url = /^redirect:(\/.*)/.exec(lexed.literalAt(string) ?? "")?.[1];
      return url ? { name: url.endsWith("/") && url !== "/" ? url + HOLE : url, at: string.start } : [];
    }),
};

const GET = { otherwise: "GET" };

export const pageLinks: Framework = {
  name: "Links",
  languages: SCRIPTS,
  names: [
    uses("url", attributes, { cue: /\b(href|to|action|hx-\w+)=(?=\{?["'`]\/)/ }),
    uses("url", attributes, { languages: ["html", "jinja"] }),
    uses(
      "url",
      request("redirect permanentRedirect goto navigateTo", { ...GET, on: /^(res|response|reply|c|ctx)?$/ }),
      {
        languages: SCRIPTS,
      },
    ),
    uses("url", request("push replace", { ...GET, on: /^router$/ }), { languages: SCRIPTS, imports: /^next\// }),
    uses("url", request("redirect redirect_to RedirectResponse HttpResponseRedirect", GET), {
      languages: ["python", "php", "ruby"],
    }),
    // Laravel's helper, whose URL may be a form's.
    uses("url", request("url"), { languages: ["php"] }),
    uses("url", redirectViews, { languages: ["java", "kotlin"], imports: /^org\.springframework\./, qualifier: "GET" }),
  ],
};
