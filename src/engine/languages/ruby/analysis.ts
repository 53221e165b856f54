/** What the analyses of a whole project know of Ruby. */
import type { Analysis } from "../api/analysis/analysis.ts";
import { besides } from "../api/analysis/manifests.ts";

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
  startsProgram: ({ path, hasShebang }) => hasShebang || path.endsWith("config.ru"),
  filesRunBy: (_written, _importer, target) => [target],
};
