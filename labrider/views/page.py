"""Runs and searches as web pages: one file each, with the player and its scene inside."""

import base64
import json
import zlib
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.page_scenes import run_data, search_data

PLAYER = Path(__file__).with_name("player")
# They share one scope, so that a page needs no modules and no build step.
SCRIPTS = (
    "basics",
    "marks",
    "ground",
    "map_view",
    "transport",
    "run_scene",
    "run_painter",
    "run_panels",
    "run_view",
    "search_view",
    "element",
)
NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)


def run_page(record: Record, at: int | None = None) -> str:
    """Opens after `at` actions if that is given, or else at the failure, or else at the start."""
    return _page(run_data(record, at))


def search_page(world: World, routes: Mapping[str, Route], start: Tile, goal: Tile) -> str:
    return _page(search_data(world, routes, start, goal))


def inline_page(record: Record) -> str:
    """For a notebook. The frame keeps the notebook's keys and styles apart from the player's."""
    page = escape(run_page(record, at=len(record.actions)))
    style = "width:100%;height:620px;border:0"
    return (
        f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
    )


def embedded_run(record: Record) -> str:
    """One of many replays in a page that has `player_assets`. It loads when it comes into view."""
    return f'<labrider-player scene="{pack(run_data(record))}"></labrider-player>'


def player_assets() -> str:
    return f"<script>{player_script()}</script>"


@cache
def player_script() -> str:
    """Defines the element `<labrider-player>`."""
    palette = {name: colour for name, colour in vars(theme).items() if name.isupper()}
    styles = "".join((PLAYER / f"{name}.css").read_text("utf-8") for name in ("player", "layouts"))
    constants = f"const LOOK = {json.dumps(palette)};\nconst STYLES = {json.dumps(styles)};"
    parts = [(PLAYER / f"{name}.js").read_text("utf-8") for name in SCRIPTS]
    return "\n".join(['(() => {\n"use strict";', constants, *parts, "})();"])


def pack(data: dict[str, Any]) -> str:
    """JSON, a zero byte and then the arrays, deflated. As base64, nobody's text can be markup."""
    arrays = bytearray()

    def set_aside(array: np.ndarray[Any, Any]) -> dict[str, object]:
        kind = "f8" if array.dtype.kind == "f" else "u1" if array.dtype == np.uint8 else "i4"
        flat, start = array.ravel().astype(f"<{kind}"), len(arrays)
        if kind == "i4":
            flat[1:] = np.diff(flat)  # neighbours differ by little, so this packs well
        arrays.extend(flat.data)
        return {"array": kind, "start": start, "end": len(arrays)}

    text = msgspec.json.encode(data, enc_hook=set_aside)
    return base64.b64encode(zlib.compress(text + b"\0" + arrays, 3)).decode()


def _page(data: dict[str, Any]) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{NO_NETWORK}">
<link rel="icon" href="data:,">
<title>{escape(data["title"])}</title>
<body style="margin:0;background:{theme.PAPER}">
<noscript>This replay needs JavaScript.</noscript>
<main><labrider-player whole-page scene="{pack(data)}"></labrider-player></main>
{player_assets()}
</html>
"""
