"""A few words for each kind of mistake, for reports that count them."""

TITLES = {
    # The numbers
    "not-written-yet": "The next step is not written yet",
}


def title_of(cause: str) -> str:
    """An error that has no hint goes by Python's name for it."""
    return TITLES.get(cause, cause)
