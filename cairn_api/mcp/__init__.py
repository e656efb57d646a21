"""The MCP door. Whatever a tool returns goes to a model, so it holds no private entry and is logged first."""

from cairn_api.mcp.server import create_server

__all__ = ["create_server"]
