export { shellWord } from "../workspace/shell-word.ts";
