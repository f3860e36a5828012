// Usage: node look.js COMMAND ARGUMENT... Starts that server, and prints its tools and one screenshot's result.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const patient = { timeout: 250_000 };
const client = new Client({ name: "typescript-client", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }), patient);
const { tools } = await client.listTools(undefined, patient);
const result = await client.callTool({ name: "save_desktop_screenshot" }, patient);
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), result }));
await client.close();
