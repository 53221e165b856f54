import { expect, test } from "vitest";
import { matchUrl, routesNamed } from "../../../../src/engine/index/routes/match.ts";

function tableOf(framework, rows) {
  const routes = rows.map((row) => {
    const [method, path, name] = row.split(" ");
    return { method, path, name, framework, handlerName: row };
  });
  return { routes, notes: [] };
}

test.each([
  ["Express", "/trays{/:id}", ["/trays", "/trays/7"], ["/trays/7/8"]],
  ["Express", "/a/:id(\\d+)/:tab?", ["/a/7", "/a/«»/x"], ["/a/x"]],
  ["Express", "/files/*rest", ["/files/a/b"], ["/file"]],
  ["Express", "«process.env.BASE»/login", ["/login", "/x/y/login"], ["/login/x"]],
  ["Hono", "/p/:id{[0-9]+}/x", ["/p/7/x"], ["/p/a/x"]],
  ["Remix", "/en?/about", ["/about", "/en/about"], ["/de/about"]],
  ["Rails", "/top(/:length(/page/:page))", ["/top", "/top.json", "/top/1w/page/2"], ["/top/1w/page"]],
  ["Rails", "/~:user/threads", ["/~ann/threads", "/~«»/threads"], ["/ann/threads"]],
  ["Laravel", "/books/{slug}/{page?}", ["/books/a", "/books/a/2"], ["/books"]],
  ["FastAPI", "/f/{name:path}/raw", ["/f/a/b/raw"], ["/f/a/b"]],
  ["chi", "/n/{id:[0-9]{4}}", ["/n/2024"], ["/n/x"]],
  ["ASP.NET", "/api/Items/{id:int}", ["/api/items/3"], ["/api/items/x"]],
  ["net/http", "/fever/", ["/fever/", "/fever/a/b"], ["/feverish"]],
  ["net/http", "/a/{$}", ["/a/"], ["/a/b"]],
  ["gRPC HTTP options", "/v1/{name=memos/*}:pin", ["/v1/memos/3:pin"], ["/v1/memos/3", "/v1/users/3:pin"]],
  ["Next.js", "/docs/[[...slug]]", ["/docs", "/docs/a/b"], ["/doc"]],
  ["SvelteKit", "/[[lang]]/n/[id]", ["/n/1", "/de/n/1"], ["/n"]],
  ["Django", "/b/<int:pk>/", ["/b/7/", "/b/7", "/b/{pk}/"], ["/b/x/"]],
  ["Django", "/d/(?P<pk>[^/.]+)/notes/?", ["/d/7/notes/"], ["/d/7/8/notes/"]],
  ["Django", "/f/(?P<path>.*)", ["/f/a/b"], ["/g/a"]],
  ["Django", "/d(?:/(?P<pk>\\d+))?/a\\.txt", ["/d/a.txt", "/d/3/a.txt"], ["/d/x/a.txt"]],
])("%s: %s", (framework, path, fitting, others) => {
  const table = tableOf(framework, [`GET ${path}`]);
  expect([...fitting, ...others].filter((url) => matchUrl(table, url).isCertain)).toEqual(fitting);
});

const SEATS = tableOf("Express", [
  "GET /api/seats/:id seat",
  "DELETE /api/seats/:id",
  "GET /api/seats/free",
  "POST /api/rows/lock",
  "POST /api/rows/open",
  "GET /api/admin/users",
  "GET /api/users",
  "GET /*",
]);

test.each([
  ["GET", "https://shop.example/api/seats/7?x=/a#b", ["GET /api/seats/:id"], true],
  ["get", "/api/seats/free", ["GET /api/seats/free"], true],
  ["GET", "/api/seats/«id»", ["GET /api/seats/:id"], true],
  ["GET", "/api/users«query»", ["GET /api/users"], true],
  [undefined, "/api/seats/7", ["GET /api/seats/:id", "DELETE /api/seats/:id"], false],
  ["POST", "/api/rows/«»", ["POST /api/rows/lock", "POST /api/rows/open"], false],
  ["POST", "/api/«»/lock", ["POST /api/rows/lock"], false],
  ["POST", "«base»/rows/lock", ["POST /api/rows/lock"], true],
  ["POST", "«base»rows/lock", ["POST /api/rows/lock"], true],
  ["GET", "«base»/users", ["GET /api/admin/users", "GET /api/users"], false],
  ["GET", "/gone", ["GET /*"], false],
  ["PUT", "/api/seats/7", [], false],
  ["GET", "«url»", [], false],
])("%s %s", (method, url, wanted, isCertain) => {
  const match = matchUrl(SEATS, url, method);
  expect(match.routes.map((route) => `${route.method} ${route.path}`)).toEqual(wanted);
  expect(match.isCertain).toBe(isCertain);
});

test("a name finds its route, and with a method the one beside it", () => {
  expect(routesNamed(SEATS, "seat").map(({ method }) => method)).toEqual(["GET"]);
  expect(routesNamed(SEATS, "seat", "delete").map(({ method }) => method)).toEqual(["DELETE"]);
  expect(routesNamed(SEATS, "row")).toEqual([]);
});
