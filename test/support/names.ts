/**
 * Tests of the names that join an application. A line that ends in `=> A b?` certainly uses `A`, possibly uses `b`, and
 * uses nothing else by a name; a line without a mark uses none. A target is the end of an id.
 *
 *     //- site/settings.py
 *     BERTHS = 40
 *     //- limits.py
 *     from django.conf import settings
 *     print(settings.BERTHS)  # => BERTHS
 */
import { expect, test } from "vitest";
import { engineIn } from "./engine.ts";
import { filesOf } from "./fixture.ts";
import { scratch, writeFiles } from "./project.ts";

const MARK = /(?:\/\/|#|--|\/\*) => (.*?)(?: *(?:-->|--}}|\*\/|#}|%>))?$/;

export const applicationOf = (fixture) => engineIn(writeFiles(scratch("names"), filesOf(fixture)));

/** One test per row of `{ rule: fixture }`. */
export function testNames(table) {
  test.each(Object.entries(table))("%s", async (_, fixture) => {
    const marked = {};
    for (const [path, text] of Object.entries(filesOf(fixture))) {
      for (const [index, line] of text.split("\n").entries()) {
        const targets = MARK.exec(line)?.[1].trim().split(" ");
        if (targets) marked[`${path}:${index + 1}`] = targets.sort();
      }
    }
    const found = {};
    await applicationOf(fixture).inspect(async (project) => {
      const { names } = await project.graph();
      for (const use of names.uses) {
        const place = `${use.file}:${use.line}`;
        for (const { definition, certain } of await names.targetsOf(use)) {
          const target = definition.symbol + (certain ? "" : "?");
          const isMeant = (mark) => target === mark || target.endsWith(`#${mark}`) || target.endsWith(`/${mark}`);
          found[place] = [...new Set([...(found[place] ?? []), marked[place]?.find(isMeant) ?? target])].sort();
        }
      }
    });
    expect(found).toEqual(marked);
  });
}
