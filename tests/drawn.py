"""Looking at matplotlib figures, and using them with real mouse and key events."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import numpy as np
from matplotlib.backend_bases import KeyEvent, MouseEvent
from matplotlib.colors import to_hex, to_rgb
from matplotlib.text import Text
from support import need

from labrider.views.plots import tiles
from labrider.views.plots.figure import SceneFigure
from labrider.views.plots.pen import PIXELS, Pen
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.marks import Frame


def pixels(figure):
    """What the canvas holds now, without drawing it again."""
    return np.array(figure.canvas.buffer_rgba())[..., :3]


def pixel_of(ax, world, x, y):
    """Where a place in tiles is on the canvas, by way of the axes' own metres."""
    return ax.transData.transform(world.to_metres(x, y))


def colour_at(ax, world, x, y):
    across, up = pixel_of(ax, world, x, y)
    return to_hex(pixels(ax.figure)[-1 - int(up), int(across)] / 255)


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text) if text.get_visible()]


def words(figure):
    """All the text that drawing a figure writes, its legend and labels included."""
    with mock.patch.object(Pen, "text", autospec=True, side_effect=Pen.text) as text:
        figure.canvas.draw()
    return [*texts(figure), *(call.args[1] for call in text.call_args_list)]


def numbers_on(ax, world):
    """The numbers that drawing a figure writes on each tile of one of its maps."""
    found, last = {}, []
    real_glyphs, real_path = tiles.glyphs, Pen.path

    def glyphs(text, bold):
        last.append(text)
        return real_glyphs(text, bold)

    def path(pen, outline, shape, transform=PIXELS, at=None):
        for point in at if last else ():
            if ax.bbox.contains(*point):
                tile = world.tile_at(*ax.transData.inverted().transform(point))
                found.setdefault(tile, []).append(float(last[0].replace("∞", "inf")))
        last.clear()
        real_path(pen, outline, shape, transform, at)

    with mock.patch.object(tiles, "glyphs", glyphs), mock.patch.object(Pen, "path", path):
        ax.figure.canvas.draw()
    return found


def count_near(ax, world, tile, colour):
    """How many pixels of a tile have about this colour."""
    (left, bottom), (right, top) = (pixel_of(ax, world, *np.add(tile, d)) for d in (-0.5, 0.5))
    patch = pixels(ax.figure)[::-1][int(bottom) : int(top), int(left) : int(right)]
    return (np.abs(patch - np.array(to_rgb(colour)) * 255).max(axis=2) < 45).sum()


def figure_of(scene, time=None):
    """Drawn at a time, or at its end. Its first axes are its maps."""
    with styled():
        frames = [Frame(scene.end if time is None else time, 0)]
        figure = SceneFigure(new_figure(), scene, frames).sheet.figure
        figure.canvas.draw()
    return figure


def press(figure, *keys):
    for key in keys:
        figure.canvas.callbacks.process("key_press_event", KeyEvent("key", figure.canvas, key))


def drag(figure, *points, button=1):
    """Press at the first of some pixels, move through the rest, and let go. One makes a click."""
    names = ["button_press_event", *["motion_notify_event"] * (len(points) - 1)]
    for name, point in (*zip(names, points, strict=True), ("button_release_event", points[-1])):
        figure.canvas.callbacks.process(name, MouseEvent(name, figure.canvas, *point, button))


def click_button(button):
    drag(button.ax.figure, button.ax.bbox.get_points().mean(axis=0))


@contextmanager
def on_a_screen(*words, cwd):
    """Runs the command under Xvfb. Gives the process, and a function that calls xdotool."""
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1200x900x24"], **quiet) as x:
        try:
            env = os.environ | {"DISPLAY": f":{x.stdout.readline().strip()}", "MPLBACKEND": "TkAgg"}

            def xdotool(line):
                command = ["xdotool", *line.split()]
                return subprocess.run(command, env=env, check=True, timeout=120, **quiet).stdout

            command = [sys.executable, "-m", "labrider", *words]
            options = quiet | {"stderr": subprocess.STDOUT}
            with subprocess.Popen(command, cwd=cwd, env=env, **options) as process:
                try:
                    window = xdotool("search --sync --onlyvisible --name LabRider").split()[-1]
                    xdotool(f"windowfocus --sync {window} sleep 2")
                    yield process, xdotool
                finally:
                    process.kill()
        finally:
            x.terminate()
