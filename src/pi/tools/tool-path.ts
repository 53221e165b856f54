import { homedir } from "node:os";
import { resolve } from "node:path";

/** A path as Pi's file tools read it. */
export const toolPath = (cwd: string, path: string): string => resolve(cwd, path.replace(/^~(?=$|\/)/, homedir));
