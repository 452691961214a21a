// Builds the addon when the package is installed.
"use strict";

const { spawnSync } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");

const root = path.resolve(__dirname, "../..");
const build = path.join(root, "build/node");
const headers = path.resolve(process.execPath, "../../include/node");
const extra = process.env.CMAKE_ARGS?.split(" ").filter(Boolean) ?? [];

for (const args of [
  ["-S", root, "-B", build, "-DFOSSICK_BUILD_PROGRAM=OFF", `-DFOSSICK_NODE_HEADERS=${headers}`, ...extra],
  ["--build", build, "--target", "fossick_node", "--parallel", String(os.availableParallelism())],
]) {
  const { error, status } = spawnSync("cmake", args, { stdio: "inherit" });
  if (error) console.error("fossick needs CMake 4.4, GCC 16 and make on the PATH.");
  if (status !== 0) process.exit(1);
}
