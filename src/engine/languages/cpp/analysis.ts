import type { Analysis } from "../api/analysis/analysis.ts";
import { CHARACTER, DOUBLE_QUOTED, proseOf, SLASH_COMMENT } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: (path) => (/\.[ch]$/.test(path) ? "C" : "C++"),
  prose: proseOf(SLASH_COMMENT, DOUBLE_QUOTED, CHARACTER),
  branches: /(?<!#\s{0,9})\b(?:if|for|while|case|catch)\b|\s(?:&&|\|\||\?)\s/g,
  manifest: {
    name: /^CMakeLists\.txt$/,
    read: (path, files) => ({
      name: /^\s*project\s*\(\s*([\w.-]+)/im.exec(files.read(path))?.[1],
      isLibrary: true,
      commands: ["cmake -B build", "cmake --build build", "ctest --test-dir build"],
    }),
  },
  startsProgram: ({ code }) => /^(int\s+)?main\s*\(/m.test(code),
};
