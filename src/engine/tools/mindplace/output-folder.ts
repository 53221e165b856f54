import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { isDirectory } from "../../../workspace/project-root.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { Refusal } from "../../base/refusal.ts";

const FOLDER_NAME = "graph-out";

/** The graph-out/ of one folder of a project. */
export class OutputFolder {
  /** The folder that is mapped, relative to the project root. */
  readonly scope: string;
  /** Relative to the project root. */
  readonly path: string;
  readonly #absolute: string;

  constructor(root: string, folder: string) {
    const scope = pathInside(root, folder);
    if (scope === undefined) throw outside(`"${folder}" is outside the project ${root}. Give a folder inside it.`);
    if (!isDirectory(join(root, scope))) {
      const message = `"${folder}" is not a folder. Give one relative to ${root}, or leave path out to map everything.`;
      throw new Refusal("invalid_request", "not_a_folder", message);
    }
    this.scope = scope;
    this.path = posix.join(scope, FOLDER_NAME);
    this.#absolute = join(root, this.path);

    if (pathInside(root, this.path) === undefined) {
      throw outside(`${this.path} is a link that leads out of the project. Remove the link and build again.`);
    }
    // Through a link the files would land among the sources, replace namesakes there and be indexed.
    if (lstatSync(this.#absolute, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new Refusal("conflict", "not_a_folder", `${this.path} is a file or a link. Move it away and build again.`);
    }
  }

  /** Nothing unless `name` is a plain file. A link is replaced and never followed. */
  read(name: string): string | undefined {
    const path = join(this.#absolute, name);
    return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : undefined;
  }

  write(name: string, text: string): void {
    try {
      writeAtomically(join(this.#absolute, name), text);
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code;
      const message = `Could not write ${this.path}/${name} (${cause}). Make that path writable and build again.`;
      throw new Refusal("execution_failed", "write_failed", message);
    }
  }
}

const outside = (message: string) => new Refusal("not_found_or_not_authorized", "outside_project", message);
