/** Names in the less direct forms that code gives them. */
import { expect, test } from "vitest";
import { applicationOf, testNames } from "../../support/names.ts";

testNames({
  "variables that are taken apart": `
    //- .env.example
    PORT=1
    HOST=a
    //- serve.js
    const {
      PORT, // => PORT
      HOST: host = pick({ PORT: 1 }), // => HOST
    } = process.env;
    const { HOST } = process.env.NOTHING;`,
  "templates that a model's name implies": `
    //- tower/views.py
    from django.views import generic
    class Lifts(generic.ListView):
        model = Lift  # => lift_list.html
    //- tower/templates/tower/lift_list.html
    <p></p>
    //- app/views/yards/show.html.erb
    <%= render @yard.hives %> <%# => _hive.html.erb %>
    //- app/views/hives/_hive.html.erb
    <p></p>`,
  "an Angular template inside its decorator": `
    //- horn.ts
    import { Component } from "@angular/core";
    @Component({
      template: \`
        <b (click)="sound()"></b> <!-- => Horn.sound -->
      \`,
    })
    export class Horn { sound() {} }`,
});

test("a plain link leads to its action, and a test that expects a redirect does not call it", async () => {
  const { tool } = applicationOf(`
    //- config/routes.rb
    Rails.application.routes.draw do
      get "/login", to: "pages#login"
    end
    //- app/controllers/pages_controller.rb
    class PagesController < ApplicationController
      def login; end
    end
    //- app/views/pages/_link.html.erb
    <a href="/login?from=<%= page %>">In</a>
    //- spec/pages_spec.rb
    expect(response).to redirect_to(login_path)
    expect(response).to redirect_to("/login")`);
  const { text } = await tool("tracedecay_callers", { node_id: "PagesController.login" });
  expect(text).toContain("_link.html.erb");
  expect(text).not.toContain("pages_spec.rb");
});

test("a template is found without its ending", async () => {
  const { tool } = applicationOf(`
    //- resources/templates/owners/details.html
    <p></p>
    //- resources/templates/page.html
    <p th:replace="~{owners/details}"></p>`);
  expect((await tool("tracedecay_callers", { node_id: "owners/details" })).text).toContain("page.html");
});
