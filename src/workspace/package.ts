import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The absolute path of a file that ships with this package. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PACKAGE_VERSION: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
