/** What the analyses of a whole project know of Dart. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "Dart",
  manifest: {
    name: /^pubspec\.yaml$/,
    read: (path, files) => ({
      name: /^name:\s*(\w+)/m.exec(files.read(path))?.[1],
      isLibrary: true,
      commands: [/sdk:\s*flutter/.test(files.read(path)) ? "flutter test" : "dart test"],
    }),
  },
  startsProgram: (source) => source.declares("main"),
};
