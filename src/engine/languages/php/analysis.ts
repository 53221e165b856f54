/** What the analyses of a whole project know of PHP. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "PHP",
  manifest: {
    name: /^composer\.json$/,
    read: (path, files) => ({
      isLibrary: true,
      commands: files.read(path).includes("phpunit/phpunit") ? ["vendor/bin/phpunit"] : [],
    }),
  },
};
