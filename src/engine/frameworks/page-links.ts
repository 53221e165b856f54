/** Links, forms and redirects: `<Link href="/berths">`, `<form action="/berths" method="post">`, `redirect("/login")` */
import { spanAt } from "../base/spans.ts";
import { isTestPath } from "../languages/test-code.ts";
import { HOLE } from "../model/names.ts";
import { scanHtml } from "../syntax/templates/html.ts";
import type { Framework } from "./api/framework.ts";
import { type Found, type Shape, uses } from "./api/name-rules.ts";
import { argumentOf, textOfArgument } from "./api/name-shapes.ts";
import { request, urlAt, verbIn } from "./api/url-shapes.ts";

const SCRIPTS = ["typescript"];
const LINK = /^(th:)?(href|to|action)$|^hx-(get|post|put|patch|delete)$/;

/** Thymeleaf writes `@{/owners/{id}(id=${owner.id})}`. */
const plain = (url: string) =>
  url
    .replace(/__\$\{.*?\}__|\{\{.*?\}\}|\{%.*?%\}|\{!!.*?!!\}|<%.*?%>/g, HOLE)
    .replace(/^@\{(.*?)(\(.*\))?\}$/s, "$1")
    .replace(/\$\{.*?\}/g, HOLE);

const linkOf = (url: string, at: number, attribute: string, formMethod?: string): Found[] => {
  const method = attribute.endsWith("action") ? formMethod : "get";
  const form = attribute === "to" ? "navigation" : undefined;
  return url.startsWith("/")
    ? [{ name: url, at, form, qualifier: verbIn(attribute.replace("hx-", "")) ?? verbIn(method) }]
    : [];
};

/** The tags in a template's text. A form's hidden field may change a `post` into another method. */
const markup: Shape = {
  find({ text, lexed }) {
    const { tags, comments } = scanHtml(text);
    return tags.flatMap(({ start, attributes }) => {
      const link = attributes.find(({ name }) => LINK.test(name));
      if (!link?.value || spanAt(comments, start) || spanAt(lexed.comments, start)) return [];
      const given = attributes.find(({ name }) => name === "method")?.value;
      const method = given ? lexed.textOf(given) : "get";
      const isOverridden = /^post$/i.test(method) && /\b_method\b|@method\b|\bmethod_field\b/.test(text);
      return linkOf(plain(lexed.textOf(link.value)), link.value.start, link.name, isOverridden ? undefined : method);
    });
  },
};

const attributes: Shape = {
  find: (file) =>
    file.calls().flatMap((call): Found[] => {
      const link = call.form === "element" ? call.arguments.find(({ name }) => LINK.test(name ?? "")) : undefined;
      const url = link && plain(link.literal ?? urlAt(file, link.value) ?? file.lexed.textOf(link.value));
      if (!link?.name || !url) return [];
      const method = argumentOf(file, call.arguments, "method") ? textOfArgument(file, call, "method") : "get";
      return linkOf(url, link.value.start, link.name, method);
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
const NAVIGATION = { form: "navigation" } as const;

export const pageLinks: Framework = {
  name: "Links",
  languages: SCRIPTS,
  names: [
    uses("url", attributes, { cue: /\b(href|to|action|hx-\w+)=(?=\{?["'`]\/)/ }),
    uses("url", markup, { languages: ["html", "jinja", "erb", "blade"] }),
    uses("url", request("link_to button_to", { url: 1 }), { languages: ["ruby"] }),
    uses("url", request("redirect", { ...GET, on: /^(res|response|reply|c|ctx)$/ })),
    uses("url", request("redirect permanentRedirect goto navigateTo", GET), NAVIGATION),
    uses("url", request("push replace", { ...GET, on: /^router$/ }), { ...NAVIGATION, imports: /^next\// }),
    uses("url", request("redirect redirect_to RedirectResponse HttpResponseRedirect", GET), {
      as: (name, { path }) => ({ name, isMention: isTestPath(path) || undefined }),
      languages: ["python", "php", "ruby"],
    }),
    // Laravel's helper, whose URL may be a form's.
    uses("url", request("url"), { languages: ["php"] }),
    uses("url", redirectViews, { languages: ["java", "kotlin"], imports: /^org\.springframework\./, qualifier: "GET" }),
  ],
};
