"""`--watch`: a run playing in a window."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from matplotlib import pyplot
from matplotlib.figure import Figure

from labrider.views import theme
from labrider.views.plots.figure import SceneFigure
from labrider.views.plots.sheet import LEFT, RIGHT, styled
from labrider.views.plots.window import add_button, open_window
from labrider.views.scene.marks import Scene
from labrider.views.terminal import echo

NO_DISPLAY = (
    "--watch needs a display and a window toolkit such as Tk, and there is no display here.\n"
    'Use "--out run.html" instead, and open that file in a browser.\n'
)
KEYS = "Space: play or pause.  ← →: an action.  Shift ← →: a step.  + and -: speed.  Q: close."
CONTROLS_HEIGHT = 0.95  # inches


@styled()
def watch(scene: Scene, time: float | None) -> None:
    """Play a scene, or open it paused at a time."""
    if figure := open_window(scene.title):
        player = Player(figure, scene, time)
        pyplot.show(block=True)
        player.pause()
    else:
        echo(NO_DISPLAY, sys.stderr)


class Player:
    def __init__(self, figure: Figure, scene: Scene, time: float | None = None) -> None:
        self._scene, self._frames = scene, scene.frames(scene.end)
        self.time, self.playing, self.speed = 0.0, False, 1.0
        self.picture = SceneFigure(figure, scene, self._frames, CONTROLS_HEIGHT)
        self._commands: dict[str, Callable[[], object]] = {
            " ": self.toggle,
            "home": lambda: self.seek(0),
            "end": lambda: self.seek(scene.end),
            "left": self.previous_action,
            "right": self.next_action,
            "shift+left": lambda: self.seek(self.time - 1),
            "shift+right": lambda: self.seek(self.time + 1),
            "+": lambda: self.change_speed(2),
            "=": lambda: self.change_speed(2),
            "-": lambda: self.change_speed(0.5),
            "q": lambda: pyplot.close(figure),
        }
        self._add_controls(figure)
        self._blitter = self.picture.blitter(self._knob, self._state)
        self._dragging = False
        self.timer = figure.canvas.new_timer()
        self.timer.add_callback(self.tick)
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        figure.canvas.mpl_connect("close_event", lambda _: self.timer.stop())
        for event in "button_press_event", "motion_notify_event", "button_release_event":
            figure.canvas.mpl_connect(event, self._on_mouse)
        if time is None:
            self.toggle()
        else:
            self.seek(time)

    def _add_controls(self, figure: Figure) -> None:
        labels = {"home": "Start", "left": "◀ Action", "shift+left": "◀ Step", " ": "Play/pause"}
        labels |= {"shift+right": "Step ▶", "right": "Action ▶", "end": "End"}
        self.buttons = {
            text: add_button(figure, (LEFT + 0.8 * n, 0.32, 0.76, 0.3), text, self._commands[key])
            for n, (key, text) in enumerate(labels.items())
        }
        width, height = figure.get_size_inches()
        figure.text(LEFT / width, 0.12 / height, KEYS, size=7.5, color=theme.FAINT_INK)
        self._state = figure.text(1 - RIGHT / width, 0.12 / height, "", size=7.5, ha="right")
        bounds = LEFT / width, 0.68 / height, 1 - (LEFT + RIGHT) / width, 0.22 / height
        self.scrubber = figure.add_axes(bounds, xlim=(0, self._scene.end or 1), ylim=(-1, 1))
        self.scrubber.set_axis_off()
        self.scrubber.set_navigate(False)
        self.scrubber.axhline(0, color=theme.GRID, linewidth=4)
        (self._knob,) = self.scrubber.plot([0], [0], "o", color=theme.INK, ms=9, clip_on=False)

    def toggle(self) -> None:
        if self.playing:
            self.seek(self.time)
        else:
            self.playing = True
            self._show(0 if self.time == self._scene.end else self.time)
            self.timer.interval = 300
            self.timer.start()

    def pause(self) -> None:
        self.playing = False
        self.timer.stop()

    def tick(self) -> None:
        frame = self._frames[bisect_right(self._frames, self.time, key=lambda frame: frame.time)]
        if frame.time == self._scene.end:
            self.pause()
        self.timer.interval = round(frame.milliseconds / self.speed)
        self._show(frame.time)

    def seek(self, time: float) -> None:
        self.pause()
        self._show(min(max(time, 0), self._scene.end))

    def next_action(self) -> None:
        times = self._scene.action_times
        later = bisect_right(times, self.time)
        self.seek(times[later] if later < len(times) else self._scene.end)

    def previous_action(self) -> None:
        earlier = bisect_left(self._scene.action_times, self.time)
        self.seek(self._scene.action_times[earlier - 1] if earlier else 0)

    def change_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, 1 / 8), 8)
        self._show(self.time)

    def _show(self, time: float) -> None:
        self.time = time
        self._knob.set_xdata([time])
        self._state.set_text(f"Playing, ×{self.speed:g}" if self.playing else "Paused")
        self.picture.show(time)
        self._blitter.redraw()

    def _on_key(self, event: Any) -> None:
        if command := self._commands.get(event.key):
            command()

    def _on_mouse(self, event: Any) -> None:
        if event.name != "motion_notify_event":
            self._dragging = event.name == "button_press_event" and event.inaxes is self.scrubber
        if self._dragging:
            self.seek(round(self.scrubber.transData.inverted().transform((event.x, event.y))[0]))
