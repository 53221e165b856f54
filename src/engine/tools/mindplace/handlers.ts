import type { Handlers } from "../tool.ts";
import { build } from "./build.ts";
import { explain } from "./explain.ts";
import { query } from "./query.ts";

export const HANDLERS: Handlers = {
  mindplace_build: build,
  mindplace_query: query,
  mindplace_explain: explain,
};
