/** Applications in Go, with a file for each group. Routes and mounts take turns through the framework's ways to write them. */
import { braced, type GeneratedApp, type Group, groupsIn, lines, titled, treeOf } from "./tree.ts";

interface Dialect {
  module: string;
  version: string;
  routerType: string;
  handler: string;
  routes: ((route: Group["routes"][number]) => string)[];
  mounts: ((group: Group) => string)[];
  /** Makes `app`, and hands it to `group0`. */
  main: string;
  /** Calls `row` for each route of `app`. */
  walk: string;
}

const inTurn = <Item>(items: Item[], ways: ((item: Item) => string)[]) =>
  lines(items, (item, index) => ways[index % ways.length]?.(item) ?? "");

function appOf({ module, version, routerType, handler, routes, mounts, main, walk }: Dialect): GeneratedApp {
  const head = `package main\nimport ("net/http"; "${module}")\nvar _ http.Handler\n`;
  const fileOf = (group: Group) => `${head}
func ${group.name}(r ${routerType}) {\n${inTurn(group.routes, routes)}\n${inTurn(group.groups, mounts)}\n}
${lines(group.routes, (route) => `func ${route.handler}${handler}`)}\n`;
  const table = `package main
import ("encoding/json"; "net/http"; "os"; "reflect"; "runtime"; "strings"; . "${module}")
var _ http.Handler
var rows []string
func nameOf(handler any) string { return runtime.FuncForPC(reflect.ValueOf(handler).Pointer()).Name() }
func row(method, path, name string) { rows = append(rows, method+" "+path+" "+name[strings.LastIndex(name, ".")+1:]) }
func main() { app := build(); ${walk}; json.NewEncoder(os.Stdout).Encode(rows) }\n`;
  return {
    registry: "go",
    install: [`${module}@${version}`],
    files: {
      ...Object.fromEntries(groupsIn(treeOf()).map((group) => [`${group.name}.go`, fileOf(group)])),
      "build.go": head + main,
      "table.go": table,
    },
    command: ["go", "run", "-mod=mod", "."],
    compares: ["handler"],
  };
}

export const echo = appOf({
  module: "github.com/labstack/echo/v4",
  version: "v4.12.0",
  routerType: "*echo.Group",
  handler: "(c echo.Context) error { return nil }",
  routes: [
    ({ method, path, handler }) => `r.${method}("${path}", ${handler}, pass)`,
    ({ method, path, handler }) => `r.Add(http.Method${titled(method)}, "${path}", ${handler})`,
    ({ method, path, handler }) => `r.Match([]string{"${method}"}, "${path}", ${handler})`,
  ],
  mounts: [
    ({ name, prefix }) => `${name}(r.Group("${prefix}"))`,
    ({ name, prefix }) => `inner := r.Group("").Group("${prefix}"); ${name}(inner)`,
    ({ name, prefix }) => `{ const prefix = "${prefix}"; ${name}(r.Group(prefix)) }`,
  ],
  main: `func pass(next echo.HandlerFunc) echo.HandlerFunc { return next }
func build() *echo.Echo { app := echo.New(); group0(app.Group("/api")); return app }`,
  walk: "var routes []*Route = app.Routes(); for _, r := range routes { row(r.Method, r.Path, r.Name) }",
});

export const chi = appOf({
  module: "github.com/go-chi/chi/v5",
  version: "v5.1.0",
  routerType: "chi.Router",
  handler: "(w http.ResponseWriter, r *http.Request) {}",
  routes: [
    ({ method, path, handler }) => `r.With(pass).${titled(method)}("${braced(path)}", ${handler})`,
    ({ method, path, handler }) => `r.Method("${method}", "${braced(path)}", http.HandlerFunc(${handler}))`,
    ({ method, path, handler }) => `r.Group(func(r chi.Router) { r.${titled(method)}("${braced(path)}", ${handler}) })`,
  ],
  mounts: [
    ({ name, prefix }) => `r.Route("${braced(prefix)}", ${name})`,
    ({ name, prefix }) => `inner := chi.NewRouter(); r.Mount("${braced(prefix)}", inner); ${name}(inner)`,
    ({ name, prefix }) => `r.Route("${braced(prefix)}", func(r chi.Router) { ${name}(r) })`,
  ],
  main: `func pass(next http.Handler) http.Handler { return next }
func build() *chi.Mux { app := chi.NewRouter(); group0(app); return app }`,
  walk: "Walk(app, func(m, p string, h http.Handler, _ ...func(http.Handler) http.Handler) error { row(m, p, nameOf(h)); return nil })",
});

export const gorilla = appOf({
  module: "github.com/gorilla/mux",
  version: "v1.8.1",
  routerType: "*mux.Router",
  handler: "(w http.ResponseWriter, r *http.Request) {}",
  routes: [
    ({ method, path, handler }) => `r.HandleFunc("${braced(path)}", ${handler}).Methods("${method}", "TRACE")`,
    ({ method, path, handler }) =>
      `r.Methods(http.Method${titled(method)}).Path("${braced(path)}").HandlerFunc(${handler})`,
    ({ method, path, handler }) =>
      `r.Methods("${method}").Subrouter().Handle("${braced(path)}", http.HandlerFunc(${handler}))`,
  ],
  mounts: [
    ({ name, prefix }) => `${name}(r.PathPrefix("${braced(prefix)}").Subrouter())`,
    ({ name, prefix }) => `${name}(r.NewRoute().PathPrefix("${braced(prefix)}/").Subrouter().StrictSlash(true))`,
  ],
  main: "func build() *mux.Router { app := mux.NewRouter(); group0(app); return app }",
  walk: `app.Walk(func(r *Route, _ *Router, _ []*Route) error {
    path, _ := r.GetPathTemplate(); methods, _ := r.GetMethods()
    for _, m := range methods { if r.GetHandler() != nil { row(m, path, nameOf(r.GetHandler())) } }
    return nil })`,
});

export const fiber = appOf({
  module: "github.com/gofiber/fiber/v2",
  version: "v2.52.5",
  routerType: "fiber.Router",
  handler: "(c *fiber.Ctx) error { return nil }",
  routes: [
    ({ method, path, handler }) => `r.${titled(method)}("${path}", pass, ${handler})`,
    ({ method, path, handler }) => `r.Add(fiber.Method${titled(method)}, "${path}", ${handler})`,
  ],
  mounts: [
    ({ name, prefix }) => `${name}(r.Group("${prefix}", pass))`,
    ({ name, prefix }) => `r.Route("${prefix}", ${name})`,
    ({ name, prefix }) => `inner := fiber.New(); ${name}(inner); r.Mount("${prefix}", inner)`,
  ],
  main: `func pass(c *fiber.Ctx) error { return c.Next() }
func build() *fiber.App { app := fiber.New(); group0(app); return app }`,
  // Asking for the handler joins the mounted applications.
  walk: `app.Handler(); var routes []Route = app.GetRoutes(true)
    for _, r := range routes { row(r.Method, r.Path, nameOf(r.Handlers[len(r.Handlers)-1])) }`,
});
