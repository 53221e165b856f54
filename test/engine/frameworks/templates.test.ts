import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorIn } from "../../support/edits.ts";
import { applicationOf, testNames } from "../../support/names.ts";

testNames({
  "Blade: views, directives and components": `
    //- resources/views/layouts/app.blade.php
    //- resources/views/quay/legend.blade.php
    //- resources/views/quay/tide-high.blade.php
    //- resources/views/components/flag/index.blade.php
    //- app/View/Components/TideTable.php
    <?php class TideTable {}
    //- resources/views/quay/board.blade.php
    @extends('layouts.app') {{-- => app.blade.php --}}
    {{-- @include('quay.legend') --}}
    @@include('quay.legend') @verbatim @include('quay.legend') @endverbatim
    <style>@media (min-width: 4em) { p { margin: 0 } }</style>
    @if($a)@includeWhen($b == ')', 'quay/legend')@endif {{-- => legend.blade.php --}}
    @include('quay.tide-' . $state) {{-- => tide-high.blade.php? --}}
    <x-flag :wind="$wind" /> {{-- => index.blade.php --}}
    <x-tide-table></x-tide-table> {{-- => TideTable.php --}}
    //- routes/web.php
    <?php
    Route::view('/quay.legend', 'quay.board'); // => board.blade.php
    Route::get('/', fn () => view(
        'quay.legend', // => legend.blade.php
    ));
    View::make("quay.board"); // => board.blade.php
    new Content(markdown: 'quay.board'); // => board.blade.php`,
  "Rails: partials, actions and layouts": `
    //- app/views/layouts/plain.html.erb
    //- app/views/application/_flash.html.erb
    //- app/views/hives/_form.html.erb
    //- app/views/hives/_form.text.erb
    //- app/views/hives/show.json.jbuilder
    //- app/views/hives/show.html.erb
    //- app/views/hives/edit.html.erb
    <%= render "form", hive: @hive -%> <%# => _form.html.erb %>
    <%# render "form" %> <%% render "form" %>
    <% if @hive %><%= render :partial => "flash" %><% end %> <%# => _flash.html.erb %>
    <%= keeper? %> <%# => HivesController.keeper? %>
    <%= @hive.keeper? || tag(keeper?: 1) %>
    //- app/controllers/hives_controller.rb
    class HivesController < ApplicationController
      helper_method :keeper?
      def keeper? = true
      layout "plain" # => plain.html.erb
      def show; end # => show.html.erb show.json.jbuilder
      def update
        render :edit, status: 422 # => edit.html.erb
        render json: "show"
      end
    end`,
  "Django and Jinja: loaders, includes, tags and members": `
    //- yard/templates/base.html
    //- yard/templates/yard/berth.html
    {% extends "base.html" %} {# => base.html #}
    {% comment %}{% include "base.html" %}{% endcomment %} <!-- include "base.html" -->
    <p title="{{ berth.depth|metres }}"> {# => Berth.depth? as_metres #}
    {% tide_table berth %} {# => tide_table #}
    //- yard/templatetags/tides.py
    @register.filter(name="metres")
    def as_metres(cm): ...
    @register.simple_tag
    def tide_table(berth): ...
    //- yard/views.py
    from django.shortcuts import render
    class Berth:
        template_name = "yard/berth.html"  # => berth.html
        def depth(self, request):
            return render(request, "base.html")  # => base.html
    //- yard/site.py
    render_template("base.html")  # => base.html
    self.own_way("base.html")  # => base.html?
    log("no base.html")  # "base.html"`,
  "a name means the template of the nearest application, or any of those that are as near": `
    //- shop/templates/index.html
    //- blog/templates/index.html
    //- shop/app.py
    render_template("index.html")  # => shop/templates/index.html
    //- main.py
    render_template("index.html")  # => shop/templates/index.html? blog/templates/index.html?`,
  "Thymeleaf: views, fragments, messages and properties": `
    //- src/main/resources/messages.properties
    title=Quay
    //- src/main/resources/templates/parts/head.html
    //- src/main/resources/templates/quay.html
    <div th:replace="~{parts/head :: top(#{title})}"></div> <!-- => head.html title -->
    <div th:insert="parts/head :: top"></div> <!-- => head.html -->
    <p th:text="\${quay.depth}">#{title}</p> <!-- => Quays.getDepth? -->
    //- src/main/java/Quays.java
    import org.springframework.stereotype.Controller;
    @Controller class Quays {
      int getDepth() { return 1; }
      String show(Model model) {
        model.addAttribute("quay", this);
        return "quay"; // => quay.html
      }
      @ResponseBody String name() { return "quay"; }
    }`,
  "Angular: the template, its component's members, selectors and pipes": `
    //- src/app/buoy.ts
    import { Component, Directive, Pipe } from "@angular/core";
    @Pipe({ name: "knots" }) export class Knots {}
    @Directive({ selector: "[appBlink]" }) export class Blink {}
    class Afloat { drift = 0; }
    @Component({ selector: "app-buoy", templateUrl: "./buoy.html" }) // => buoy.html
    export class Buoy extends Afloat { light = 1; field = 2; sound() {} }
    //- src/app/buoy.html
    <app-buoy (click)="sound()">sound</app-buoy> <!-- => Buoy Buoy.sound -->
    @if (drift > 1) { <p appBlink>{{ 'sound' | knots }}</p> } <!-- => Afloat.drift Blink Knots -->
    <input #field *ngFor="let light of []" [value]="light + field">`,
});

