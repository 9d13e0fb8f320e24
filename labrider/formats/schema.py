"""JSON Schemas of world and mission files, for editors to complete and check them."""

from typing import Any

import msgspec

from labrider.formats.mission_file import MissionFile
from labrider.formats.world_file import WorldFile

SHAPES = {"world": WorldFile, "mission": MissionFile}


def json_schema(kind: str) -> bytes:
    schema: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= msgspec.json.schema(SHAPES[kind])
    return msgspec.json.format(msgspec.json.encode(schema)) + b"\n"
