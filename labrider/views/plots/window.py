"""What the two windows share: opening one, and its row of buttons."""

from collections.abc import Callable

from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.widgets import Button

from labrider.views import theme
from labrider.views.plots.sheet import label


def open_window(title: str) -> Figure | None:
    """A figure in a window, without matplotlib's own keys; None where there is no display."""
    try:
        figure = pyplot.figure()
    except ImportError:  # the user's settings name a toolkit that cannot run here
        return None
    manager = figure.canvas.manager
    if manager is None or figure.canvas.required_interactive_framework is None:
        pyplot.close(figure)
        return None
    manager.set_window_title(f"LabRider: {label(title, 60)}")
    figure.canvas.mpl_disconnect(manager.key_press_handler_id or 0)
    return figure


def add_button(
    figure: Figure,
    bounds: tuple[float, float, float, float],
    text: str,
    press: Callable[[], object],
) -> Button:
    """`bounds` are in inches from the lower left. Keep the button, or it stops working."""
    width, height = figure.get_size_inches()
    left, bottom, wide, tall = bounds
    ax = figure.add_axes((left / width, bottom / height, wide / width, tall / height))
    ax.spines[:].set_color(theme.GRID)
    # Lighting up under the mouse would redraw the whole figure.
    button = Button(ax, text, color=theme.BUTTON, hovercolor=theme.BUTTON, useblit=False)
    button.label.set_fontsize(8.5)
    button.on_clicked(lambda _: press())
    return button
