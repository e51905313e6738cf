"""Checks that the official Python SDK calls the tools and reads the resources, with and without a handshake.

Usage: python sdk.py SNAPDEX SNAPSHOT, or python sdk.py URL
"""

import asyncio
import json
import sys
from typing import Literal

import jsonschema
from mcp import Client, StdioServerParameters
from mcp.types import TextContent, TextResourceContents


async def check(server: str | StdioServerParameters, mode: Literal["auto", "legacy"]) -> str:
    async with Client(server, mode=mode) as client:
        assert {"search", "read", "graph"} <= {tool.name for tool in (await client.list_tools()).tools}
        [text] = (await client.call_tool("graph", {"relation": "callers", "symbol": "Cart.total"})).content
        assert isinstance(text, TextContent) and "charge_card" in text.text, text
        assert (await client.call_tool("read", {"target": "charge_cart"})).is_error

        resources = {}
        for resource in (await client.list_resources()).resources:
            [contents] = (await client.read_resource(resource.uri)).contents
            assert isinstance(contents, TextResourceContents)
            resources[resource.name] = json.loads(contents.text)
        answer = (await client.call_tool("search", {"query": "total", "format": "json"})).structured_content
        jsonschema.validate(answer, resources["search.answer.schema.json"])
        assert answer["results"] and answer["snapshot"] == resources["manifest.json"]["id"], answer
        return client.protocol_version


def main(target: str, snapshot: str | None = None) -> None:
    server = StdioServerParameters(command=target, args=["serve", "--snapshot", snapshot]) if snapshot else target
    revisions = [asyncio.run(check(server, "legacy")), asyncio.run(check(server, "auto"))]
    assert revisions == ["2025-11-25", "2026-07-28"], revisions
    print(" and ".join(revisions))


main(*sys.argv[1:])
