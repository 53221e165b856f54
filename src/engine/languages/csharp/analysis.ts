import type { Analysis } from "../api/analysis/analysis.ts";
import { CHARACTER, DOUBLE_QUOTED, proseOf, SLASH_COMMENT, TRIPLE_QUOTED } from "../api/analysis/reading.ts";

export const analysis: Analysis = {
  titleOf: () => "C#",
  prose: proseOf(SLASH_COMMENT, TRIPLE_QUOTED, /@"(?:[^"]|"")*"/, DOUBLE_QUOTED, CHARACTER),
  branches: /(?<!#)\b(?:if|for|foreach|while|case|catch)\b|&&|\|\||\?\?|\s\?\s/g,
  manifest: { name: /\.csproj$/, read: () => ({ isLibrary: true, commands: ["dotnet build", "dotnet test"] }) },
  startsProgram: ({ path, code }) => /(^|\/)Program\.cs$/.test(path) || /\bstatic\s[\w<> ]{1,40}\sMain\(/.test(code),
};
