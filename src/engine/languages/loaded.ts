export { loadLanguage } from "./registry.ts";
