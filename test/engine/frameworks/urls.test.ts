import { expect, test } from "vitest";
import { applicationOf, testNames } from "../../support/names.ts";

testNames({
  "requests in JavaScript": `
    //- server/app.js
    import express from "express";
    const app = express();
    const api = express.Router();
    export function list() {}
    export function add() {}
    export function read() {}
    export function stats() {}
    export function page() {}
    export function token() {}
    app.get("/oauth/token", token);
    api.get("/berths", list);
    api.post("/berths", add);
    api.get("/berths/:id", read);
    app.get("/stats", stats);
    app.use("/api", api);
    app.get("*", page);
    //- server/weather.js
    fetch("https://weather.test/api/berths");
    fetch(\`\${process.env.WEATHER}/stats\`); // => stats?
    const client = axios.create({ baseURL: "https://weather.test" });
    client.get("/stats");
    //- web/requests.js
    const BASE = "/api/berths";
    fetch(BASE); // => list
    fetch(BASE, { method: "POST" }); // => add
    fetch(BASE, options); // => list? add?
    fetch(\`\${BASE}/\${id}?full=1\`); // => read
    fetch(\`\${origin}/stats\`); // => stats
    fetch("http://localhost:3000/stats"); // => stats
    fetch("/gone");
    axios.post(BASE, {}); // => add
    axios({ url: "/api/berths", method: "post" }); // => add
    useSWR(BASE + "/" + id); // => read
    const api = axios.create({ baseURL: "/api" });
    api.get("/berths"); // => list
    cache.get("/stats");
    // fetch("/stats")
    function own(url) {
      return fetch(url);
    }
    function other() {
      const url = "/stats";
      return fetch(url); // => stats
    }
    //- web/shared-client.js
    apiClient.get("/berths"); // => list
    apiClient.get(resourceUrl(null, "stats")); // => stats?
    http.post("berths", {}); // => add?
    client.get("berths");
    fetch(\`\${provider(name)}/token\`); // => token?
    //- web/addresses.js
    const prefix = "/api";
    export const berths = \`\${prefix}/berths\`; // => list? add?
    export const berth = (id) => "/api/berths/" + id; // => read?
    export const others = ["/stats", "/api/gone", "/api/berths/plan.png", "see /api/berths"];
    // "/api/berths"
    //- web/mocks.js
    import { http } from "msw";
    http.get("/api/berths", () => {}); // => list?
    //- web/Nav.jsx
    const page = <Link to="/stats">Stats</Link>;
    redirect("/stats");
    const a = <Link href="/stats">Stats</Link>; // => stats
    const b = <form action="/api/berths" method="post" />; // => add
    const c = <a href={\`/api/berths/\${id}\`} />; // => read
    //- test/berths.test.js
    await request(app)
      .post("/api/berths") // => add
      .send({});
    await page.goto("/stats"); // => stats
    await server.post("/api/berths", { body }); // => add
  `,
  "a page's links stay in its own application": `
    //- apps/shop/package.json
    { "dependencies": { "next": "15" } }
    //- apps/shop/app/cart/page.tsx
    export default function Cart() {}
    //- apps/shop/app/nav.tsx
    redirect("/cart"); // => Cart
    //- apps/blog/nav.tsx
    const cart = <a href="/cart" />; // => Cart?
  `,
  "an inline handler needs no leading slash, and a part that is not read proves nothing": `
    //- server/app.js
    import Router from "@koa/router";
    const router = new Router({ prefix: "/api" });
    router.post("berths.list", () => {});
    router.get(\`/tools/\${toolName()}\`, run);
    function run() {}
    //- web/load.js
    fetch("/api/tools/crane"); // => run?
    fetch("/api/berths.list", { method: "POST" }); // => berths.list
  `,
  "Rails' controller tests, and actions that are inherited or only a template": `
    //- config/routes.rb
    Rails.application.routes.draw do
      namespace(:yard) { resources :hives, only: [:index, :show, :create] }
    end
    //- app/controllers/concerns/listing.rb
    module Listing
      def index; end
    end
    //- app/controllers/yard/hives_controller.rb
    class Yard::HivesController < ApplicationController
      include Listing
      def create; end
    end
    //- app/views/yard/hives/show.html.erb
    <p>A hive</p>
    //- spec/controllers/yard/hives_controller_spec.rb
    describe Yard::HivesController do
      it "answers" do
        post :create, params: {} # => HivesController.create
        get :index # => Listing.index
        get "show" # => show.html.erb
        get :gone
      end
    end
  `,
  "Django's client and names": `
    //- yard/settings.py
    ROOT_URLCONF = "yard.urls"
    //- yard/urls.py
    from django.urls import path
    from yard import views
    urlpatterns = [
        path("berths/<int:pk>/", views.berth, name="berth"),
        path("log/", views.Log.as_view(), name="log"),
    ]
    //- yard/views.py
    from django.shortcuts import redirect
    def berth(request, pk):
        return redirect("log")  # => Log Log.get
    class Log:
        def get(self, request): ...
        def post(self, request): ...
    //- yard/templates/nav.html
    <a href="{% url 'berth' berth.pk %}">Berth</a> {# => berth #}
    //- yard/tests/test_pages.py
    from django.urls import reverse
    class Pages:
        ENDPOINT = "/berths/"
        def test_one(self):
            self.client.get(f"{self.ENDPOINT}{self.pk}/")  # => berth
            self.client.get("/berths/%d/" % 3)  # => berth
            self.client.post(reverse("log"))  # => Log Log.post
            self.factory.get("/log/")
            request.session.get("log")
  `,
  "Rails' helpers, with the method that they are used with": `
    //- config/routes.rb
    Rails.application.routes.draw do
      resources :hives, only: [:index, :show, :update]
      get "/about" => "hives#about"
      namespace(:yard) { get "/" => "/hives#about" }
    end
    //- app/controllers/hives_controller.rb
    class HivesController < ApplicationController
      def index; end
      def show; end
      def about; end
      def update
        redirect_to hives_path # => HivesController.index
      end
    end
    //- app/models/hive.rb
    class Hive
      def about_url; end
      def label = about_url
      def link = hive_path(self) # => HivesController.show? HivesController.update?
    end
    //- spec/requests/hives_spec.rb
    describe "hives" do
      it "saves" do
        patch "/hives/#{hive.id}" # => HivesController.update
        patch hive_path(hive), params: {} # => HivesController.update
        get yard_path # => HivesController.about
        post about_path # => HivesController.about?
        get "/hives.json" # => HivesController.index
      end
    end
  `,
  "Laravel's tests and names": `
    //- routes/web.php
    <?php
    use App\\Books;
    Route::get('/books/{id}', [Books::class, 'show'])->name('books.show');
    Route::get('/books/feed{format?}', [Books::class, 'feed']);
    Route::put('/books/{id}', [Books::class, 'update']);
    //- app/Books.php
    <?php
    namespace App;
    class Books {
        public function show() {}
        public function feed() {}
        public function update() {
            return redirect()->route('books.show', 1); // => Books.show
        }
    }
    //- tests/BooksTest.php
    <?php
    class BooksTest extends TestCase {
        protected string $endpoint = '/books';
        public function test_saves() {
            $this->actingAs($user)->putJson($this->endpoint . "/{$book->id}"); // => Books.update
            $this->getAs('books/1', $user); // => Books.show
            $this->get('/books/feed.xml'); // => Books.feed
            $this->get('/books/feed'); // => Books.feed
            $this->call('GET', '/books/1'); // => Books.show
        }
    }
  `,
  "Go's requests": `
    //- go.mod
    module weir
    //- main.go
    package main
    import "net/http"
    func read(w http.ResponseWriter, r *http.Request) {}
    func reset(w http.ResponseWriter, r *http.Request) {}
    func main() {
      http.HandleFunc("GET /{$}", read)
      http.HandleFunc("GET /v1/gauges/{id}", read)
      http.HandleFunc("DELETE /v1/gauges/{id}", reset)
    }
    //- main_test.go
    package main
    func TestGauge(t *testing.T) {
      mux.ServeHTTP(w, httptest.NewRequest(http.MethodDelete, "/v1/gauges/1", nil)) // => reset
      client.Get(ctx, fmt.Sprintf("/v1/gauges/%d", id)) // => read
      httptest.NewRequest("GET", "/", nil)
      http.Get(server.URL + "/v1/gauges/2") // => read
    }
    //- query/query_test.go
    package query
    var request = httptest.NewRequest("GET", "/v1/gauges/1?unit=m", nil) // => read?
  `,
  "Spring's tests, links and redirects": `
    //- src/main/java/Bins.java
    import org.springframework.web.bind.annotation.*;
    @Controller
    class Bins {
      @GetMapping("/bins/{id}") String one() { return ""; }
      @PostMapping("/bins") String add() {
        return "redirect:/bins/" + id; // => Bins.one
      }
    }
    //- src/main/resources/templates/list.html
    <a th:href="@{/bins/{id}(id=\${bin.id})}">Bin</a> <!-- => Bins.one -->
    //- src/test/java/BinsTest.java
    import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
    class BinsTest {
      void adds() {
        mockMvc.perform(post("/bins").param("a", "b")); // => Bins.add
        mockMvc.perform(get("/bins/{id}", 1)); // => Bins.one
        webClient.post().uri("/bins"); // => Bins.add
      }
    }
  `,
});

test("a handler's callers and impact name the clients' requests whose URL is computed", async () => {
  const { tool } = applicationOf(`
    //- server/app.js
    import express from "express";
    export function list() {}
    export function add() {}
    express().get("/berths", list).post("/berths", add);
    export const forecast = (url) => fetch(url);
    //- web/load.js
    export const load = (url) => fetch(url);
  `);
  for (const name of ["callers", "impact"]) {
    expect((await tool(name, { node_id: "list" })).text).toContain("whose URL is computed (web/load.js:1).");
    expect((await tool(name, { node_id: "add" })).text).not.toContain("Not covered");
  }
});

test("routers that an unread mount may hold are owned up to", async () => {
  const { tool } = applicationOf(`
    //- go.mod
    module weir
    //- main.go
    package main
    import "github.com/go-chi/chi/v5"
    func gauges() { chi.NewRouter().Get("/gauges", list) }
    func weirs() { chi.NewRouter().Get("/weirs", list) }
    func locks() { chi.NewRouter().Get("/locks", list) }
  `);
  expect((await tool("routes")).text).toContain("3 routers of chi are listed from the root");
});
