"""The Agent Skill, in English and Chinese, and what puts it and the MCP server into a host."""

NAME = "windows-gui-operator"