test("the code in Blade and ERB calls like any other, and a template's text is searched", async () => {
  const { tool } = applicationOf(`
    //- app/helpers.php
    <?php function tide_label($cm) {} function section() {}
    //- resources/views/board.blade.php
    @section('quay')
    @foreach($levels as $level)<p>{{ tide_label($level) }}</p>@endforeach
    //- app/helpers/hives_helper.rb
    module HivesHelper
      def swarm_badge(hive) = 1
    end
    //- app/views/hives/_form.html.erb
    <label>Queen marking colour</label>
    <%= swarm_badge @hive %>`);
  expect((await tool("callers", { node_id: "tide_label" })).text).toContain(
    "Certain:\nresources/views/board.blade.php at L2",
  );
  expect((await tool("callers", { node_id: "section" })).data).toMatchObject({ total: 0, possible_total: 0 });
  expect((await tool("callers", { node_id: "swarm_badge" })).text).toContain(
    "Certain:\napp/views/hives/_form.html.erb at L2",
  );
  expect((await tool("context", { task: "the queen marking label" })).text).toContain("_form.html.erb");
  expect((await tool("status")).data.skipped).toEqual([]);
});

test.each([
  ["sound", "src/app/buoy.html", '<p (click)="renamed()">sound</p>'],
  ["tide_label", "views/board.blade.php", "<p>tide_label {{ renamed(1) }}</p>"],
  ["swarm_badge", "app/views/hives/show.html.erb", "<%= renamed %>"],
])("renaming %s edits the template that calls it", async (symbol, path, expected) => {
  const application = applicationOf(`
    //- src/app/buoy.ts
    import { Component } from "@angular/core";
    @Component({ templateUrl: "./buoy.html" }) export class Buoy { sound() {} }
    //- src/app/buoy.html
    <p (click)="sound()">sound</p>
    //- helpers.php
    <?php function tide_label($cm) {}
    //- views/board.blade.php
    <p>tide_label {{ tide_label(1) }}</p>
    //- app/helpers/hives_helper.rb
    module HivesHelper
      def swarm_badge = 1
    end
    //- app/views/hives/show.html.erb
    <%= swarm_badge %>`);
  await editorIn(application).apply("rename_symbol", { node_id: symbol, new_name: "renamed" });
  expect(readFileSync(join(application.root, path), "utf8").trim()).toBe(expected);
});
