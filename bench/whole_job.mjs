// Usage: whole_job.mjs OPTIONS_JSON TOOL ARGUMENTS_JSON MAX_PAGES
// Node's part of matrix.py: prints the seconds to open a reader, read the pages and close it.
import { Reader } from "../frontends/node/index.js";

const [options, tool, args, maxPages] = process.argv.slice(2);
const start = performance.now();
const reader = await Reader.open(JSON.parse(options));
for (let next = JSON.parse(args), pages = 0; next && pages < Number(maxPages); pages++) {
  const { text, citation } = await reader.call(tool, next);
  if (!citation) throw new Error(text);
  next = citation.nextCursor && { cursor: citation.nextCursor };
}
reader.close();
console.log((performance.now() - start) / 1000);
