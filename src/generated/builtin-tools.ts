// Generated from catalog/builtin.json by `npm run generate`. Do not edit.
import type { CatalogEntry } from "../catalog/types.ts";

export const BUILTIN_TOOLS: CatalogEntry[] = [
  {
    "name": "mindplace_build",
    "description": "Write a map of the code for people to graph-out/: graph.json, GRAPH_REPORT.md, graph.html.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "description": "Folder to map and write in"
        },
        "force": {
          "type": "boolean",
          "description": "Parse every file again"
        },
        "update": {
          "type": "boolean",
          "description": "Keep the last build's options"
        },
        "directed": {
          "type": "boolean",
          "description": "Rank and cluster by edge direction"
        },
        "noViz": {
          "type": "boolean",
          "description": "Skip graph.html"
        },
        "noReport": {
          "type": "boolean",
          "description": "Skip the report"
        }
      },
      "additionalProperties": false
    },
    "read_only": false,
    "group": "mind place",
    "policy": {
      "path_arguments": [
        "path"
      ],
      "idempotent": true
    }
  },
  {
    "name": "mindplace_explain",
    "description": "Show where one symbol or file is defined, what uses it and what it uses.",
    "parameters": {
      "type": "object",
      "properties": {
        "name": {
          "type": "string",
          "minLength": 1,
          "description": "Name, node id or path"
        }
      },
      "required": [
        "name"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "mind place"
  },
  {
    "name": "mindplace_query",
    "description": "Find the symbols that bear on a question and how they connect. Always fresh, needs no build.",
    "parameters": {
      "type": "object",
      "properties": {
        "question": {
          "type": "string",
          "minLength": 1
        },
        "budget": {
          "type": "integer",
          "minimum": 100,
          "description": "Tokens, default 4000"
        }
      },
      "required": [
        "question"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "mind place"
  },
  {
    "name": "tracedecay_active_project",
    "description": "Name the project that answers come from: its root, and its primary checkout if it is a linked worktree.",
    "parameters": {
      "type": "object",
      "properties": {
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "project",
    "policy": {
      "everyday": true,
      "summary": "The project root that answers come from."
    }
  },
  {
    "name": "tracedecay_affected",
    "description": "Ranks the tests that reach what changed in these files, with a command to run them.",
    "parameters": {
      "type": "object",
      "properties": {
        "files": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1
          },
          "minItems": 1
        },
        "depth": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "filter": {
          "type": "string",
          "description": "A glob that defines test files"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "files"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_call_chain",
    "description": "Finds the shortest chain of calls from one symbol to another. It never follows a call backwards.",
    "parameters": {
      "type": "object",
      "properties": {
        "from_node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "to_node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "maximum_depth": {
          "type": "integer",
          "minimum": 1,
          "default": 12
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "from_node_id",
        "to_node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation"
  },
  {
    "name": "tracedecay_callees",
    "description": "Lists what a symbol calls in this project.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "maximum_depth": {
          "type": "integer",
          "minimum": 1,
          "default": 1
        },
        "scope": {
          "type": "object",
          "properties": {
            "path_prefix": {
              "type": "string"
            }
          },
          "additionalProperties": false
        },
        "meta": {
          "type": "object",
          "properties": {
            "cursor": {
              "type": "string"
            }
          }
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true,
      "cursor_argument": "meta.cursor"
    }
  },
  {
    "name": "tracedecay_callers",
    "description": "Lists what calls or uses a symbol, URL, template or key, with the lines. Possible ones are kept apart.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "maximum_depth": {
          "type": "integer",
          "minimum": 1,
          "default": 1
        },
        "scope": {
          "type": "object",
          "properties": {
            "path_prefix": {
              "type": "string"
            }
          },
          "additionalProperties": false
        },
        "meta": {
          "type": "object",
          "properties": {
            "cursor": {
              "type": "string"
            }
          }
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true,
      "cursor_argument": "meta.cursor"
    }
  },
  {
    "name": "tracedecay_changelog",
    "description": "Lists the symbols added, removed, renamed and modified between two commits or tags, and what that breaks.",
    "parameters": {
      "type": "object",
      "properties": {
        "from_ref": {
          "type": "string",
          "minLength": 1
        },
        "to_ref": {
          "type": "string",
          "minLength": 1
        },
        "depth": {
          "type": "integer",
          "minimum": 1,
          "default": 2
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "from_ref",
        "to_ref"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "git & review"
  },
  {
    "name": "tracedecay_circular",
    "description": "Finds circular imports that exist at run time, each with the cheapest import to cut.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_commit_context",
    "description": "Reviews the work that is not yet committed, by symbol: what breaks, what changed and the tests to run.",
    "parameters": {
      "type": "object",
      "properties": {
        "staged_only": {
          "type": "boolean",
          "description": "Only what git commit would take"
        },
        "depth": {
          "type": "integer",
          "minimum": 1,
          "default": 2
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "git & review"
  },
  {
    "name": "tracedecay_complexity",
    "description": "Ranks functions by cyclomatic complexity, to find the code that is hardest to follow.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_context",
    "description": "Start here: finds the code for a task, question, bug report or stack trace.",
    "parameters": {
      "type": "object",
      "properties": {
        "task": {
          "type": "string",
          "minLength": 1
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "lexical_anchors": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1
          },
          "maxItems": 32
        },
        "mode": {
          "type": "string",
          "enum": [
            "explore",
            "plan"
          ]
        },
        "max_tokens": {
          "type": "integer",
          "minimum": 1,
          "default": 1000
        },
        "max_nodes": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "include_code": {
          "type": "boolean"
        },
        "max_code_blocks": {
          "type": "integer",
          "minimum": 0,
          "default": 1
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "task"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code search",
    "policy": {
      "everyday": true,
      "token_budget": true
    }
  },
  {
    "name": "tracedecay_coupling",
    "description": "Ranks files by how many files depend on them (fan_in), how many they depend on (fan_out), or both.",
    "parameters": {
      "type": "object",
      "properties": {
        "direction": {
          "type": "string",
          "enum": [
            "both",
            "fan_in",
            "fan_out"
          ],
          "default": "both"
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_dead_code",
    "description": "Finds dead code: unused symbols, files and exports, and what only tests use. Entry points, public API, overrides and registered code are kept.",
    "parameters": {
      "type": "object",
      "properties": {
        "include_public": {
          "type": "boolean",
          "description": "Also judge a library's public symbols, which other projects may use"
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_diagnose",
    "description": "Maps build errors, test failures and stacks to symbols, and marks those that changed.",
    "parameters": {
      "type": "object",
      "properties": {
        "cargo_output": {
          "type": "string",
          "minLength": 1,
          "description": "Output of any compiler, linter or test runner"
        },
        "severity": {
          "type": "string",
          "enum": [
            "error",
            "warning",
            "all"
          ]
        },
        "include_callers": {
          "type": "boolean"
        },
        "max_diagnostics": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "cargo_output"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_diagnostics",
    "description": "Lists syntax errors and broken imports. Runs no compiler, so it finds no type errors.",
    "parameters": {
      "type": "object",
      "properties": {
        "scope": {
          "type": "string",
          "enum": [
            "workspace",
            "file"
          ]
        },
        "path": {
          "type": "string",
          "description": "A file or folder"
        },
        "maximum_diagnostics": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "everyday": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_diff_context",
    "description": "Checks uncommitted work by symbol: what it breaks, its dependents and the tests to run.",
    "parameters": {
      "type": "object",
      "properties": {
        "files": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1
          },
          "minItems": 1
        },
        "depth": {
          "type": "integer",
          "minimum": 1,
          "default": 2
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "git & review",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_fact_feedback",
    "description": "Rates a remembered fact. Helpful adds 0.05 to its trust and unhelpful takes 0.1; below 0.3 it is no longer shown.",
    "parameters": {
      "type": "object",
      "properties": {
        "fact_id": {
          "type": "string",
          "minLength": 1
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, project. A user fact holds in every project"
        },
        "dry_run": {
          "type": "boolean",
          "description": "Only show what would change"
        },
        "action": {
          "type": "string",
          "enum": [
            "helpful",
            "unhelpful"
          ]
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "fact_id",
        "action"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "memory",
    "policy": {
      "preview": {
        "by_default": false
      },
      "idempotent": false
    }
  },
  {
    "name": "tracedecay_fact_store_add",
    "description": "Remembers a fact for later conversations: a decision, a pitfall, a preference. With a symbol or file as an entity, context and impact bring it up with that code.",
    "parameters": {
      "type": "object",
      "properties": {
        "content": {
          "type": "string",
          "minLength": 1,
          "description": "One lasting statement. Never a credential",
          "maxLength": 2000
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "tags": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1,
            "maxLength": 300
          },
          "maxItems": 20,
          "description": "Words to find it by"
        },
        "entities": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1,
            "maxLength": 300
          },
          "maxItems": 20,
          "description": "What it is about: node ids, paths or plain names"
        },
        "trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.5
        },
        "metadata": {
          "type": "object"
        },
        "source_label": {
          "type": "string",
          "minLength": 1,
          "description": "Where it was learnt",
          "maxLength": 300
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, project. A user fact holds in every project"
        },
        "dry_run": {
          "type": "boolean",
          "description": "Only show what would change"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "content"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "memory",
    "policy": {
      "preview": {
        "by_default": false
      },
      "idempotent": true
    }
  },
  {
    "name": "tracedecay_fact_store_get",
    "description": "Gives one remembered fact by its id, even a superseded one.",
    "parameters": {
      "type": "object",
      "properties": {
        "fact_id": {
          "type": "string",
          "minLength": 1
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "fact_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_fact_store_list",
    "description": "Lists the remembered facts, newest first.",
    "parameters": {
      "type": "object",
      "properties": {
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "min_trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.3
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "after_fact_id": {
          "type": "string",
          "description": "The last id of the page before"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_fact_store_probe",
    "description": "Gives the remembered facts about one symbol, file or other entity.",
    "parameters": {
      "type": "object",
      "properties": {
        "entity": {
          "type": "string",
          "minLength": 1,
          "description": "A node id, a path or a plain name"
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "min_trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.3
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "after": {
          "type": "object",
          "properties": {
            "fact_id": {
              "type": "string",
              "minLength": 1
            }
          },
          "required": [
            "fact_id"
          ],
          "additionalProperties": false,
          "description": "The next_after of the page before"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "entity"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_fact_store_related",
    "description": "Gives the other remembered facts about the entities that share a fact with this one.",
    "parameters": {
      "type": "object",
      "properties": {
        "entity": {
          "type": "string",
          "minLength": 1,
          "description": "A node id, a path or a plain name"
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "min_trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.3
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "after": {
          "type": "object",
          "properties": {
            "fact_id": {
              "type": "string",
              "minLength": 1
            }
          },
          "required": [
            "fact_id"
          ],
          "additionalProperties": false,
          "description": "The next_after of the page before"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "entity"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_fact_store_remove",
    "description": "Forgets a remembered fact for good.",
    "parameters": {
      "type": "object",
      "properties": {
        "fact_id": {
          "type": "string",
          "minLength": 1
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, project. A user fact holds in every project"
        },
        "dry_run": {
          "type": "boolean",
          "description": "Only show what would change"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "fact_id"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "memory",
    "policy": {
      "preview": {
        "by_default": false
      },
      "idempotent": true
    }
  },
  {
    "name": "tracedecay_fact_store_search",
    "description": "Searches the facts remembered from earlier conversations, by their words.",
    "parameters": {
      "type": "object",
      "properties": {
        "query": {
          "type": "string",
          "minLength": 1,
          "maxLength": 2000
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "min_trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.3
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "after": {
          "type": "object",
          "properties": {
            "fact_id": {
              "type": "string",
              "minLength": 1
            }
          },
          "required": [
            "fact_id"
          ],
          "additionalProperties": false,
          "description": "The next_after of the page before"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "query"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_fact_store_supersede",
    "description": "Points an outdated fact to the one that replaces it. It is kept, but no longer found.",
    "parameters": {
      "type": "object",
      "properties": {
        "fact_id": {
          "type": "string",
          "minLength": 1
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, project. A user fact holds in every project"
        },
        "dry_run": {
          "type": "boolean",
          "description": "Only show what would change"
        },
        "superseded_by": {
          "type": "string",
          "minLength": 1,
          "description": "The id of the newer fact"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "fact_id",
        "superseded_by"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "memory",
    "policy": {
      "preview": {
        "by_default": false
      },
      "idempotent": true
    }
  },
  {
    "name": "tracedecay_fact_store_update",
    "description": "Corrects a remembered fact. New content or entities also confirm it for the code as it is now.",
    "parameters": {
      "type": "object",
      "properties": {
        "fact_id": {
          "type": "string",
          "minLength": 1
        },
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, project. A user fact holds in every project"
        },
        "dry_run": {
          "type": "boolean",
          "description": "Only show what would change"
        },
        "content": {
          "type": "string",
          "minLength": 1,
          "description": "One lasting statement. Never a credential",
          "maxLength": 2000
        },
        "category": {
          "type": "string",
          "enum": [
            "general",
            "user_pref",
            "project",
            "tool",
            "decision",
            "code_area"
          ]
        },
        "tags": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1,
            "maxLength": 300
          },
          "maxItems": 20,
          "description": "Words to find it by"
        },
        "entities": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1,
            "maxLength": 300
          },
          "maxItems": 20,
          "description": "What it is about: node ids, paths or plain names"
        },
        "trust": {
          "type": "number",
          "minimum": 0,
          "maximum": 1,
          "default": 0.5
        },
        "metadata": {
          "type": "object"
        },
        "source_label": {
          "type": "object",
          "properties": {
            "kind": {
              "type": "string",
              "enum": [
                "set",
                "clear"
              ]
            },
            "value": {
              "type": "string",
              "minLength": 1,
              "description": "Where it was learnt",
              "maxLength": 300
            }
          },
          "required": [
            "kind"
          ],
          "additionalProperties": false
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "fact_id"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "memory",
    "policy": {
      "preview": {
        "by_default": false
      },
      "idempotent": true
    }
  },
  {
    "name": "tracedecay_file_dependents",
    "description": "Lists the files that import a file or use its symbols, with what each uses.",
    "parameters": {
      "type": "object",
      "properties": {
        "file": {
          "type": "string",
          "minLength": 1
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "file"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_files",
    "description": "Lists indexed source files with their symbol counts.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "description": "A folder"
        },
        "pattern": {
          "type": "string",
          "description": "A glob"
        },
        "layout": {
          "type": "string",
          "enum": [
            "grouped",
            "flat"
          ]
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_find_exact_symbol",
    "description": "Lists the declarations of an exact name, bare or as Class.method.",
    "parameters": {
      "type": "object",
      "properties": {
        "name": {
          "type": "string",
          "minLength": 1
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 20
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "name"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_grep",
    "description": "Searches every text file that is not ignored, and names the symbol around each hit.",
    "parameters": {
      "type": "object",
      "properties": {
        "pattern": {
          "type": "string",
          "minLength": 1,
          "description": "JavaScript regular expression, matched per line; ignores case by default"
        },
        "fixed_strings": {
          "type": "boolean"
        },
        "case_sensitive": {
          "type": "boolean"
        },
        "path_glob": {
          "type": "string"
        },
        "context_lines": {
          "type": "integer",
          "minimum": 0,
          "default": 0,
          "maximum": 10
        },
        "max_results": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "pattern"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code search",
    "policy": {
      "everyday": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_health",
    "description": "Sums up code quality on one short page: dead code, import cycles, complexity, size, coupling, hot spots, untested code and TODOs.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 2,
          "maximum": 10
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests"
  },
  {
    "name": "tracedecay_hotspots",
    "description": "Ranks symbols by their connections and their file's git churn, to find where changes are riskiest.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_impact",
    "description": "Lists what may break if a symbol or file changes, through calls, references, inheritance and overrides.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "max_depth": {
          "type": "integer",
          "minimum": 1,
          "default": 3
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_implementations",
    "description": "Lists the types that implement an interface or trait or extend a class, or the methods that implement a method.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_insert_at",
    "description": "Inserts whole lines after or before a line of a file.\n\nCall it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "A file in the project, from its root"
        },
        "anchor": {
          "type": "string",
          "minLength": 1,
          "description": "A line number, or text that occurs exactly once"
        },
        "content": {
          "type": "string",
          "minLength": 1,
          "description": "Inserted as written, with the file's line ends"
        },
        "before": {
          "type": "boolean",
          "default": false,
          "description": "Insert above the anchor's line"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "path",
        "anchor",
        "content"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [
        "path"
      ],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_insert_at_symbol",
    "description": "Inserts code after a symbol's declaration, or before it and its comment.\n\nCall it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "symbol": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "content": {
          "type": "string",
          "minLength": 1,
          "description": "It is indented like the symbol, and set off by blank lines",
          "pattern": "\\S"
        },
        "position": {
          "type": "string",
          "enum": [
            "before",
            "after"
          ],
          "default": "after"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "symbol",
        "content"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_largest",
    "description": "Ranks functions, classes and other declarations by their lines of code.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_memory_status",
    "description": "Counts the remembered facts by scope and category, and says where they are stored.",
    "parameters": {
      "type": "object",
      "properties": {
        "memory_scope": {
          "type": "string",
          "enum": [
            "project",
            "user"
          ],
          "description": "Without it, both"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "memory"
  },
  {
    "name": "tracedecay_message_search",
    "description": "Searches what was said in Pi's earlier conversations about this project.",
    "parameters": {
      "type": "object",
      "properties": {
        "query": {
          "type": "string",
          "minLength": 1,
          "maxLength": 2000
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 5,
          "maximum": 30
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "query"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "sessions"
  },
  {
    "name": "tracedecay_move_symbol",
    "description": "Moves a top-level TypeScript, JavaScript or Python symbol to another file, with the imports that it needs.\n\nA move that would close an import cycle or lose a use is refused. Call it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "symbol": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "dest_file": {
          "type": "string",
          "minLength": 1,
          "description": "From the project's root. It is created if its folder exists"
        },
        "update_references": {
          "type": "boolean",
          "default": false,
          "description": "Point other files' imports at dest_file. Without it the old file re-exports the symbol"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": true,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "symbol",
        "dest_file"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        },
        "required": [
          "dry_run"
        ]
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [
        "dest_file"
      ],
      "preview": {
        "by_default": true
      }
    }
  },
  {
    "name": "tracedecay_multi_str_replace",
    "description": "Replaces several pieces of text in one file, all or none.\n\nCall it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "A file in the project, from its root"
        },
        "replacements": {
          "type": "array",
          "minItems": 1,
          "maxItems": 200,
          "items": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "minItems": 2,
            "maxItems": 2
          },
          "description": "Pairs of [old, new]. Each old text occurs exactly once in the file as it is now, and none overlap"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "path",
        "replacements"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [
        "path"
      ],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_overview",
    "description": "Explains an unfamiliar codebase on one page: its languages, architecture, packages and their dependencies, entry points, central symbols, and how to build and test.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 14
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "engine_only": true
    }
  },
  {
    "name": "tracedecay_pr_context",
    "description": "Reviews a branch or pull request by symbol: what breaks, what changed, its dependents, untested code and the tests to run.\n\nWithout arguments it covers all work since the fork from the default branch, uncommitted and untracked files included.",
    "parameters": {
      "type": "object",
      "properties": {
        "base_ref": {
          "type": "string",
          "minLength": 1,
          "description": "The branch, tag or commit that the work forked from"
        },
        "head_ref": {
          "type": "string",
          "minLength": 1,
          "description": "A commit to review in place of the files on disk"
        },
        "depth": {
          "type": "integer",
          "minimum": 1,
          "default": 2
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "git & review"
  },
  {
    "name": "tracedecay_rename_preview",
    "description": "Lists the lines that renaming a symbol would touch, and the doubtful ones it would leave.\n\nWorks in every indexed language. tracedecay_rename_symbol makes the change where calls are resolved.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "new_name": {
          "type": [
            "string",
            "null"
          ],
          "minLength": 1,
          "description": "Also checks that this name is valid and free"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "edit"
  },
  {
    "name": "tracedecay_rename_symbol",
    "description": "Renames a symbol with its overrides, imports and every certain reference, all or nothing.\n\nWorks in every language whose calls are resolved. Possible references and matches in plain text are listed and left alone. Call it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "new_name": {
          "type": "string",
          "minLength": 1,
          "description": "A bare identifier"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "qualified_name": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given"
        },
        "kind": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given"
        },
        "file": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given"
        },
        "old_name": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given"
        },
        "accepted_preview": {
          "type": "object",
          "properties": {
            "preview_id": {
              "type": "string",
              "pattern": "^sha256:[0-9a-f]{64}$"
            },
            "preview_digest": {
              "type": "string",
              "pattern": "^sha256:[0-9a-f]{64}$"
            },
            "plan_digest": {
              "type": "string",
              "pattern": "^sha256:[0-9a-f]{64}$"
            },
            "repository_revision": {
              "type": [
                "string",
                "null"
              ]
            },
            "graph_revision": {
              "type": "string",
              "pattern": "^sha256:[0-9a-f]{64}$"
            }
          },
          "required": [
            "preview_id",
            "preview_digest",
            "plan_digest",
            "graph_revision"
          ],
          "additionalProperties": false,
          "description": "From the dry run. Checked when given"
        },
        "dry_run": {
          "type": "boolean",
          "default": true,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id",
        "new_name"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        },
        "required": [
          "dry_run"
        ]
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [
        "file"
      ],
      "preview": {
        "by_default": true
      }
    }
  },
  {
    "name": "tracedecay_replace_symbol",
    "description": "Replaces the whole declaration of a function, method, class or other symbol.\n\nCall it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "symbol": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "new_source": {
          "type": "string",
          "description": "The whole new declaration: decorators, export and other modifiers, overloads, signature and body. It is indented to fit. The comment above the symbol stays, unless this begins with a comment to replace it"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "symbol",
        "new_source"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_retrieve",
    "description": "Continues an answer that was cut, by the handle it gave. A handle lasts 24 hours and belongs to one project.",
    "parameters": {
      "type": "object",
      "properties": {
        "handle": {
          "type": "string",
          "minLength": 1
        },
        "offset": {
          "type": "integer",
          "minimum": 0,
          "default": 0
        },
        "max_chars": {
          "type": "integer",
          "minimum": 1
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "handle"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code search"
  },
  {
    "name": "tracedecay_routes",
    "description": "Lists HTTP routes: method, full path with its prefixes, and handler.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder, file or glob, or the start of a URL"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 100
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "engine_only": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_search",
    "description": "Ranks symbols by keywords or parts of a name. Gives ids and signatures.",
    "parameters": {
      "type": "object",
      "properties": {
        "query": {
          "type": "string",
          "minLength": 1
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "lexical_anchors": {
          "type": "array",
          "items": {
            "type": "string",
            "minLength": 1
          },
          "maxItems": 32
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 10
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "query"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code search",
    "policy": {
      "everyday": true,
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_sessions_for",
    "description": "Finds Pi's earlier conversations that read or changed a file or symbol.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "A node id, a name or a path"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 5,
          "maximum": 30
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "sessions"
  },
  {
    "name": "tracedecay_source_body",
    "description": "Gives one symbol's source.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_source_edit_reconcile",
    "description": "Settles an interrupted edit and says whether it was committed, rolled back or never began.\n\nIt needs only the edit's idempotency_key, and is safe to repeat.",
    "parameters": {
      "type": "object",
      "properties": {
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "The key of the interrupted call",
          "maxLength": 512
        },
        "disposition": {
          "type": "string",
          "enum": [
            "confirm_committed",
            "confirm_rolled_back"
          ],
          "description": "The outcome you expect. It decides only when later changes to a file hide the real one"
        },
        "kind": {
          "type": "string",
          "minLength": 1,
          "description": "The edit's tool, such as str_replace. Checked when given"
        },
        "effect_id": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given",
          "maxLength": 512
        },
        "input_digest": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Checked when given"
        },
        "committed_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Checked when given"
        },
        "attempt_idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Accepted, but not needed",
          "maxLength": 512
        },
        "confirm": {
          "type": "boolean",
          "const": true,
          "description": "Accepted, but not needed"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "idempotency_key"
      ],
      "additionalProperties": false
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [],
      "settles": "idempotency_key"
    }
  },
  {
    "name": "tracedecay_source_edit_rollback",
    "description": "Undoes an applied edit byte for byte, unless one of its files has changed since.\n\nPass the rollback arguments from the edit's result.",
    "parameters": {
      "type": "object",
      "properties": {
        "original_idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "The key that the edit was applied with",
          "maxLength": 512
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "effect_id": {
          "type": "string",
          "minLength": 1,
          "description": "Checked when given",
          "maxLength": 512
        },
        "original_input_digest": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Checked when given"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "The edit's committed_state. Checked when given"
        },
        "confirm": {
          "type": "boolean",
          "const": true,
          "description": "Accepted, but not needed"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "original_idempotency_key"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_source_outline",
    "description": "Lists a file's symbols with line ranges and signatures. Cheaper than reading the file.",
    "parameters": {
      "type": "object",
      "properties": {
        "file": {
          "type": "string",
          "minLength": 1
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "file"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_status",
    "description": "Report what the index holds: counts by language, the files that were skipped and why, and the engine's limits.",
    "parameters": {
      "type": "object",
      "properties": {
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "project",
    "policy": {
      "everyday": true,
      "summary": "What the index holds, and which files it skipped."
    }
  },
  {
    "name": "tracedecay_str_replace",
    "description": "Replaces one piece of text in a file, with a preview and a rollback.\n\nCall it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "A file in the project, from its root"
        },
        "old_str": {
          "type": "string",
          "minLength": 1,
          "description": "Text that occurs exactly once. Line ends need not match the file's"
        },
        "new_str": {
          "type": "string",
          "description": "Inserted as written, with the file's line ends"
        },
        "expected_state": {
          "type": "string",
          "pattern": "^sha256:[0-9a-f]{64}$",
          "description": "Needed to apply: the value that the dry run returned"
        },
        "idempotency_key": {
          "type": "string",
          "minLength": 1,
          "description": "Needed to apply: any string not used before. The same key replays the first result",
          "maxLength": 512
        },
        "verify": {
          "type": "boolean",
          "default": true,
          "description": "Parse the result and warn of what the edit breaks"
        },
        "dry_run": {
          "type": "boolean",
          "default": false,
          "description": "Show the diff and write nothing"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "path",
        "old_str",
        "new_str"
      ],
      "additionalProperties": false,
      "if": {
        "properties": {
          "dry_run": {
            "const": false
          }
        }
      },
      "then": {
        "required": [
          "expected_state",
          "idempotency_key"
        ]
      }
    },
    "read_only": false,
    "group": "edit",
    "policy": {
      "path_arguments": [
        "path"
      ],
      "preview": {
        "by_default": false
      }
    }
  },
  {
    "name": "tracedecay_test_map",
    "description": "Shows which tests reach a symbol, or each function of a file, and what none reaches. Give file or node_id.",
    "parameters": {
      "type": "object",
      "properties": {
        "file": {
          "type": "string",
          "minLength": 1
        },
        "node_id": {
          "type": "string",
          "minLength": 1
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "everyday": true
    }
  },
  {
    "name": "tracedecay_test_risk",
    "description": "Ranks functions that are complex, much used and far from any test, to choose what to test next.",
    "parameters": {
      "type": "object",
      "properties": {
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 15
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_todos",
    "description": "Lists the comments marked FIXME, BUG, XXX, HACK, TODO, or with the markers in kinds.",
    "parameters": {
      "type": "object",
      "properties": {
        "kinds": {
          "type": "array",
          "items": {
            "type": "string",
            "pattern": "^\\w+$"
          },
          "minItems": 1
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code analysis & tests",
    "policy": {
      "cursor_argument": "cursor"
    }
  },
  {
    "name": "tracedecay_type_hierarchy",
    "description": "Shows the supertypes and subtypes of a class, interface or trait, or the overrides above and below a method.",
    "parameters": {
      "type": "object",
      "properties": {
        "node_id": {
          "type": "string",
          "minLength": 1,
          "description": "An id such as src/a.ts#Class.method, or a name"
        },
        "maximum_depth": {
          "type": "integer",
          "minimum": 1,
          "default": 5
        },
        "path": {
          "type": "string",
          "minLength": 1,
          "description": "Folder or glob"
        },
        "limit": {
          "type": "integer",
          "minimum": 1,
          "default": 50
        },
        "cursor": {
          "type": "string"
        },
        "format": {
          "type": "string",
          "enum": [
            "markdown",
            "json"
          ]
        }
      },
      "required": [
        "node_id"
      ],
      "additionalProperties": false
    },
    "read_only": true,
    "group": "code navigation",
    "policy": {
      "cursor_argument": "cursor"
    }
  }
];
