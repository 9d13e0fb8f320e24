"""Right scripts, each written in its own way, with edits that each make one mistake in them.

A file holds a script, a line of dashes, and then one edit on each line: `kind |old|new|`.
The kinds are model-labelled. For the kind `none` no topic fits, and any hint is wrong.
"""

from pathlib import Path
from typing import NamedTuple

# The topics that name a kind of mistake truly, where they are not just that kind's own name.
NAMED_BY = {
    "mirrored": ["turns-swapped", "y-flipped"],
    "wrong-turn": ["turns-swapped"],
    "missing-import": ["math-not-imported"],
    "never-called": ["never-called", "never-filled"],
    "raised-in-sweep": ["fill-never-raised"],
    "number-overwritten": ["number-overwritten", "queued-again"],
    "walls-unmarked": ["walls-unmarked", "walls-ignored"],
    "wrong-neighbour": ["wrong-neighbour", "missed-neighbour", "wall-overwritten"],
}


class Mutant(NamedTuple):
    solution: str
    kind: str
    edit: str
    source: str

    def verdict(self, topic):
        if topic is None:
            return "right" if self.kind == "none" else "silent"
        return "right" if topic in NAMED_BY.get(self.kind, [self.kind]) else "wrong"


SOLUTIONS, MUTANTS = {}, []
for file in sorted(Path(__file__).parent.glob("*.txt")):
    SOLUTIONS[file.stem], edits = file.read_text(encoding="utf-8").split("---\n")
    for edit in edits.splitlines():
        kind, old, new, _ = edit.replace("\\n", "\n").split("|")
        assert old in SOLUTIONS[file.stem], edit
        source = SOLUTIONS[file.stem].replace(old, new)
        MUTANTS.append(Mutant(file.stem, kind.strip(), edit, source))
