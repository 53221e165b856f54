import { expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { filesOf } from "../../../support/fixture.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

/** Each fixture ends in the file `routes`, which holds the whole table. A handler is the end of its id. */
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
    GET /api/v1 inline
    GET /api/v1/users/:id get
    PUT /api/v1/users/:id put
    POST /made inline
    POST «process.env.BASE»/other inline
    DELETE /plain inline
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
    GET /h/books inline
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
    GET /cart/ show
    POST /cart/ show
    PUT /staff/<int:id> Item
    GET /api/v1/items/{id} read`,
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
    inner = [re_path(r"^(?P<id>\\d+)/$", guard(views.Post.as_view()))]
    urlpatterns = [path("", views.path), path("p/", include((inner, "p")))]
    //- blog/views.py
    def path(request): ...
    class Post: ...
    //- unused/urls.py
    from django.urls import path
    urlpatterns = [path("x/", lambda request: 1)]
    //- routes
    ANY /admin/«routes of admin.site.urls» «admin.site.urls»
    ANY /blog/ path
    ANY /blog/p/(?P<id>\\d+)/ Post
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
      http.Handle("/health", http.HandlerFunc(item))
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
    ANY /health item`,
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
    GET / HomeController.index
    GET /about about
    GET /admin/categories index
    PATCH /admin/categories/:id update
    PUT /admin/categories/:id update
    POST /admin/categories/:id/hide hide
    GET /admin/categories/:category_id/owner show
    GET /admin/stats/daily daily
    GET /m m
    POST /m m`,
  Laravel: `
    //- bootstrap/app.php
    <?php return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')->create();
    //- routes/web.php
    <?php
    use App\\Photos;
    Route::get('/', fn () => 1)->name('home');
    Route::middleware('auth')->prefix('admin')->group(function () {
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
    GET / inline
    GET /admin/photos Photos.index
    GET /admin/photos/{photo} Photos.show
    POST /admin/more Photos.index
    PUT /api/v1/p/{id} Photos.show`,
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
    [Route("api/[controller]")] class Base {}
    class ItemsController : Base {
      [HttpGet] public void All() {}
      [HttpPut("{id}", Name = "x")] public void Put() {}
      [HttpGet, Route("~/top")] public void Top() {}
    }
    //- routes
    GET / inline
    POST /todos/{id} Todos.Save
    GET /api/Items ItemsController.All
    PUT /api/Items/{id} ItemsController.Put
    GET /top ItemsController.Top`,
};

test.each(Object.entries(FIXTURES))("%s", async (_, fixture) => {
  const { routes: wanted, ...files } = filesOf(fixture);
  const { data } = await engineIn(writeFiles(scratch(), files)).tool("tracedecay_routes");
  const rows = data.routes.map(({ method, path, handler }) => {
    const route = `${method} ${path}`;
    return `${route} ${handler === route ? "inline" : handler.split("#").at(-1)}`;
  });
  expect(data.notes).toEqual([]);
  expect(rows.sort()).toEqual(wanted.trim().split("\n").sort());
});
