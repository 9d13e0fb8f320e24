"""HTML templates, in which users' text stays text."""

from collections.abc import Callable
from pathlib import Path

import jinja2

from labrider.views.terminal import plain


def template(path: Path, **filters: Callable[..., object]) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(path.parent),
        autoescape=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(filters)
    return environment.get_template(path.name)
