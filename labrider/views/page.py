"""Runs and searches as web pages: one file each, with the player and its scene inside."""

import json
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path

from labrider.model import Tile
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.packing import pack
from labrider.views.replays import Data, run_data
from labrider.views.scene.marks import CELL
from labrider.views.scene.outlines import OUTLINES

PLAYER = Path(__file__).with_name("player")
# They share one scope, so that a page needs no modules and no build step.
SCRIPTS = "basics pen layer painter map_view transport side_panels view runs searches element"
NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)


def run_page(record: Record, start: int | None = None, better_route: Sequence[Tile] = ()) -> str:
    """It opens after `start` actions if that is given, or else at the failure, or at the start.

    A `better_route` is drawn over the leg at which it opens.
    """
    return page(run_data(record, Focus(start), better_route))


def packed_run(record: Record, start: int | None = None, better_route: Sequence[Tile] = ()) -> str:
    """What the player's `load` takes."""
    return pack(run_data(record, Focus(start), better_route))


def inline_page(record: Record) -> str:
    """For a notebook. The frame keeps the notebook's keys and styles apart from the player's."""
    page = escape(run_page(record, start=len(record.actions)))
    style = "width:100%;height:620px;border:0"
    return (
        f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
    )


def embedded_run(
    record: Record, start: int | None = None, better_route: Sequence[Tile] = ()
) -> str:
    """One of many replays in a page that has `player_assets`. It loads when it comes into view."""
    return f'<labrider-player scene="{packed_run(record, start, better_route)}"></labrider-player>'


def player_assets() -> str:
    return f"<script>{player_script()}</script>"


@cache
def player_script() -> str:
    """Defines the element `<labrider-player>`."""
    palette = {name: colour for name, colour in vars(theme).items() if name.isupper()}
    styles = "".join((PLAYER / f"{name}.css").read_text("utf-8") for name in ("player", "layouts"))
    shared = {"THEME": palette, "OUTLINES": OUTLINES, "CELL": CELL, "STYLES": styles}
    shared["MARKUP"] = (PLAYER / "player.html").read_text("utf-8")
    constants = [f"const {name} = {json.dumps(value)};" for name, value in shared.items()]
    parts = [(PLAYER / f"{name}.js").read_text("utf-8") for name in SCRIPTS.split()]
    return "\n".join(['(() => {\n"use strict";', *constants, *parts, "})();"])


def page(data: Data) -> str:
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
