import module from "node:module";

/** Bun, and the builds of Node that some Linux distributions ship, have no type stripping to call. */
export function stripTypes(source) {
  if (process.features.typescript && module.stripTypeScriptTypes) return module.stripTypeScriptTypes(source);
  const { transform } = module.createRequire(import.meta.url)("sucrase");
  return transform(source, { transforms: ["typescript"], disableESTransforms: true, keepUnusedImports: true }).code;
}
