// Generated from catalog/codegraph.json by `npm run generate`. Do not edit.
import type { CatalogEntry } from "../catalog/types.ts";

export const CODEGRAPH_TOOLS: CatalogEntry[] = [
  {
    "name": "codegraph_explore",
    "description": "Ask a git worktree's CodeGraph index for the source and call paths around a question or some symbol names.",
    "parameters": {
      "type": "object",
      "properties": {
        "query": {
          "type": "string",
          "minLength": 1,
          "maxLength": 8000
        },
        "maxFiles": {
          "type": "integer",
          "minimum": 1,
          "description": "Most files to quote. Default 12"
        },
        "projectPath": {
          "type": "string",
          "description": "A folder of the worktree to ask. Default: the working directory"
        }
      },
      "required": [
        "query"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "codegraph"
  }
];
