/** What the analyses of a whole project know of C and C++. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: (path) => (/\.[ch]$/.test(path) ? "C" : "C++"),
  manifest: {
    name: /^CMakeLists\.txt$/,
    read: (path, files) => ({
      name: /^\s*project\s*\(\s*([\w.-]+)/im.exec(files.read(path))?.[1],
      isLibrary: true,
      commands: ["cmake -B build", "cmake --build build", "ctest --test-dir build"],
    }),
  },
  startsProgram: (source) => source.declares("main"),
};
