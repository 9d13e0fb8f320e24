"""Each kind of picture, as the bytes of a file with a given extension."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.record.record import Record
from labrider.views.fold import fold
from labrider.views.frames import run_frames, search_frames
from labrider.views.plots.gif import gif
from labrider.views.plots.run_figures import RunFigure, comparison_figure, draw_on, legs_figure
from labrider.views.plots.search_figure import SearchFigure
from labrider.views.plots.sheet import new_figure, still, styled
from labrider.views.search_scene import fold_search


@styled()
def run_picture(record: Record, suffix: str, at: int | None = None) -> bytes:
    """The end of a run or the moment after `at` actions. A GIF plays up to there."""
    scene = fold(record)
    step = scene.last if at is None else scene.after_actions(at)
    if suffix == ".gif":
        return gif(RunFigure(new_figure(), scene, None), run_frames(scene, step))
    return still(RunFigure(new_figure(), scene, step).sheet.figure, suffix)


@styled()
def legs_picture(record: Record, suffix: str) -> bytes:
    return still(legs_figure(fold(record)), suffix)


@styled()
def comparison_picture(records: Mapping[str, Record], suffix: str) -> bytes:
    return still(comparison_figure({name: fold(each) for name, each in records.items()}), suffix)


@styled()
def search_picture(
    world: World, routes: Mapping[str, Route], ends: tuple[Tile, Tile], suffix: str
) -> bytes:
    searches = [fold_search(world, name, route) for name, route in routes.items()]
    picture = SearchFigure(world, searches, ends, moving=suffix == ".gif")
    if suffix == ".gif":
        return gif(picture, search_frames(picture.last))
    return still(picture.sheet.figure, suffix)


@styled()
def plot_run(record: Record, ax: Axes | None) -> Axes:
    scene = fold(record)
    if ax is not None:
        draw_on(ax, scene)
        return ax
    from matplotlib import pyplot

    return RunFigure(pyplot.figure(), scene, scene.last).sheet.maps[0]
