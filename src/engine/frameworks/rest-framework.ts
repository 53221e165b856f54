/** Django REST framework: `router.register("berths", BerthViewSet)` */
import type { Framework } from "./api/framework.ts";
import { ANY, isFalse, isTrue, ownDecorators, slashed, textIn, unreadable } from "./api/route-rules.ts";
import type { Controller, Handler, Rule } from "./api/routing.ts";

/** `from` matches the library's classes that have the action. */
const STANDARD = [
  { action: "list", method: "GET", isDetail: false, from: /ModelViewSet$|List(Model|.*APIView)/ },
  { action: "create", method: "POST", isDetail: false, from: /\.ModelViewSet$|Create(Model|APIView)/ },
  { action: "retrieve", method: "GET", isDetail: true, from: /ModelViewSet$|Retrieve(Model|.*APIView)/ },
  { action: "update", method: "PUT", isDetail: true, from: /\.ModelViewSet$|Update(Model|.*APIView)/ },
  { action: "partial_update", method: "PATCH", isDetail: true, from: /\.ModelViewSet$|Update(Model|.*APIView)/ },
  { action: "destroy", method: "DELETE", isDetail: true, from: /\.ModelViewSet$|Destroy(Model|APIView)/ },
];

type Action = { method: string; isDetail: boolean; path?: string; name: string; handler: Handler };

function actionsOf({ methods, libraryBases, handler: viewset }: Controller): Action[] {
  const standard = STANDARD.flatMap(({ action, method, isDetail, from }) => {
    const inherited = libraryBases.some((base) => from.test(base)) ? viewset : undefined;
    const handler = methods.find(({ name }) => name === action)?.handler ?? inherited;
    return handler ? { method, isDetail, handler, name: isDetail ? "detail" : "list" } : [];
  });
  const extra = methods.flatMap(({ name, handler, ...rest }) =>
    ownDecorators({ name, handler, ...rest }, /^action$/).flatMap((action) => {
      const route = {
        isDetail: isTrue(action.value("detail", 1)),
        path: action.text("url_path", 2) ?? name,
        name: action.text("url_name", 3) ?? name.replaceAll("_", "-"),
      };
      // `@notes.mapping.delete` gives the same path another method.
      const mapped = methods.flatMap((other) =>
        other.decorators
          .filter(({ written }) => written.startsWith(`${name}.mapping.`))
          .map((decorator) => ({ method: decorator.name, handler: other.handler })),
      );
      const own = (action.texts("methods", 0) ?? ["get"]).map((method) => ({ method, handler }));
      return [...own, ...mapped].map((one) => ({ ...route, ...one }));
    }),
  );
  return [...standard, ...extra];
}

const register: Rule = (call) => {
  const { router } = call;
  const prefix = call.text("prefix", 0);
  const given = call.value("viewset", 1);
  const viewset = call.controller(given);
  const isForeign = (base: string) => /ViewSet$|ModelMixin$/.test(base) && !base.startsWith("rest_framework.");
  if (!viewset || viewset.libraryBases.some(isForeign))
    call.route(router, [ANY], slashed(prefix, unreadable("viewset actions")), call.handler("viewset", 1) ?? {});
  const setting = (name: string) => textIn(call.member(given, name));
  const key = setting("lookup_url_kwarg") ?? setting("lookup_field") ?? "pk";
  const lookup = router.settings?.hasConverters
    ? `<${setting("lookup_value_converter") ?? "str"}:${key}>`
    : `(?P<${key}>${setting("lookup_value_regex") ?? "[^/.]+"})`;
  const queryset = call.text("basename", 2) ? undefined : call.member(given, "queryset");
  const model = queryset?.kind === "unknown" ? /\b[A-Z]\w*/.exec(queryset.text)?.[0] : undefined;
  const basename = call.text("basename", 2) ?? model?.toLowerCase();
  const allowed = call.items(call.member(given, "http_method_names")).map(textIn);
  for (const { method, isDetail, path, name, handler } of viewset ? actionsOf(viewset) : []) {
    if (allowed.length > 0 && allowed.every((one) => one && one !== method.toLowerCase())) continue;
    const whole = slashed(prefix, isDetail ? lookup : "", path);
    const ending = whole && router.settings?.ending;
    call.route(router, [method.toUpperCase()], whole + ending, handler, basename && `${basename}-${name}`);
  }
  return undefined;
};

const newRouter: Rule = (call) => {
  const ending = isFalse(call.value("trailing_slash", 0)) ? "" : "/";
  return call.newRouter({ settings: { ending, hasConverters: isFalse(call.value("use_regex_path")) ? "yes" : "" } });
};

export const restFramework: Framework = {
  name: "Django REST framework",
  languages: ["python"],
  builtOn: ["Django"],
  routes: {
    evidence: { words: ["DefaultRouter", "SimpleRouter"], text: /\brest_framework\b/ },
    declares: /router\.register\(/i,
    functions: [{ name: /^rest_framework\.routers\.\w+Router$/, rule: newRouter }],
    methods: { register },
    routerFields: ["urls"],
    slashes: "verbatim",
    parameters: "angles",
  },
};
