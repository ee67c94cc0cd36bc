// Puts the server's wheel, with its licences, beside the compiled extension.

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync } from "node:fs";

for (const old of readdirSync("dist").filter((name) => name.endsWith(".whl"))) {
  rmSync(`dist/${old}`);
}
const python = process.platform === "win32" ? "py" : "python3";
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."], {
  stdio: "inherit",
});
for (const name of ["LICENSE", "NOTICE.md"]) {
  copyFileSync(`../${name}`, `dist/${name}`);
}
