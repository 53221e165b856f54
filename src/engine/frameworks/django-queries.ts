/** Django's lookups: `Lift.objects.filter(shaft__depth__gt=3).order_by("-floor")` */
import { encloses } from "../base/spans.ts";
import { words } from "../base/words.ts";
import { HOLE } from "../model/names.ts";
import type { CallSyntax } from "../model/syntax.ts";
import { chainBefore, type DataName, fieldsAlong, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";

const BY_KEYWORD = /^a?(filter|exclude|get|create|update|(get|update)_or_create|get_(object|list)_or_404)$/;
const BY_STRING = /^(values(_list)?|order_by|only|defer|(select|prefetch)_related|distinct|a?latest|a?earliest)$/;
const COMPUTES = /^(annotate|alias|a?aggregate)$/;
const KEEPS_MODEL = /^(all|none|using|reverse|select_for_update)$/;
/** These tell a query even where its model is not written. */
const TELLING = /^(filter|exclude|order_by|values_list|(select|prefetch)_related)$/;
const EXPRESSIONS = words("Q F Count Sum Avg Min Max Lower Upper Prefetch");
const NO_FIELDS = words(`defaults create_defaults pk exact iexact contains icontains in gt gte lt lte startswith
  istartswith endswith iendswith range isnull regex iregex`);

const isKnown = ({ name }: CallSyntax) => [BY_KEYWORD, BY_STRING, COMPUTES, KEEPS_MODEL].some((one) => one.test(name));

function lookups(file: RuledFile): DataName[] {
  const calls = file.calls();
  return calls.flatMap((call, position) => {
    if (!isKnown(call)) return [];
    const { root, calls: before } = chainBefore(file, call);
    const [first] = call.arguments;
    const isShortcut = call.name.endsWith("_404");
    const source = isShortcut && first ? `${file.lexed.textOf(first)}.objects` : root;
    const model = /^(?:\w+\.)*([A-Z]\w*)\.(?:\w*objects|_\w+_manager)\b(?:\.objects)?$/.exec(source)?.[1];
    if (!model && !(call.receiver && TELLING.test(call.name))) return [];
    const computed = before.flatMap((one) => (COMPUTES.test(one.name) ? one.arguments.map(({ name }) => name) : []));
    const along = (written: string, at: number) => {
      const steps = written.replace(/^["'-]+|["']$/g, "").split("__");
      const end = steps.findIndex((step) => NO_FIELDS.has(step) || !/^\w+$/.test(step));
      const fields = computed.includes(steps[0]) ? [] : steps.slice(0, end < 0 ? undefined : end);
      // A model that declares no `id` is given one.
      return fieldsAlong(model ?? HOLE, fields, written, at).map((one) => ({
        ...one,
        isOptional: one.name.endsWith(".id"),
      }));
    };
    const found = [call, ...expressionsIn(call, calls, position)].flatMap((one) =>
      one.arguments.flatMap(({ name, literal, start, value }) => {
        if (name) return one.name === "Q" || BY_KEYWORD.test(one.name) ? along(name, start) : [];
        const takesStrings = one !== call || BY_STRING.test(one.name);
        return literal && takesStrings ? along(file.lexed.textOf(value), start) : [];
      }),
    );
    // A manager's own method may give rows of another model.
    return before.every(isKnown) ? found : found.map((one) => ({ ...one, isPossible: true }));
  });
}

/** Those among its arguments, but not those inside another call, which may be another query. */
function expressionsIn(call: CallSyntax, calls: CallSyntax[], position: number): CallSyntax[] {
  const inside: CallSyntax[] = [];
  const span = { start: call.at, end: call.end };
  let first = position;
  while (first > 0 && (calls[first - 1] as CallSyntax).start >= call.start) first--;
  for (let at = first; at < calls.length && (calls[at] as CallSyntax).start < call.end; at++)
    if (calls[at] !== call && encloses(span, calls[at] as CallSyntax)) inside.push(calls[at] as CallSyntax);
  const others = inside.filter(({ name }) => !EXPRESSIONS.has(name));
  return inside.filter((one) => !others.some((other) => encloses(other, one)));
}

/** `Lift(floor=3)` */
function constructions({ syntax, text, calls }: RuledFile): DataName[] {
  const imported = syntax.imports.flatMap(({ from, names }) => (/(?<!django\.db)\.models\b/.test(from) ? names : []));
  const models = new Set(
    imported.flatMap(({ name, local }) => (name === local && text.includes(`${name}(`) ? name : [])),
  );
  return (models.size > 0 ? calls() : [])
    .filter(({ name, receiver }) => !receiver && models.has(name))
    .flatMap((call) =>
      call.arguments.flatMap(({ name, start }) =>
        name && name !== "id" ? fieldsAlong(call.name, [name], name, start) : [],
      ),
    );
}

export const djangoQueries: Framework = {
  name: "Django's queries",
  languages: ["python"],
  names: [
    ...usesData(constructions, { imports: /\.models\b/ }),
    ...usesData(lookups, {
      imports: /^django\b|\bmodels\b/,
      cue: /objects\b|_or_404\(|\.(filter|exclude|order_by|values_list|\w+_related)\(/,
    }),
  ],
};
