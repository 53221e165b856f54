/** Routes that code names: `reverse("berth-detail")`, `url_for("quay.board")`, `route("books.show")`, `hive_path(hive)` */
import { spanAt } from "../base/spans.ts";
import { isTestPath } from "../languages/test-code.ts";
import { HOLE } from "../model/names.ts";
import type { CallSyntax } from "../model/syntax.ts";
import type { Framework } from "./api/framework.ts";
import { type Found, type RuledFile, type Shape, uses } from "./api/name-rules.ts";
import { argumentOf, call } from "./api/name-shapes.ts";
import { verbIn } from "./api/url-shapes.ts";

const GETS = /^(link_to|redirect_to|visit|redirect|assertRedirects?|HttpResponseRedirect|to_route)$/;
const HELPER =
  /(?<![\w@$:])(?<!def |def self\.)(?:(?<!\.)|(?<=(?:url_helpers|helpers|main_app|Routes)\.))(\w+)_(?:path|url)\b(?![?!:]| *=[^=>])/;

/** A name stands for a path, and the call that is handed it tells the method: `patch hive_path(hive)`. */
function withMethod(name: string, file: RuledFile, { at, call: own }: Found): Partial<Found> {
  const start = own?.start ?? at;
  const takesIt = (one: CallSyntax) => one !== own && one.arguments.some(({ value }) => value.start === start);
  const outer = file.calls().find(takesIt);
  const given = outer && argumentOf(file, outer.arguments, "method");
  const fallback = GETS.test(outer?.name ?? "") || GETS.test(own?.name ?? "") ? "GET" : undefined;
  const isMention = (isTestPath(file.path) && /redirect/i.test(outer?.name ?? "")) || undefined;
  return { name, isMention, qualifier: given ? verbIn(file.lexed.textOf(given)) : (verbIn(outer?.name) ?? fallback) };
}

/** Ruby's helpers need no parentheses, so they are not always calls. */
const pathHelpers: Shape = {
  cue: HELPER,
  find: ({ lexed }) =>
    [...lexed.text.matchAll(new RegExp(HELPER, "g"))].flatMap(({ 0: whole, 1: name = "", index: at }) => {
      const isOwn = new RegExp(String.raw`\b${whole} *=[^=>~]|(def (self\.)?|let!?\(:|attr_\w+ :)${whole}\b`).test(
        lexed.text,
      );
      return isOwn || spanAt(lexed.comments, at) || spanAt(lexed.strings, at) ? [] : { name, at };
    }),
};

export const namedRoutes: Framework = {
  name: "Named routes",
  languages: ["python"],
  names: [
    uses("route", call("reverse reverse_lazy", { on: /^(urls|django\.urls)?$/, argument: [0, "viewname"] }), {
      imports: /\breverse(_lazy)?$|^django\.urls$/,
      as: withMethod,
    }),
    uses("route", call("redirect resolve_url"), { imports: /^django\.shortcuts$/, as: withMethod }),
    uses("route", call("url"), { languages: ["html", "jinja"] }),
    uses("route", call("url_for url_path_for", { on: /^(flask|request|app)?$/ }), {
      languages: ["python", "html", "jinja"],
      // A leading dot stands for the blueprint of the request.
      as: (name, file, found) => withMethod(name.replace(/^\./, `${HOLE}.`), file, found),
    }),
    uses("route", call("route to_route signedRoute temporarySignedRoute", { on: /^(URL|Redirect|redirect\(\))?$/ }), {
      languages: ["php"],
      as: withMethod,
    }),
    uses("route", pathHelpers, { languages: ["ruby"], as: withMethod }),
  ],
};
