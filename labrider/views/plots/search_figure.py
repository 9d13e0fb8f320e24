"""A whole figure of one search, or of several side by side."""

from collections.abc import Sequence

from labrider.model import Tile, World
from labrider.views.plots import legend
from labrider.views.plots.layers import Layers
from labrider.views.plots.search_map import SearchMap, number_keys, search_keys
from labrider.views.plots.sheet import IN_A_GIF, ON_PAPER, Sheet, add_titles, label, new_figure
from labrider.views.search_scene import EXPLORED, SearchScene


class SearchFigure:
    def __init__(
        self, world: World, searches: Sequence[SearchScene], ends: tuple[Tile, Tile], moving: bool
    ) -> None:
        self._searches, self.last = searches, max(search.last for search in searches)
        self.sheet = sheet = Sheet(
            new_figure(), world, len(searches), IN_A_GIF if moving else ON_PAPER
        )
        self._maps = [SearchMap(ax, world) for ax in sheet.maps]
        for search_map, search in zip(self._maps, searches, strict=True):
            search_map.show_search(search, ends)

        journey = " to ".join(label(world.label(end), 20) for end in ends)
        name = label(world.name, 24) or "Map"
        if len(searches) == 1:
            self._counts = [sheet.title(f"{name}: {searches[0].label}, {journey}", "")]
        else:
            sheet.title(f"{name}: {len(searches)} searches", f"From {journey}")
            panels = zip(sheet.maps, searches, strict=True)
            self._counts = [add_titles(ax, search.label, "", small=True) for ax, search in panels]

        sheet.arrange([])  # which settles whether the numbers fit
        keys = search_keys(any(search.states.max() > EXPLORED for search in searches), moving)
        if readable := [each.search for each in self._maps if each.search and each.numbers_fit()]:
            keys += number_keys(any(search.is_guided for search in readable))
        sheet.arrange([legend.add_legend(sheet.legend_map, keys + self._maps[0].floor.keys())])
        self.show(self.last)

    def layers(self) -> Layers:
        return Layers(self.sheet.figure, self.sheet.maps, self._counts)

    def show(self, step: int) -> int:
        for search_map, search, counts in zip(
            self._maps, self._searches, self._counts, strict=True
        ):
            search_map.show(step)
            counts.set_text(search.counts if step >= search.last else f"{step:,} explored")
        return step
