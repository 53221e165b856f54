/** What the analyses of a whole project know of C#. */
import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "C#",
  manifest: { name: /\.csproj$/, read: () => ({ isLibrary: true, commands: ["dotnet build", "dotnet test"] }) },
  startsProgram: (source) => /(^|\/)Program\.cs$/.test(source.path) || source.declares("Main"),
};
