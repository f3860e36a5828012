"""The MCP server. The protocol runs on one thread and the desktop on another, so a slow action delays no answer."""
