"""`labrider list`"""

import argparse

from labrider.cli import common
from labrider.formats.bundled import bundled, summary
from labrider.policies import dispatchers
from labrider.policies.controllers import BUILT_IN
from labrider.views.terminal import say, table

EXAMPLES = """example:
  labrider list"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_json(parser)


def main(args: argparse.Namespace) -> int:
    lists: dict[str, dict[str, str | None]] = {
        "missions": {name: summary(file) for name, file in bundled("missions").items()},
        "worlds": {name: summary(file) for name, file in bundled("worlds").items()},
        "controllers": {name: controller.__doc__ for name, controller in BUILT_IN.items()},
        "dispatchers": {
            name: (dispatcher.__doc__ or "").partition("\n")[0]
            for name, dispatcher in dispatchers.BUILT_IN.items()
        },
    }
    lists["missions"]["practice-N"] = "A generated 12 by 10 mission for any number N."
    if args.json:
        common.print_json(lists)
    else:
        say("\n\n".join(table((kind, "about"), rows.items(), 2) for kind, rows in lists.items()))
    return 0
