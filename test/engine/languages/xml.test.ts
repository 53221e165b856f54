import { expect, test } from "vitest";
import { strictError } from "../../../src/engine/syntax/strict-errors.ts";
import { elementsAt, parseXml, textAt } from "../../../src/engine/syntax/xml.ts";
import { linkFixture } from "../../support/fixture.ts";

test("a comment, a parent and escaped text do not hide an element's own text", () => {
  const project = parseXml(`<?xml version="1.0"?>
    <project><!-- <id>old</id> --><parent><id>base</id></parent><id>
      <![CDATA[a<b]]>&amp;c
    </id></project>`);
  expect(textAt(project, "id")).toBe("a<b&c");
  expect(elementsAt(project, "parent", "id")).toHaveLength(1);
});

test.each([
  ["<Project>\n<Using Include='A' />\n<Group></Group></Project>", undefined],
  ["<Project>\n<Group>\n</Project>", { line: 2, message: "<Group> is never closed" }],
])("a manifest with an unclosed element is broken: %j", (text, problem) => {
  expect(strictError("a.csproj", text)).toEqual(problem);
});

test("a mapper's statement may hold markup in an attribute or a CDATA section", async () => {
  const { symbols } = await linkFixture(`
    //- pens.xml
    <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
    <mapper xmlns="urn:a" namespace='zoo.PenMapper'>
      <select note="a > b" id="count">
        <![CDATA[ <delete id="no"> </select> ]]>
      </select>
    </mapper>`);
  expect(symbols.map(({ id, startLine, endLine }) => `${id}:${startLine}-${endLine}`)).toEqual([
    "pens.xml#mapper:2-6",
    "pens.xml#mapper.count:3-5",
  ]);
});
