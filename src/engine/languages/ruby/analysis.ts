import type { Analysis } from "../api/analysis/analysis.ts";
import { besides, lineOf } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "Ruby",
  manifest: {
    name: /^Gemfile$/,
    read: (path, files) => ({
      isLibrary: true,
      commands: [
        ...(besides(files, path).includes(".rspec") ? ["bundle exec rspec"] : []),
        ...(besides(files, path).includes("Rakefile") ? ["bundle exec rake"] : []),
      ],
    }),
  },
  startsProgram: ({ path, text }) => text.startsWith("#!") || path.endsWith("config.ru"),
  importsAtLoad: (source) => (line) => /^require(_relative)?\b/.test(lineOf(source, line)),
};
