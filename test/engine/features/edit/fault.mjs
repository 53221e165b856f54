// Preloaded with --import. FAULT=<what>:<n> disturbs the process at its nth change to the file system.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [what, nth] = process.env.FAULT.split(":");
const MUTATIONS = ["writeFileSync", "renameSync", "rmSync", "mkdirSync", "chmodSync", "chownSync"];
let count = 0;

const fail = () => {
  throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
};
const FAULTS = {
  kill: () => process.kill(process.pid, "SIGKILL"),
  fail,
  "keep-failing": fail,
  pause() {
    while (!fs.existsSync(`${process.cwd()}.resume`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  },
};

for (const name of MUTATIONS) {
  const original = fs[name];
  fs[name] = (...args) => {
    count++;
    if (what === "keep-failing" ? count >= Number(nth) : count === Number(nth)) {
      if (name === "writeFileSync" && what !== "pause") original(args[0], args[1].slice(0, 3), args[2]);
      fs.writeSync(2, `fault at ${name}\n`);
      FAULTS[what]();
    }
    return original(...args);
  };
}
syncBuiltinESMExports();
