// The first import of every process that is wholly ours. The library, a guest in its caller's, does without it.
import module from "node:module";

// SQLite and type stripping announce themselves as experimental on stderr, which callers read as a warning.
process.removeAllListeners("warning");
module.enableCompileCache?.();
try {
  await import("./load-typescript.mjs");
} catch (error) {
  console.error(`Error: ${error.message}`);
  process.exit(1);
}
