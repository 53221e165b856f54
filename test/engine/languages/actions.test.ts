import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

test.each([
  [
    "Rails",
    {
      "app/controllers/hives_controller.rb": "class HivesController < ApplicationController\n  def update; end\nend\n",
      "app/controllers/concerns/retry.rb": "module Retry\n  def again\n    update\n  end\nend\n",
      "app/helpers/hives.rb": "def named\n  controller.update\nend\n",
      "app/jobs/fill.rb": "def fill(jar)\n  jar.update(grams: 3)\nend\n",
    },
  ],
  [
    "Laravel",
    {
      "app/Http/Controllers/HivesController.php": "<?php\nclass HivesController { function update() {} }\n",
      "app/Retry.php": "<?php\ntrait Retry { function again() { $this->update(); } }\n",
      "app/helpers.php": "<?php\nfunction named() { app(HivesController::class)->update(); }\n",
      "app/fill.php": "<?php\nfunction fill($jar) { $jar->update([]); }\n",
    },
  ],
])("only a controller's own mixins and what names it may call an action: %s", async (_, files) => {
  const { text } = await engineIn(repository(files)).tool("callers", { node_id: "HivesController.update" });
  expect(text).toContain("again");
  expect(text).toContain("named");
  expect(text).not.toContain("fill");
});
