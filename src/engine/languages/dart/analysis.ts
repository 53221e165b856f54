import type { Analysis } from "../api/analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf, SINGLE_QUOTED, SLASH_COMMENT, TRIPLE_QUOTED } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Dart",
  prose: proseOf(SLASH_COMMENT, TRIPLE_QUOTED, /'''[\s\S]*?'''/, DOUBLE_QUOTED, SINGLE_QUOTED),
  branches: /\b(?:if|for|while|case|catch)\b|&&|\|\||\?\?|\s\?\s/g,
  manifest: {
    name: /^pubspec\.yaml$/,
    read: (path, files) => ({
      name: /^name:\s*(\w+)/m.exec(files.read(path))?.[1],
      isLibrary: true,
      commands: [/sdk:\s*flutter/.test(files.read(path)) ? "flutter test" : "dart test"],
    }),
  },
  startsProgram: ({ code }) => /^(\S+ )?main\(/m.test(code),
};
