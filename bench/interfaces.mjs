// Usage: interfaces.mjs REPOSITORY TOOL ARGUMENTS_JSON
// Node's part of interfaces.py: prints each library's microseconds a call, as JSON.
import fs from "node:fs";

import isomorphic from "isomorphic-git";
import { simpleGit } from "simple-git";

import { Reader } from "../frontends/node/index.js";

const [repository, tool, json] = process.argv.slice(2);
const args = JSON.parse(json);

async function microseconds(call, count) {
  await call();
  const means = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    for (let i = 0; i < count; i++) await call();
    means.push((1000 * (performance.now() - start)) / count);
  }
  return Math.min(...means);
}

const reader = await Reader.open({ repository });
const gitdir = fs.existsSync(`${repository}/.git`) ? `${repository}/.git` : repository;
const common = { fs, gitdir, cache: {} };
const oid = await isomorphic.resolveRef({ ...common, ref: "HEAD" });
const wrapped = simpleGit(repository);
const [read, spawn] =
  tool === "show"
    ? [() => isomorphic.readBlob({ ...common, oid, filepath: args.path }), () => wrapped.show(`HEAD:${args.path}`)]
    : [() => isomorphic.log({ ...common, depth: 50 }), () => wrapped.log({ maxCount: 50 })];

console.log(
  JSON.stringify({
    Node: await microseconds(() => reader.call(`history_${tool}`, args), 1000),
    "isomorphic-git": await microseconds(read, 20),
    "simple-git": await microseconds(spawn, 20),
  }),
);
