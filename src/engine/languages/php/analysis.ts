import type { Analysis } from "../api/analysis/analysis.ts";
import { DOUBLE_QUOTED, proseOf, SINGLE_QUOTED } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "PHP",
  prose: proseOf(/(?:\/\/|#(?!\[)).*|\/\*[\s\S]*?(?:\*\/|$)/, DOUBLE_QUOTED, SINGLE_QUOTED),
  branches: /(?<![$>])\b(?:if|elseif|for|foreach|while|case|catch|and|or)\b|&&|\|\||\?\?|\s\?:?\s/g,
  manifest: {
    name: /^composer\.json$/,
    read: (path, files) => ({
      isLibrary: true,
      commands: files.read(path).includes("phpunit/phpunit") ? ["vendor/bin/phpunit"] : [],
    }),
  },
};
