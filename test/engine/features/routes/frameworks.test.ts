import { expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { filesOf } from "../../../support/fixture.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

/** Each fixture ends in the file `routes`, which holds the whole table. A handler is the end of its id, and a name follows `as`. */
const FIXTURES = {
  Express: `
    //- app.js
    const express = require("express");
    const { API } = require("./paths");
    const check = require("./check");
    const app = express();
    app.get("port");
    app.use(API + "/v1", check, require("./v1"));
    app.use(check, require("./made")("/made"));
    app.use(process.env.BASE, require("./made")("/other"));
    require("./plain")(app);
    for (const name of ["a", "b"]) app.get(\`/\${name}\`, check);
    let late = "/x";
    if (process.env.Y) late = "/y";
    app.all(late, check);
    //- paths.js
    exports.API = "/api";
    //- check.js
    module.exports = function check() {};
    //- v1.js
    const router = require("express").Router();
    const users = require("./users");
    router.route("/users/:id").get(users.get).put(wrap(users.put));
    router.get("/", (req, res) => cache.get("/no", req));
    // router.get("/comment", users.get);
    module.exports = router;
    //- users.js
    exports.get = () => {};
    exports.put = () => {};
    //- made.js
    const { Router } = require("express");
    module.exports = (path) => Router().post(path, function () {});
    //- plain.js
    module.exports = (app) => { app.delete("/plain", () => {}); };
    //- loose.ts
    import { Router } from "express";
    class Loose {
      router = Router();
      constructor() { this.router.get("/loose", this.read.bind(this)); }
      read() {}
    }
    export default new Loose().router;
    //- app.test.js
    require("express")().get("/tested", () => {});
    //- routes
    GET /a check
    GET /b check
    GET /api/v1 GET /
    GET /api/v1/users/:id get
    PUT /api/v1/users/:id put
    POST /made inline
    POST «process.env.BASE»/other inline
    DELETE /plain default.DELETE /plain
    ANY «late» check
    GET «unknown prefix»/loose Loose.read`,
  "Hono, Fastify and NestJS": `
    //- hono.ts
    import { Hono } from "hono";
    const books = new Hono().get("/", (c) => c).on(["PUT", "POST"], "/:id", save);
    function save() {}
    export default new Hono().basePath("/h").route("/books", books);
    //- fastify.ts
    import Fastify from "fastify";
    import users from "./users.ts";
    const server = Fastify();
    await server.register(async (v1) => { v1.register(users, { prefix: "/users" }); }, { prefix: "/f" });
    //- users.ts
    function list() {}
    export default async function (fastify) {
      fastify.get("/", { schema: {} }, list);
      fastify.route({ method: ["PUT"], url: "/:id", handler: list });
    }
    //- main.ts
    import { NestFactory } from "@nestjs/core";
    async function start() { const app = await NestFactory.create(Main); app.setGlobalPrefix("n"); }
    //- cats.ts
    import { Controller, Get, Post } from "@nestjs/common";
    @Controller({ path: "cats" })
    export class Cats {
      @Get(":id") one() {}
      @Post() add() {}
    }
    //- routes
    GET /h/books books.GET /
    PUT /h/books/:id save
    POST /h/books/:id save
    GET /f/users list
    PUT /f/users/:id list
    GET /n/cats/:id Cats.one
    POST /n/cats Cats.add`,
  "Next.js and SvelteKit": `
    //- web/package.json
    { "dependencies": { "next": "15" } }
    //- web/src/app/(shop)/cart/[id]/route.ts
    export async function GET() {}
    export const POST = () => {};
    //- web/src/app/page.tsx
    export default function Home() {}
    //- web/src/app/_parts/page.tsx
    export default function Hidden() {}
    //- web/pages/api/old/index.ts
    export default function old() {}
    //- other/pages/about.tsx
    export default function About() {}
    //- src/routes/(app)/notes/[id]/+server.ts
    export function DELETE() {}
    //- src/routes/about/+page.svelte
    <p>About</p>
    //- routes
    GET / Home
    GET /cart/[id] GET
    POST /cart/[id] POST
    ANY /api/old old
    DELETE /notes/[id] DELETE
    GET /about src/routes/about/+page.svelte`,
  "Flask and FastAPI": `
    //- shop/__init__.py
    from flask import Flask
    def create_app():
        app = Flask(__name__)
        from .cart import bp
        from shop import admin
        for one in (bp,):
            app.register_blueprint(one)
        app.register_blueprint(admin.bp, url_prefix="/staff")
        return app
    //- shop/cart/__init__.py
    from flask import Blueprint
    bp = Blueprint("cart", __name__, url_prefix="/cart")
    from . import views
    //- shop/cart/views.py
    from . import bp
    @bp.route("/", methods=["GET", "POST"])
    def show(): ...
    //- shop/admin.py
    import flask
    bp = flask.Blueprint("admin", __name__, url_prefix="/admin")
    class Item(flask.views.MethodView):
        def put(self): ...
    bp.add_url_rule("/<int:id>", view_func=Item.as_view("item"))
    //- api/main.py
    from fastapi import FastAPI
    from api import items
    from .settings import settings
    app = FastAPI()
    app.include_router(items.router, prefix=f"{settings.API}/v1")
    //- api/settings.py
    class Settings:
        API: str = "/api"
    settings = Settings()
    //- api/items.py
    from fastapi import APIRouter
    router = APIRouter(prefix="/items")
    @router.get("/{id}")
    async def read(id): ...
    //- routes
    GET /cart/ show as cart.show
    POST /cart/ show as cart.show
    PUT /staff/<int:id> Item as admin.item
    GET /api/v1/items/{id} read as read`,
  Django: `
    //- site/settings.py
    ROOT_URLCONF = "site.urls"
    //- site/urls.py
    from django.contrib import admin
    from django.urls import include, path
    urlpatterns = [path("admin/", admin.site.urls)]
    urlpatterns += [path("blog/", include("blog.urls"))]
    //- blog/urls.py
    from django.urls import include, path, re_path
    from . import views
    inner = [re_path(r"^(?P<id>\\d+)/$", guard(views.Post.as_view()), name="post")]
    app_name = "blog"
    urlpatterns = [path("", views.path, name="home"), path("p/", include((inner, "p")))]
    //- blog/views.py
    def path(request): ...
    class Post: ...
    //- unused/urls.py
    from django.urls import path
    urlpatterns = [path("x/", lambda request: 1)]
    //- routes
    ANY /admin/«routes of admin.site.urls» «admin.site.urls»
    ANY /blog/ path as blog:home
    ANY /blog/p/(?P<id>\\d+)/ Post as blog:p:post
    ANY «unknown prefix»/x/ inline`,
  Spring: `
    //- Paths.java
    class Paths { static final String API = "/api"; }
    //- Pets.java
    @RequestMapping(Paths.API + "/pets")
    class Pets {
      @GetMapping({"/{id}", "one"}) void one() {}
      @RequestMapping(method = RequestMethod.POST) void add() {}
      @PutMapping(path = Outside.PATH) void put() {}
    }
    //- Client.java
    @FeignClient("x") interface Client { @GetMapping("/remote") void get(); }
    //- Vets.kt
    @RequestMapping("/vets")
    class Vets {
      @DeleteMapping(value = ["/{id}"])
      fun remove() {}
    }
    //- routes
    GET /api/pets/{id} Pets.one
    GET /api/pets/one Pets.one
    POST /api/pets Pets.add
    PUT /api/pets/«Outside.PATH» Pets.put
    DELETE /vets/{id} Vets.remove`,
  "gin and net/http": `
    //- go.mod
    module shop
    //- main.go
    package main
    import ("net/http"; "github.com/gin-gonic/gin"; "shop/users")
    func main() {
      r := gin.Default()
      v1 := r.Group("/v1")
      users.Add(v1.Group("/users"))
      mux, inner := http.NewServeMux(), http.NewServeMux()
      inner.HandleFunc("GET /items/{id}", item)
      mux.Handle("/in/", http.StripPrefix("/in", inner))
      health := http.HandlerFunc(item)
      http.Handle("/health", health)
      http.Handle("POST /ping", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}))
    }
    func item(w http.ResponseWriter, r *http.Request) {}
    //- users/users.go
    package users
    import "github.com/gin-gonic/gin"
    type Handler struct{}
    func (h *Handler) List(c *gin.Context) {}
    func Add(g *gin.RouterGroup) {
      h := &Handler{}
      g.GET("/", h.List)
      g.Handle(http.MethodPut, "/:id", func(c *gin.Context) {})
    }
    //- routes
    GET /v1/users/ Handler.List
    PUT /v1/users/:id inline
    GET /in/items/{id} item
    POST /ping main.POST /ping
    ANY /health item`,
  "Spring's inheritance": `
    //- BinApi.java
    interface Listed { @GetMapping("/all") Object all(); }
    interface BinApi extends Listed {
      @GetMapping("/by-id") Object find(long id);
      @GetMapping("/by-name") Object find(String name);
    }
    //- Crud.java
    @RequestMapping("/shared")
    abstract class Crud<T> {
      @GetMapping("/{id}") T one(long id) { return null; }
      @PostMapping void add(T item) {}
    }
    //- Bins.java
    @RestController @RequestMapping("/bins")
    class Bins extends Crud<String> implements BinApi {
      public Object all() { return null; }
      public Object find(String name) { return null; }
      public Object find(long id) { return null; }
      @PutMapping void add(String item) {}
    }
    //- Lids.kt
    @RestController
    class Lids : Crud<String>() {
      override fun add(item: String) {}
    }
    //- routes
    GET /bins/all Bins.all
    GET /bins/by-id Bins.find(long id)
    GET /bins/by-name Bins.find(String name)
    GET /bins/{id} Crud.one
    PUT /bins Bins.add
    GET /shared/{id} Crud.one
    POST /shared Lids.add`,
  "NestJS's versions, modules and inheritance": `
    //- main.ts
    import { NestFactory, RouterModule } from "@nestjs/core";
    import { Module, RequestMethod, VersioningType } from "@nestjs/common";
    import { Bins } from "./bins.ts";
    @Module({ controllers: [Bins] }) class Yard {}
    @Module({ imports: [RouterModule.register([{ path: "yard", module: Yard }])] }) class Main {}
    const app = await NestFactory.create(Main);
    app.setGlobalPrefix("api", { exclude: [{ path: "health", method: RequestMethod.GET }] });
    app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
    //- bins.ts
    import { Controller, Get, Post, Version, VERSION_NEUTRAL } from "@nestjs/common";
    class Crud { @Get(":id") one() {} @Post() add() {} }
    @Controller("bins") export class Bins extends Crud { add() {} @Version(["2", "3"]) @Get() all() {} }
    @Controller({ version: VERSION_NEUTRAL }) export class Health { @Get("health") ok() {} @Post("health") set() {} }
    //- routes
    GET /api/v1/yard/bins/:id Crud.one
    GET /api/v2/yard/bins Bins.all
    GET /api/v3/yard/bins Bins.all
    GET /health Health.ok
    POST /api/health Health.set`,
  "Koa, a singleton and Hono's chains": `
    //- koa.js
    import Koa from "koa";
    import Router from "@koa/router";
    import mount from "koa-mount";
    const read = () => {};
    const inner = new Router().get("bin", "/:id", read).del("/:id", read);
    const outer = new Router({ prefix: "/k" }).use("/bins", inner.routes(), inner.allowedMethods());
    new Koa().use(mount("/m", outer.routes())).use(outer.allowedMethods());
    //- host.js
    import express from "express";
    export class Host {
      static instance = null;
      static get() { if (!Host.instance) Host.instance = new Host(); return Host.instance; }
      constructor() { this.app = express(); }
    }
    //- kettles.js
    import { Host } from "./host.js";
    const { app } = Host.get();
    app.get("/kettles", list);
    //- hives.js
    import { Hono } from "hono";
    new Hono().get("/hives/:id", read).post(check(), fill).put(fill);
    //- routes
    GET /m/k/bins/:id read as bin
    DELETE /m/k/bins/:id read
    GET /kettles list
    GET /hives/:id read
    POST /hives/:id fill
    PUT /hives/:id fill`,
  "Remix, Nuxt and Next.js's exports": `
    //- remix/package.json
    { "dependencies": { "@remix-run/react": "2" } }
    //- remix/app/routes/_index.tsx
    export default function Home() {}
    //- remix/app/routes/_auth.tsx
    export default function Layout() {}
    //- remix/app/routes/_auth.($lang).moorings_.$id/route.tsx
    export async function loader() {}
    export const action = async () => {};
    export default function Mooring() {}
    //- remix/app/routes/_auth.($lang).moorings_.$id/part.tsx
    export default function Part() {}
    //- remix/app/routes/files.[sitemap.xml].$.ts
    function action() {}
    export function loader() {}
    //- nuxt/package.json
    { "devDependencies": { "nuxt": "4" } }
    //- nuxt/app/pages/(shop)/users/[id]/index.vue
    <template><p /></template>
    //- nuxt/server/api/users/index.post.ts
    export function add() {}
    export default add;
    //- nuxt/server/routes/[...rest].ts
    export default function rest() {}
    //- next/package.json
    { "dependencies": { "next": "16" } }
    //- next/app/gate/route.ts
    async function open() {}
    export { open as GET };
    export { shut as POST } from "../shut.ts";
    // export function PUT() {}
    //- next/app/shut.ts
    export function shut() {}
    //- next/app/@modal/(.)photo/page.tsx
    export default function Modal() {}
    //- routes
    GET / Home
    GET /:lang?/moorings/:id loader
    POST /:lang?/moorings/:id action
    GET /files/sitemap.xml/* loader
    GET /users/[id] nuxt/app/pages/(shop)/users/[id]/index.vue
    POST /api/users add
    ANY /[...rest] rest
    GET /gate open
    POST /gate shut`,
  "Django REST framework": `
    //- settings.py
    ROOT_URLCONF = "urls"
    //- urls.py
    from django.urls import include, path
    from rest_framework import routers
    from views import Berths, Boats
    router = routers.DefaultRouter()
    router.register("berths", Berths)
    bare = routers.SimpleRouter(trailing_slash=False)
    bare.register("boats", Boats, basename="boat")
    urlpatterns = [path("api/", include((router.urls, "api"))), *bare.urls]
    //- views.py
    from rest_framework import mixins, viewsets
    from rest_framework.decorators import action
    class Noted:
        @action(methods=["get"], detail=True, url_path="log")
        def read_log(self): ...
        @read_log.mapping.delete
        def clear(self): ...
    class Berths(Noted, viewsets.ReadOnlyModelViewSet[Berth]):
        queryset = Berth.objects.all()
        def list(self): ...
    class Boats(mixins.UpdateModelMixin, viewsets.GenericViewSet):
        lookup_field = "slug"
        http_method_names = ["put", "get"]
        @action(detail=False)
        def recent(self): ...
    //- routes
    GET /api/berths/ Berths.list as api:berth-list
    GET /api/berths/(?P<pk>[^/.]+)/ Berths as api:berth-detail
    GET /api/berths/(?P<pk>[^/.]+)/log/ Noted.read_log as api:berth-read-log
    DELETE /api/berths/(?P<pk>[^/.]+)/log/ Noted.clear as api:berth-read-log
    PUT /boats/(?P<slug>[^/.]+) Boats as boat-detail
    GET /boats/recent Boats.recent as boat-recent`,
  "Echo, chi, gorilla and Fiber": `
    //- go.mod
    module shop
    //- shared.go
    package main
    import "net/http"
    func read() {}
    func check() {}
    func logged(next http.Handler) http.Handler { return http.HandlerFunc(func() {}) }
    //- echo.go
    package main
    import "github.com/labstack/echo/v4"
    func withEcho() {
      g := echo.New().Group("/e", check)
      g.GET("/:id", read, check)
      g.Match([]string{"PUT"}, "", read)
    }
    //- chi.go
    package main
    import ("net/http"; "github.com/go-chi/chi/v5")
    func withChi() {
      r, admin := chi.NewRouter(), chi.NewRouter()
      r.Route("/c", func(r chi.Router) {
        r.Group(func(r chi.Router) { r.With(check).Get("/{id}", read) })
        r.Mount("/admin", logged(admin))
      })
      admin.Method(http.MethodPut, "/x", read)
      http.Handle("/", logged(r))
    }
    //- gorilla.go
    package main
    import gmux "github.com/gorilla/mux"
    func withGorilla() {
      api := gmux.NewRouter().StrictSlash(true).PathPrefix("/g").Subrouter()
      api.HandleFunc("/bins", read).Methods("GET", "POST").Name("bins")
      api.Methods("PUT").Subrouter().Path("/{id}").HandlerFunc(read)
      api.PathPrefix("/files/").Handler(read)
    }
    //- fiber.go
    package main
    import "github.com/gofiber/fiber/v2"
    func withFiber() {
      app, sub := fiber.New(), fiber.New()
      app.Group("/f").Name("f.").Get("/:id", check, read).Name("one")
      sub.Route("/r", func(r fiber.Router) { r.Add(fiber.MethodPut, "/", read) })
      app.Mount("/sub", sub)
    }
    //- routes
    GET /e/:id read
    PUT /e read
    GET /c/{id} read
    PUT /c/admin/x read
    GET /g/bins read as bins
    POST /g/bins read as bins
    PUT /g/{id} read
    ANY /g/files/* read
    GET /f/:id read as f.one
    PUT /sub/r read`,
  "Go: routers that the project's own function mounts": `
    //- go.mod
    module shop
    //- server.go
    package main
    import ("net/http"; "path"; "github.com/go-chi/chi/v5")
    type Server struct{ router chi.Router }
    func NewServer() *Server { return &Server{router: chi.NewRouter()} }
    func (s *Server) Add(at string, part http.Handler) { s.router.Mount(path.Join("/shop", at), part) }
    //- bins.go
    package main
    import ("fmt"; "net/http"; "github.com/go-chi/chi/v5")
    type Bins struct{ http.Handler }
    func read() {}
    func NewBins() *Bins {
      r := chi.NewRouter()
      r.Get(fmt.Sprintf("/%s/{id}", "bins"), read)
      return &Bins{Handler: r}
    }
    //- main.go
    package main
    func main() {
      server := NewServer()
      server.Add("/api/", NewBins())
    }
    //- routes
    GET /shop/api/bins/{id} read`,
  "Go: a router that may be mounted out of sight": `
    //- go.mod
    module shop
    //- server.go
    package main
    import ("net/http"; "github.com/go-chi/chi/v5")
    func read() {}
    func Serve(part http.Handler) {
      r := chi.NewRouter()
      r.Get("/health", read)
      r.Mount("/api", part)
    }
    func Bins() http.Handler {
      r := chi.NewRouter()
      r.Get("/bins", read)
      return r
    }
    //- routes
    GET /health read
    ANY /api/«routes of part» «part»
    GET «unknown prefix»/bins read`,
  "proto's HTTP options": `
    //- memos.proto
    service Memos {
      // rpc Old(A) returns (B) { option (google.api.http) = { get: "/old" }; }
      rpc Get(A) returns (B) {
        option (google.api.http) = {
          get: "/v1/{name=memos/*}"
          additional_bindings { custom: { kind: "HEAD" path: "/v1/memos" } }
        };
        option (other) = { get: "/no" };
      }
      rpc Pin(A) returns (B) { option (google.api.http).post = "/v1/memos:pin"; }
      rpc Plain(A) returns (B);
    }
    //- routes
    GET /v1/{name=memos/*} Memos.Get
    HEAD /v1/memos Memos.Get
    POST /v1/memos:pin Memos.Pin`,
  "Rails for an API": `
    //- config/application.rb
    config.api_only = true
    //- config/routes.rb
    Rails.application.routes.draw do
      resources :people, except: %i[create update destroy], shallow: true do
        resources :news, only: %i[index edit]
        get :search, on: :collection
        post "greet"
      end
      scope as: "old" do
        get "p/:id", to: "people#show", as: :person
        get "q/:id", to: "people#show"
      end
    end
    //- routes
    GET /people index as people
    GET /people/:id show as person
    GET /people/:person_id/news index as person_news_index
    GET /news/:id/edit edit as edit_news
    GET /people/search search as search_people
    POST /people/:person_id/greet greet as person_greet
    GET /p/:id show as old_person
    GET /q/:id show`,
  axum: `
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/main.rs
    use axum::{routing::get, Router};
    mod users;
    fn main() { let app = Router::new().route("/", get(|| async {})).layer(x).nest("/api", users::routes()); }
    //- src/users.rs
    use axum::{routing, Router};
    async fn get() {}
    async fn save() {}
    pub fn routes() -> Router { Router::new().route("/users/{id}", routing::get(get).put(save)).with_state(1) }
    //- routes
    GET / inline
    GET /api/users/{id} get
    PUT /api/users/{id} save`,
  Rails: `
    //- config/routes.rb
    Rails.application.routes.draw do
      root "home#index"
      get "about" => "home#about"
      namespace :admin do
        resources :categories, only: %i[index update] do
          member { post :hide }
          resource :owner, only: :show
        end
        draw :extra
      end
      constraints(subdomain: "x") { match "m", to: "home#m", via: [:get, :post] }
    end
    //- config/routes/extra.rb
    get "stats/daily"
    //- app/controllers/home_controller.rb
    class HomeController
      def index; end
    end
    //- routes
    GET / HomeController.index as root
    GET /about about as about
    GET /admin/categories index as admin_categories
    PATCH /admin/categories/:id update as admin_category
    PUT /admin/categories/:id update as admin_category
    POST /admin/categories/:id/hide hide as hide_admin_category
    GET /admin/categories/:category_id/owner show as admin_category_owner
    GET /admin/stats/daily daily as admin_stats_daily
    GET /m m as m
    POST /m m as m`,
  Laravel: `
    //- bootstrap/app.php
    <?php return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')->create();
    //- routes/web.php
    <?php
    use App\\Photos;
    Route::get('/', fn () => 1)->name('home');
    Route::middleware('auth')->name('staff.')->prefix('admin')->group(function () {
      Route::resource('photos', Photos::class)->only(['index', 'show']);
      require __DIR__.'/more.php';
    });
    //- routes/more.php
    <?php Route::post('more', 'Photos@index');
    //- routes/api.php
    <?php
    use App\\Photos;
    Route::group(['prefix' => 'v1'], function () { Route::match(['put'], '/p/{id}', [Photos::class, 'show']); });
    //- app/Photos.php
    <?php namespace App; class Photos { function index() {} function show() {} }
    //- routes
    GET / GET / as home
    GET /admin/photos Photos.index as staff.photos.index
    GET /admin/photos/{photo} Photos.show as staff.photos.show
    POST /admin/more Photos.index
    PUT /api/v1/p/{id} Photos.show`,
  "Laravel, with a provider of its own": `
    //- app/Site/Providers/Routes.php
    <?php namespace App;
    class Routes {
      function boot() { Routes::load('api'); Routes::load('second'); }
      function load($kind) {
        Route::group(['prefix' => $kind], function () use ($kind) { require base_path(sprintf('routes/%s.php', $kind)); });
      }
    }
    //- routes/api.php
    <?php
    use App\\{Photos, Films};
    foreach (['photos' => Photos::class, 'films' => Films::class] as $path => $controller) {
      Route::get("all/{$path}", [$controller, 'index']);
    }
    //- routes/second.php
    <?php Route::post('more', 'Photos@index');
    //- app/Photos.php
    <?php namespace App; class Photos { function index() {} } class Films extends Photos {}
    //- routes
    GET /api/all/films Photos.index
    GET /api/all/photos Photos.index
    POST /second/more Photos.index`,
  "NestJS, imported as a whole": `
    //- cats.ts
    import * as nest from "@nestjs/common";
    @nest.Controller("cats")
    export class Cats { @nest.Get(":id") one() {} }
    //- routes
    GET /cats/:id Cats.one`,
  "ASP.NET": `
    //- Program.cs
    var builder = WebApplication.CreateBuilder(args);
    var app = builder.Build();
    app.MapGet("/", () => "hi");
    app.MapGroup("/todos").WithTags("x").MapTodos();
    //- Todos.cs
    static class Todos {
      public static void MapTodos(this RouteGroupBuilder group) { group.MapPost("/{id}", Save); }
      static void Save() {}
    }
    //- Items.cs
    [Route("api/[controller]")] abstract class Base { [HttpDelete("{id}")] public void Drop() {} }
    class ItemsController : Base {
      [HttpGet] public void All() {}
      [HttpPut("{id}", Name = "x")] public void Put() {}
      [HttpGet, Route("~/top")] public void Top() {}
    }
    //- routes
    GET / GET /
    POST /todos/{id} Todos.Save
    GET /api/Items ItemsController.All
    PUT /api/Items/{id} ItemsController.Put
    DELETE /api/Items/{id} Base.Drop
    GET /top ItemsController.Top`,
};

test.each(Object.entries(FIXTURES))("%s", async (_, fixture) => {
  const { routes: wanted, ...files } = filesOf(fixture);
  const { data } = await engineIn(writeFiles(scratch(), files)).tool("tracedecay_routes");
  const rows = data.routes.map(({ method, path, handler, name }) => {
    const route = `${method} ${path}`;
    return `${route} ${handler === route ? "inline" : handler.split("#").at(-1)}${name ? ` as ${name}` : ""}`;
  });
  expect(data.notes).toEqual([]);
  expect(rows.sort()).toEqual(wanted.trim().split("\n").sort());
});
