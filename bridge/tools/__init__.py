"""The MCP server named `chat`, through which an agent reads and writes its one thread."""
