// Usage: interface.mjs REPOSITORY SLOW_REPOSITORY NOTES_REPOSITORY
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Reader, RefusedError, UsageError } from "fossick";

const [repository, slowRepository, notesRepository] = process.argv.slice(2);

test("methods and iterators", async () => {
  const reader = await Reader.open({ repository, limits: { logMaxEntries: 2 }, toolPrefix: "my_" });
  const sizes = [];
  for await (const page of reader.logPages()) sizes.push(page.commits.length);
  assert.deepEqual(sizes, [2, 2, 1]);
  assert.equal(reader.tools()[0].name, "my_history_show");

  const running = reader.show({ path: "b" });
  reader.close();
  assert.equal((await running).text, "2");
  await assert.rejects(reader.log(), UsageError);
});

test("a model's call gives the page and its citation", async () => {
  const reader = await Reader.open({ repository });
  const { text, citation } = await reader.call("history_show", '{"path":"b"}');
  assert.deepEqual([JSON.parse(text).text, citation.paths], ["2", ["b"]]);
  for (const args of ["{", { path: "\ud800" }, '{"path":"\ud800"}']) {
    assert.equal((await reader.call("history_log", args)).refusal.code, "history-arguments-invalid");
  }
});

test("errors carry the cause", async () => {
  const reader = await Reader.open({ repository });
  const isMissing = (error) => error instanceof RefusedError && error.code === "history-path-missing";
  await assert.rejects(reader.show({ path: "absent" }), isMissing);
  await assert.rejects(reader.call("history_nothing"), UsageError);
  await assert.rejects(Reader.open({ nonsense: 1 }), /unknown option 'nonsense'/);
});

test("the event loop runs during a call, and a signal stops it", async () => {
  const record = `${import.meta.url.slice("file://".length)}.record`;
  const reader = await Reader.open({ repository: slowRepository, record });
  const slow = reader.blame({ path: "slow", startLine: 199_000 }, { signal: AbortSignal.timeout(20) });
  await assert.rejects(slow, { name: "TimeoutError" });
  assert.match(readFileSync(record, "utf8"), /history-cancelled/);
  assert.equal((await reader.show({ path: "quick" })).text, "q\n");
});

test("sources are bound, read and cited, and history is recalled", async () => {
  const reader = await Reader.open({ repository: notesRepository, sources: ["notes.txt"] });
  const [{ representationId }] = (await reader.listSources()).sources;
  const [{ spanId }] = (await reader.readSource({ representationId, maxBytes: 4 })).spans;
  assert.equal((await reader.beginStep()).step, 2);
  assert.equal((await reader.preload()).sources[0].spans[0].text, "two\n");
  await reader.citeSource({ sentence: "The first word is one.", spanIds: [spanId] });
  const patch = "--- /dev/null\n+++ b/a.md\n@@ -0,0 +1,2 @@\n+The first word is one.\n+The last one is three.\n";
  assert.deepEqual((await reader.checkCitations(patch)).uncited, [{ page: "a.md", line: 2 }]);
  assert.equal((await reader.coverage()).sources[0].status, "complete");
  assert.match((await reader.binding()).sha256, /^[0-9a-f]{64}$/);
  assert.equal((await reader.readHistory({ query: "counting" })).entries[0].intent, "Count to two");
  await assert.rejects(Reader.open({ repository, sources: ["absent.md"] }), { code: "path-not-tracked" });
});
