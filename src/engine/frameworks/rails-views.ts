/** Which template a Rails controller, mailer or view renders, by name or by convention, and which helpers a view calls. */
import { posix } from "node:path";
import { pluralize, singularize } from "inflection";
import { encloses } from "../base/spans.ts";
import type { CallSyntax, Token } from "../model/syntax.ts";
import type { Found, RuledFile, Shape } from "./api/name-rules.ts";
import { argumentOf, eachCall, textOfArgument } from "./api/name-shapes.ts";

export const VIEW = /(?:^|\/)app\/views\/([^.]+)(\.\w+)?[^/]*\.\w+$/;
export const CONTROLLER = /(?:^|\/)app\/(?:controllers\/(.+)_controller|mailers\/(.+))\.rb$/;
const ANSWERS_ITSELF = /^(render|redirect_\w+|head|send_file|send_data)$/;

/** The folder of views that belongs to a file. */
export function folderOfViews(path: string): string | undefined {
  const view = VIEW.exec(path)?.[1];
  return view ? posix.dirname(view) : CONTROLLER.exec(path)?.slice(1).find(Boolean);
}

/** `render @hives` and `render yard.hive` mean `hives/_hive`. */
function ofRecords(call: CallSyntax, file: RuledFile): Found[] {
  const given = argumentOf(file, call.arguments, 0);
  const name = given && /^(?:@?[a-z_]+\.)*@?([a-z_]+)$/.exec(file.lexed.textOf(given))?.[1];
  return name ? [{ name: `${pluralize(name)}/_${singularize(name)}`, at: given.start }] : [];
}

function rendered(call: CallSyntax, file: RuledFile): Found[] {
  const [, view, format] = VIEW.exec(file.path) ?? [];
  const rendersPartials = view !== undefined || /(^|\/)app\/helpers\//.test(file.path);
  return [0, "partial", "template", "action", "layout"].flatMap((which) => {
    const written = textOfArgument(file, call, which);
    if (!written) return which === 0 ? ofRecords(call, file) : [];
    const isPartial = which === "partial" || (rendersPartials && (which === 0 || which === "layout"));
    const name = written.replace(/^\/|\.\w+(\.\w+)?$/g, "").replace(/[^/]*$/, isPartial ? "_$&" : "$&");
    const own = which === "layout" && !isPartial ? ["layouts"] : [folderOfViews(file.path), "application"];
    const places = name.includes("/") && own[0] !== "layouts" ? [name] : own.map((folder) => `${folder}/${name}`);
    const [first = name, ...otherNames] = places.flatMap((place) => (format ? [place + format, place] : place));
    return { name: first, otherNames, at: argumentOf(file, call.arguments, which)?.start ?? call.at };
  });
}

export const renders = eachCall("render render_to_string render_template", /^(self|\w+Controller)?$/, rendered);

/** A controller has the layout of its name, and an action that does not answer in another way the view of its name. */
export const conventions: Shape = {
  find: (file) =>
    file.symbols.flatMap((symbol): Found | [] => {
      const at = symbol.start;
      const folder = folderOfViews(file.path);
      if (symbol.kind === "class") return { name: `layouts/${folder}`, at, symbol, isOptional: true };
      if (symbol.kind !== "method") return [];
      const isOptional = file.calls().some((call) => encloses(symbol, call) && ANSWERS_ITSELF.test(call.name));
      return { name: `${folder}/${symbol.name}`, at, symbol, isOptional };
    }),
};

/** The methods that a view calls on itself: each bare name that it does not bind. */
export const bareNames: Shape = {
  find({ lexed }) {
    const tokens = lexed.tokensIn({ start: 0, end: lexed.text.length });
    const word = (at: number) => (tokens[at] && tokens[at].kind !== "string" ? lexed.textOf(tokens[at]) : "");
    const names = [...tokens.keys()].filter((at) => tokens[at]?.kind === "name" && !/^([.@$]|::)$/.test(word(at - 1)));
    const bound = new Set(
      names.filter((at) => word(at + 1) === "=" || [word(at - 1), word(at + 1)].includes("|")).map(word),
    );
    return names.flatMap((at) => {
      const { start, end } = tokens[at] as Token;
      const name = word(at) + (/^[?!]$/.test(lexed.text.charAt(end)) ? lexed.text[end] : "");
      const isSymbol = lexed.text[start - 1] === ":" || lexed.text[start + name.length] === ":";
      return isSymbol || bound.has(name) ? [] : { name, at: start };
    });
  },
};

/** `helper_method :current_user` lends a controller's method to its views. */
export const lentMethods = eachCall("helper_method", /^$/, (call, { symbols }) =>
  symbols.flatMap((symbol) =>
    call.arguments.some(({ literal }) => literal === symbol.name)
      ? { name: symbol.name, at: symbol.start, symbol }
      : [],
  ),
);
