/** A changed file that no longer parses. */
import { fileNode } from "../../../index/project-files.ts";
import { isTestFile, isTestPath } from "../../../languages/test-code.ts";
import type { Finder, Finding } from "../break.ts";
import type { ChangedFile } from "../change.ts";

export const syntaxErrors: Finder = ({ files }) => ({ findings: () => [...files.values()].flatMap(newFaultIn) });

export const isFixture = (path: string): boolean => isTestPath(path) && !isTestFile(path);

function newFaultIn({ path, before, after }: ChangedFile): Finding[] {
  const fault = after?.fault;
  const earlier = before?.fault;
  if (!fault || earlier?.certain || (!fault.certain && fault.count <= (earlier?.count ?? 0))) return [];
  // Nothing shows that a new fixture, or a new template of a data file, was meant to parse.
  const isSample = !before && (after.language?.tier === "data" || isFixture(path));
  const certain = fault.certain && !isSample;
  const message = certain
    ? `has a syntax error (${fault.message.replace(/\.$/, "")})`
    : "does not parse here, which may be the grammar's fault";
  return [{ kind: "syntax", certain, symbol: fileNode({ path }), message, sites: [{ file: path, line: fault.line }] }];
}
