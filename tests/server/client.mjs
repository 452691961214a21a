// Usage: client.mjs VERSION CALLS_JSON COMMAND [ARGUMENT...]
// Calls each tool that the server lists, and prints what it saw as JSON.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [version, callsJson, command, ...args] = process.argv.slice(2);
const calls = JSON.parse(callsJson);
const mode = version >= "2026" ? { pin: version } : "legacy";
const client = new Client({ name: "fossick-tests", version: "0" }, { versionNegotiation: { mode } });
await client.connect(new StdioClientTransport({ command, args }));

const pages = {};
for (const { name } of (await client.listTools()).tools) {
  pages[name] = (await client.callTool({ name, arguments: calls[name] })).content[0].text;
}
const refused = await client.callTool({ name: "history_show", arguments: { path: "absent" } });
const refusal = refused.isError && refused._meta["fossick/refusal"].code;
console.log(JSON.stringify({ version: client.getNegotiatedProtocolVersion(), pages, refusal }));
await client.close();
