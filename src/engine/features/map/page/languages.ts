/** What the engine's queries ask about languages, answered from the page's data. `bundle.ts` puts it in their way. */
import { pageData } from "./embedded.ts";

const testPaths = new Set(pageData.files.filter(({ role }) => role === "test").map(({ path }) => path));

export const isTestPath = (path: string): boolean => testPaths.has(path);

export const languageNamed = (name: string) => ({ constructorNames: pageData.constructorNames[name] });
