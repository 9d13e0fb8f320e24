"""Checks of this exercise's own. Each is tried once the robot has made every delivery."""

from labrider.exercises import check, fail, hint


@check
def never_reverses(run):
    """The robot never drives backward, since that sounds its beeper."""
    for action in run.record.actions:
        if action.kind == "backward":
            fail(f"It reversed to ({action.x}, {action.y}).", line=action.line)


@hint
def never_sets_off(run):
    """The robot does not set off."""
    if run.moves == 0 and run.record.ending.cause == "ended-early":
        return "Begin with your script from the flood-fill lesson."
    return None
