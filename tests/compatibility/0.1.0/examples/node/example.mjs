// Usage: example.mjs REPOSITORY NEEDLE PATH
// Prints the commits that added or removed a text, and the last to change a file's first line.
import { Reader } from "fossick";

const [repository, needle, path] = process.argv.slice(2);
const reader = await Reader.open({ repository });
for await (const page of reader.searchPages({ needle }, { signal: AbortSignal.timeout(60_000) })) {
  for (const match of page.matches) console.log("search", match.commit);
}
console.log("blame", (await reader.blame({ path, endLine: 1 })).lines?.[0].commit);
reader.close();
