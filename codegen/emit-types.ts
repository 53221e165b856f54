import { compile, type JSONSchema } from "json-schema-to-typescript";
import { shortName } from "../src/catalog/names.ts";
import { providerSchema } from "../src/catalog/provider-schema.ts";
import type { Catalog } from "../src/catalog/types.ts";
import { resultSchemas } from "../src/engine/tools/registry.ts";
import { generatedNotice } from "./notice.ts";

/**
 * An interface per tool, and one that maps tool names to them. They describe arguments after `checkArguments`,
 * so an optional key is never null.
 */
export function emitTypes(name: string, { tools }: Catalog): Promise<string> {
  const schemas = tools.map((tool) => [
    tool.name,
    { ...providerSchema(tool.parameters), title: typeName(tool.name, "Args") },
  ]);
  return emitByTool(`${pascalCase(name)}Arguments`, Object.fromEntries(schemas), generatedNotice(name));
}

/** The same for the results of the engine's tools. */
export async function emitResultTypes(): Promise<string> {
  const results = await resultSchemas();
  const schemas = results.map(([tool, schema]) => [tool, { ...schema, title: typeName(tool, "Result") }]);
  const notice = "Generated from the tools' `result` schemas by `npm run generate`. Do not edit.";
  return emitByTool("BuiltinResults", Object.fromEntries(schemas), notice);
}

function emitByTool(title: string, properties: Record<string, JSONSchema>, notice: string): Promise<string> {
  return compile(
    { type: "object", properties, required: Object.keys(properties), additionalProperties: false },
    title,
    {
      bannerComment: `// ${notice}`,
      ignoreMinAndMaxItems: true,
      style: { printWidth: 120, bracketSpacing: true },
    },
  );
}

/** `tracedecay_source_body` gives `SourceBodyArgs`. An identifier cannot begin with a digit, so then the prefix stays. */
const typeName = (tool: string, ending: string): string =>
  `${pascalCase(/^[a-z]/i.test(shortName(tool)) ? shortName(tool) : tool)}${ending}`;

const pascalCase = (name: string): string =>
  name.replace(/(?:^|[_-]+)(.?)/g, (_separator, letter: string) => letter.toUpperCase());
