// The package's main entry. Importing it does nothing until a project is opened.
export async function openProject(directory, options) {
  await import("./load-typescript.mjs");
  return (await import("../src/library/open-project.ts")).openProject(directory, options);
}
