"""Says in plain words why a YAML file does not have the shape that was expected."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from labrider.errors import did_you_mean

Keys = tuple[str | int, ...]

PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list, such as [a, b]",
    "object": "keys and values, such as {key: value}",
}
BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def explain_mismatch(message: str, data: Any, shape: type) -> tuple[str, Keys]:
    """Reword one of msgspec's messages. Also returns the keys that lead to the bad value."""
    problem, _, where = message.partition(" - at `$")
    where, in_mapping, _ = where.partition("[...]")  # msgspec does not say under which key
    keys: Keys = tuple(name or int(i) for name, i in re.findall(r"\.(\w+)|\[(\d+)\]", where))
    value = data
    for key in keys:
        value = value[key]
    name = next((f'"{key}"' for key in reversed(keys) if isinstance(key, str)), "the file")
    if in_mapping:
        name = f"an entry of {name}"

    if unknown := re.match(r"Object contains unknown field `(.*)`$", problem, re.DOTALL):
        known = list(_allowed(shape, keys))
        advice = did_you_mean(unknown[1], known) or f" The keys here are {', '.join(known)}."
        if re.match(r"\w+:\S", unknown[1]):
            advice = " Put a space after the colon."
        return f'unknown key "{unknown[1]}".{advice}', (*keys, unknown[1])
    if missing := re.match(r"Object missing required field `(.*)`", problem):
        return f'{name} needs a "{missing[1]}".', keys
    if problem.startswith("Invalid enum"):
        known = list(_allowed(shape, keys))
        return f'{name} is "{value}". It must be one of {", ".join(known)}.', keys
    if length := re.match(r"Expected `array` of (?:at \w+ )?length (\S+ )?(\d+)", problem):
        bound = BOUNDS.get((length[1] or "").strip(), "exactly")
        count = "too few or too many" if in_mapping else len(value)
        return f"{name} has {count} entries, and needs {bound} {int(length[2]):,}.", keys
    if bounded := re.match(r"Expected `\w+` ([<>]=?) (\S+)", problem):
        return f"{name} must be {BOUNDS[bounded[1]]} {float(bounded[2]):,g}, not {value}.", keys
    if kinds := re.match(r"Expected `([^`]*)`, got", problem):
        wanted = " or ".join(PLAIN_WORDS[k] for k in kinds[1].split(" | ") if k in PLAIN_WORDS)
        return f"{name} must be {wanted}{_instead(value, 'number' in wanted)}", keys
    return f"{name}: {problem}", keys


def _instead(value: Any, number_wanted: bool) -> str:
    if not isinstance(value, str):
        return ", but it is empty." if value is None else "."
    advice = ""
    if number_wanted and (clock := re.fullmatch(r"(\d{1,6}):(\d\d)", value)):
        minutes, seconds = map(int, clock.groups())
        total = 60 * minutes + seconds
        advice = f" Times are in seconds: write {total} for {minutes} min {seconds} s."
    elif number_wanted and re.fullmatch(r"\d+,\d+", value):
        advice = " Use a point for decimals, and nothing between thousands."
    elif number_wanted and re.fullmatch(r"[\d.]+\s*[a-zA-Z]+", value):
        advice = " Leave out the unit: times are in seconds and lengths in metres."
    return f', not "{value[:60]}".{advice}'


def _allowed(shape: type, keys: Keys) -> Iterator[str]:
    """The keys or choices that the shape allows at one place."""
    from msgspec import inspect as types

    def visit(node: Any, keys: Keys) -> Iterator[str]:
        if isinstance(node, types.Metadata):
            yield from visit(node.type, keys)
        elif isinstance(node, types.UnionType):
            for option in node.types:
                yield from visit(option, keys)
        elif isinstance(node, types.CollectionType) and keys:
            yield from visit(node.item_type, keys[1:])
        elif isinstance(node, types.LiteralType):
            yield from map(str, node.values)
        elif isinstance(node, types.StructType):
            for field in node.fields:
                if not keys:
                    yield field.encode_name
                elif field.encode_name == keys[0]:
                    yield from visit(field.type, keys[1:])

    return visit(msgspec.inspect.type_info(shape), keys)
