import { compile, type JSONSchema } from "json-schema-to-typescript";
import { shortName } from "../src/catalog/names.ts";
import { providerSchema } from "../src/catalog/provider-schema.ts";
import type { Catalog } from "../src/catalog/types.ts";
import { generatedNotice } from "./notice.ts";

/**
 * An interface per tool, and one that maps tool names to them. They describe arguments after `checkArguments`,
 * so an optional key is never null.
 */
export function emitTypes(name: string, { tools }: Catalog): Promise<string> {
  const byTool = {
    type: "object",
    properties: Object.fromEntries(
      tools.map((tool) => [tool.name, { ...providerSchema(tool.parameters), title: typeName(tool.name) }]),
    ),
    required: tools.map((tool) => tool.name),
    additionalProperties: false,
  };
  return compile(byTool as JSONSchema, `${pascalCase(name)}Arguments`, {
    bannerComment: `// ${generatedNotice(name)}`,
    ignoreMinAndMaxItems: true,
    style: { printWidth: 120, bracketSpacing: true },
  });
}

/** `tracedecay_source_body` gives `SourceBodyArgs`. An identifier cannot begin with a digit, so then the prefix stays. */
const typeName = (tool: string): string =>
  `${pascalCase(/^[a-z]/i.test(shortName(tool)) ? shortName(tool) : tool)}Args`;

const pascalCase = (name: string): string =>
  name.replace(/(?:^|[_-]+)(.?)/g, (_separator, letter: string) => letter.toUpperCase());
