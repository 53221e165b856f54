import { compile, type JSONSchema } from "json-schema-to-typescript";
import { shortName } from "../src/catalog/names.ts";
import { providerSchema } from "../src/catalog/provider-schema.ts";
import { mapValues } from "../src/catalog/schema.ts";
import type { Catalog } from "../src/catalog/types.ts";
import { generatedNotice } from "./notice.ts";
import { RESULTS } from "./results.ts";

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
export function emitResultTypes(): Promise<string> {
  const schemas = mapValues(RESULTS, (schema, tool) => ({ ...schema, title: typeName(tool, "Result") }));
  const notice = "Generated from codegen/results.ts by `npm run generate`. Do not edit.";
  return emitByTool("BuiltinResults", schemas as Record<string, JSONSchema>, notice);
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
