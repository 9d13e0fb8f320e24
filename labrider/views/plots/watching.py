"""`--watch`: a run playing in a window."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from matplotlib import pyplot
from matplotlib.figure import Figure

from labrider.record.record import Record
from labrider.views import theme
from labrider.views.fold import fold
from labrider.views.frames import run_frames
from labrider.views.plots.run_figures import RunFigure
from labrider.views.plots.sheet import LEFT, RIGHT, styled
from labrider.views.plots.window import add_button, open_window
from labrider.views.scene import Scene
from labrider.views.terminal import echo

NO_DISPLAY = (
    "--watch needs a display and a window toolkit such as Tk, and there is no display here.\n"
    'Use "--out run.html" instead, and open that file in a browser.\n'
)
KEYS = "Space: play or pause.  ← →: an action.  Shift ← →: a step.  + and -: speed.  Q: close."
CONTROLS_HEIGHT = 0.95  # inches


@styled()
def watch(record: Record, at: int | None) -> None:
    if figure := open_window(record.mission.name):
        player = Player(figure, fold(record), at)
        pyplot.show(block=True)
        player.pause()
    else:
        echo(NO_DISPLAY, sys.stderr)


class Player:
    def __init__(self, figure: Figure, scene: Scene, at: int | None = None) -> None:
        self._scene, self._frames = scene, run_frames(scene, scene.last)
        self.step, self.playing, self.speed = 0, False, 1.0
        self.picture = RunFigure(figure, scene, None, CONTROLS_HEIGHT)
        self._commands: dict[str, Callable[[], object]] = {
            " ": self.toggle,
            "home": lambda: self.seek(0),
            "end": lambda: self.seek(scene.last),
            "left": self.previous_action,
            "right": self.next_action,
            "shift+left": lambda: self.seek(self.step - 1),
            "shift+right": lambda: self.seek(self.step + 1),
            "+": lambda: self.change_speed(2),
            "=": lambda: self.change_speed(2),
            "-": lambda: self.change_speed(0.5),
            "q": lambda: pyplot.close(figure),
        }
        self._add_controls(figure)
        self._layers = self.picture.layers(self._knob, self._state)
        self._dragging = False
        self.timer = figure.canvas.new_timer()
        self.timer.add_callback(self.tick)
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        figure.canvas.mpl_connect("close_event", lambda _: self.timer.stop())
        for event in "button_press_event", "motion_notify_event", "button_release_event":
            figure.canvas.mpl_connect(event, self._on_mouse)
        if at is None:
            self.toggle()
        else:
            self.seek(scene.after_actions(at))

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
        self.scrubber = figure.add_axes(bounds, xlim=(0, self._scene.last), ylim=(-1, 1))
        self.scrubber.set_axis_off()
        self.scrubber.set_navigate(False)
        self.scrubber.axhline(0, color=theme.GRID, linewidth=4)
        (self._knob,) = self.scrubber.plot([0], [0], "o", color=theme.INK, ms=9, clip_on=False)

    def toggle(self) -> None:
        if self.playing:
            self.seek(self.step)
        else:
            self.playing = True
            self._show(0 if self.step == self._scene.last else self.step)
            self.timer.interval = 300
            self.timer.start()

    def pause(self) -> None:
        self.playing = False
        self.timer.stop()

    def tick(self) -> None:
        frame = self._frames[bisect_right(self._frames, self.step, key=lambda frame: frame.step)]
        if frame.step == self._scene.last:
            self.pause()
        self.timer.interval = round(frame.milliseconds / self.speed)
        self._show(frame.step)

    def seek(self, step: int) -> None:
        self.pause()
        self._show(min(max(step, 0), self._scene.last))

    def next_action(self) -> None:
        steps = self._scene.action_steps
        later = bisect_right(steps, self.step)
        self.seek(steps[later] if later < len(steps) else self._scene.last)

    def previous_action(self) -> None:
        earlier = bisect_left(self._scene.action_steps, self.step)
        self.seek(self._scene.action_steps[earlier - 1] if earlier else 0)

    def change_speed(self, factor: float) -> None:
        self.speed = min(max(self.speed * factor, 1 / 8), 8)
        self._show(self.step)

    def _show(self, step: int) -> None:
        self.step = step
        self._knob.set_xdata([step])
        self._state.set_text(f"Playing, ×{self.speed:g}" if self.playing else "Paused")
        self._layers.redraw(self.picture.show(step))

    def _on_key(self, event: Any) -> None:
        if command := self._commands.get(event.key):
            command()

    def _on_mouse(self, event: Any) -> None:
        if event.name != "motion_notify_event":
            self._dragging = event.name == "button_press_event" and event.inaxes is self.scrubber
        if self._dragging:
            self.seek(round(self.scrubber.transData.inverted().transform((event.x, event.y))[0]))
