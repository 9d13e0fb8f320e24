"""JSON Schemas of world and mission files, for editors to complete and check them."""

import json
from typing import Any

import msgspec

from labrider.formats.mission_keys import MissionFile
from labrider.formats.world_file import WorldFile

SHAPES = {"world": WorldFile, "mission": MissionFile}


def json_schema(kind: str) -> str:
    """In draft 7, the newest that the YAML language server's installed versions all read."""
    [root], parts = msgspec.json.schema_components(
        [SHAPES[kind]], ref_template="#/definitions/{name}"
    )
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "allOf": [root]}
    schema = json.loads(
        json.dumps(schema | {"definitions": parts}), object_hook=_tuples_as_in_draft_7
    )
    return json.dumps(schema, indent=2) + "\n"


def _tuples_as_in_draft_7(part: dict[str, Any]) -> dict[str, Any]:
    if "prefixItems" in part:
        part["items"] = part.pop("prefixItems")
    return part
