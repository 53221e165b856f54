// Pi names an extension after the folder of its entry, which here is the package's own.
export { default } from "./src/index.ts";
