"""`labrider edit`: a window for drawing a world, where the route follows every change."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.backend_bases import MouseButton
from matplotlib.figure import Figure
from matplotlib.widgets import Button

from labrider.errors import InputError, LabRiderError
from labrider.model import Tile, World
from labrider.model.world import DOOR, FLOOR, WALL
from labrider.planning import ALGORITHMS, find_path
from labrider.planning.search import obstacle_to
from labrider.views import theme
from labrider.views.draft import Draft
from labrider.views.plots.animation import Blitter
from labrider.views.plots.legend import Legend
from labrider.views.plots.panel import PanelArtist
from labrider.views.plots.sheet import IN_A_WINDOW, LEFT, Sheet, styled
from labrider.views.plots.window import add_button, open_window
from labrider.views.scene import search
from labrider.views.theme import label

Save = Callable[[World], str]  # returns what to tell the user

# Each tool's key, and what it does.
TOOLS = {
    "Wall": ("w", "Drag to draw walls. The right button erases. Any tool drags a station."),
    "Slow": ("s", "Drag to draw slow tiles. The keys 2 to 9 say how slow."),
    "Door": ("d", "Click to put in a door."),
    "Erase": ("e", "Drag to erase. Click a station to remove it."),
    "Station": ("n", "Click to add a station, or drag one."),
    "Start": ("f", "Click the station, or the tile, where the route is to start."),
    "Goal": ("t", "Click the station, or the tile, where the route is to end."),
}
BUTTONS = MouseButton.LEFT, MouseButton.RIGHT
CONTROLS_HEIGHT = 1.45  # inches
NO_DISPLAY = (
    "the editor needs a display and a window toolkit such as Tk, and there is no display here. "
    'A world is a text file: change it in any editor, and see it with "labrider plan WORLD '
    '--out world.html".'
)


@styled()
def edit(draft: Draft, save: Save, on_open: Callable[[], object]) -> None:
    """Returns when the window is closed."""
    figure = open_window(draft.world.name)
    if figure is None:
        raise InputError(NO_DISPLAY)
    editor = Editor(figure, draft, save)
    on_open()
    pyplot.show(block=True)
    editor.release()


class Editor:
    def __init__(self, figure: Figure, draft: Draft, save: Save) -> None:
        self._figure, self.draft, self._save = figure, draft, save
        self.tool, self.slowness, self.algorithm, self.diagonal = "Wall", "3", "astar", False
        self._drag: Callable[[Tile], object] | None = None
        self._last_tile = 0, 0

        sheet = Sheet(figure, [draft.world], IN_A_WINDOW)
        self.map = PanelArtist(sheet.maps[0], search.search_panel(draft.world, "", None, ()))
        self.status = sheet.title(label(draft.world.name, 50) or "World", "")
        legend = Legend([key for key in search.every_key() if key.needs <= sheet.tile_points], None)
        legend.hang_beside(sheet.maps[0])
        sheet.fit_width(legend.inches[0], least=7.8)
        sheet.arrange(legend.inches[1], CONTROLS_HEIGHT)
        self.note = figure.text(LEFT / sheet.width, 0.13 / sheet.height, "", size=8.5)

        tools = {tool: partial(self.choose_tool, tool) for tool in TOOLS}
        algorithms = {name: partial(self.choose_algorithm, name) for name in ALGORITHMS}
        searching = algorithms | {"Diagonals": self.toggle_diagonals}
        filing = {"Undo": self.undo, "Redo": self.redo, "Save": self.save}
        self.buttons = self._add_rows(filing, searching, tools)
        self._keys: dict[str, Callable[[], object]] = {
            **{key: tools[tool] for tool, (key, _) in TOOLS.items()},
            **{digit: partial(self.choose_slowness, digit) for digit in "23456789"},
            **{
                f"{hold}+{key}": do
                for hold in ("ctrl", "cmd")
                for key, do in zip("zys", filing.values(), strict=True)
            },
            "a": self.next_algorithm,
            "x": self.toggle_diagonals,
            "q": lambda: pyplot.close(figure),
        }
        self._blitter = Blitter(figure, [self.map], [self.status, self.note])
        figure.canvas.mpl_connect("button_press_event", self._on_press)
        figure.canvas.mpl_connect("motion_notify_event", self._on_motion)
        figure.canvas.mpl_connect("button_release_event", lambda _: self.release())
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        self._show_choices()

    def _add_rows(self, *rows: Mapping[str, Callable[[], object]]) -> dict[str, Button]:
        """From the bottom up."""
        return {
            text: add_button(self._figure, (LEFT + 0.99 * n, 0.36 + 0.35 * up, 0.95, 0.3), text, do)
            for up, row in enumerate(rows)
            for n, (text, do) in enumerate(row.items())
        }

    def choose_tool(self, tool: str) -> None:
        self.tool = tool
        self._show_choices()

    def choose_slowness(self, digit: str) -> None:
        self.slowness = digit
        self.choose_tool("Slow")

    def choose_algorithm(self, algorithm: str) -> None:
        self.algorithm = algorithm
        self._show_choices()

    def next_algorithm(self) -> None:
        self.choose_algorithm(ALGORITHMS[(ALGORITHMS.index(self.algorithm) + 1) % len(ALGORITHMS)])

    def toggle_diagonals(self) -> None:
        self.diagonal = not self.diagonal
        self._show_choices()

    def undo(self) -> None:
        self._drag = None
        self.draft.undo()
        self._refresh()

    def redo(self) -> None:
        self._drag = None
        self.draft.redo()
        self._refresh()

    def save(self) -> None:
        try:
            told = self._save(self.draft.world)
            self.draft.saved = self.draft.world
        except LabRiderError as error:
            told = f"Not saved. {error}"
        self._refresh(told)

    def release(self) -> None:
        self._drag = None
        self.draft.end_stroke()

    def _on_key(self, event: Any) -> None:
        key = (event.key or "").replace("+Z", "+y")  # with Shift, undo is redo
        if command := self._keys.get(key.lower()):
            command()

    def _on_press(self, event: Any) -> None:
        zooming = self._figure.canvas.widgetlock.locked()
        if event.inaxes is not self.map.ax or zooming or event.button not in BUTTONS:
            return
        draft, tile = self.draft, self._tile_under(event)
        if not draft.world.contains(tile):
            return
        self._last_tile, told = tile, ""
        tool = "Erase" if event.button == MouseButton.RIGHT else self.tool
        symbol = {"Wall": WALL, "Slow": self.slowness, "Door": DOOR, "Erase": FLOOR}.get(tool)
        if draft.is_station(tile) and tool == "Erase":
            draft.remove_station(tile)
        elif symbol and not draft.is_station(tile):
            # A stroke that begins on what it would draw rubs that out instead.
            self._drag = partial(self._paint, FLOOR if draft.symbol(tile) == symbol else symbol)
            self._drag(tile)
        else:
            told = self._pick_up(tile, tool)
        self._refresh(told)

    def _pick_up(self, tile: Tile, tool: str) -> str:
        """Take hold of the station on a tile, putting one there first if there is none."""
        draft = self.draft
        end = {"Start": draft.state.start, "Goal": draft.state.goal}.get(tool)
        if not draft.is_station(tile):
            if draft.symbol(tile) != FLOOR:
                return "A station needs plain floor."
            if not (draft.move_station(end, tile) if end else draft.add_station(tile)):
                return "Every letter is in use."
        if tool in ("Start", "Goal"):
            draft.set_end(tile, is_start=tool == "Start")
        self._drag = self._carry
        return ""

    def _on_motion(self, event: Any) -> None:
        if self._drag:
            before = self.draft.state
            self._drag(self._tile_under(event))
            if self.draft.state != before:
                self._refresh()

    def _paint(self, symbol: str, tile: Tile) -> None:
        """A quick mouse skips tiles, so paint all the way from the last one."""
        count = 1 + np.abs(np.subtract(tile, self._last_tile)).max()
        between = np.linspace(self._last_tile, tile, count).round().astype(int).tolist()
        self.draft.paint(map(tuple, between), symbol)
        self._last_tile = tile

    def _carry(self, tile: Tile) -> None:
        if self.draft.move_station(self._last_tile, tile):
            self._last_tile = tile

    def _tile_under(self, event: Any) -> Tile:
        x, y = self.map.to_screen.inverted().transform((event.x, event.y))
        return round(x), round(y)

    def _show_choices(self) -> None:
        self.buttons["Slow"].label.set_text(f"Slow ×{self.slowness}")
        chosen = self.tool, self.algorithm, "Diagonals" * self.diagonal
        for text, button in self.buttons.items():
            fill, ink = (theme.INK, theme.PAPER) if text in chosen else (theme.BUTTON, theme.INK)
            button.color = button.hovercolor = fill
            button.ax.set_facecolor(fill)
            button.label.set_color(ink)
        self._blitter.forget_background()
        self._refresh()

    def _refresh(self, told: str = "") -> None:
        world, start, goal = self.draft.state
        route = None
        if start is None or goal is None:
            result = "Add two stations to see a route"
        elif obstacle := obstacle_to(self.algorithm, world.grid, self.diagonal):
            result = f"{self.algorithm} {obstacle}"
        else:
            route = find_path(world.grid, start, goal, self.algorithm, self.diagonal, trace=True)
            result = f"{self.algorithm}: {search.counts(route)}"
        self.map.panel = search.search_panel(
            world, "", route, (start, goal) if start and goal else ()
        )
        self.map.show(route.explored if route else 0)
        self.status.set_text(result + ("" if self.draft.is_saved else "  (not saved yet)"))
        self.note.set_text(label(told, 200) or TOOLS[self.tool][1])
        self._blitter.redraw()
