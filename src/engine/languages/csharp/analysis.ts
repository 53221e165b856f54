import type { Analysis } from "../api/analysis/analysis.ts";

export const analysis: Analysis = {
  titleOf: () => "C#",
  manifest: { name: /\.csproj$/, read: () => ({ isLibrary: true, commands: ["dotnet build", "dotnet test"] }) },
  startsProgram: ({ path, code }) => /(^|\/)Program\.cs$/.test(path) || /\bstatic\s[\w<> ]{1,40}\sMain\(/.test(code),
};
