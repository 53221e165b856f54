import type { Project } from "../../model/project.ts";

/** How many of the best files a ranking reads before there is an index, when each must be parsed. */
export const EARLY_FILES = 14;

/** What an answer says of itself while the index is being built. */
export const earlyNote = ({ state }: Project): string | undefined =>
  state.isDraft ? "The index is still being built, so uses by URL, template or key may be missing." : undefined;

export const earlyData = ({ state }: Project) => (state.isDraft ? { early: true } : {});
