"""Names for a leaderboard. Only this machine's grading secret ties one to a student."""

from collections.abc import Iterable
from itertools import count

from labrider.classroom.course_sites import Student
from labrider.classroom.seed import grading_secret
from labrider.exercises.tasks import derived_seed

ADJECTIVES = """Amber Azure Bold Brave Bright Brisk Calm Cheery Clever Cobalt Coral Cosmic Crimson
Dapper Daring Eager Fair Gallant Gentle Golden Happy Hardy Indigo Jade Jolly Keen Kind Lively Lucky
Lunar Mellow Merry Mighty Nimble Noble Plucky Polar Quiet Scarlet Silver Solar Spry Steady Sunny
Swift Teal Trusty Velvet Wise Witty"""
ANIMALS = """Alpaca Badger Beaver Bison Condor Crane Dolphin Eagle Egret Falcon Ferret Finch Gazelle
Gecko Hare Hedgehog Heron Ibex Ibis Jaguar Kestrel Koala Lemur Leopard Llama Lynx Magpie Marmot
Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican Penguin Puffin Puma Quokka
Raven Salmon Seal Tapir Tiger Toucan Wombat"""


def nicknames(students: Iterable[Student]) -> dict[Student, str]:
    """A student keeps theirs from one grading to the next, whatever the exercise or the seed."""
    secret, adjectives, animals = grading_secret(), ADJECTIVES.split(), ANIMALS.split()
    owners: dict[str, Student] = {}
    for student in sorted(students, key=str):
        for attempt in count():
            draw = derived_seed(secret, "nickname", student.id or student.name, attempt)
            draw, adjective = divmod(draw, len(adjectives))
            draw, animal = divmod(draw, len(animals))
            nickname = f"{adjectives[adjective]} {animals[animal]} {100 + draw % 900}"
            if owners.setdefault(nickname, student) is student:
                break
    return {student: nickname for nickname, student in owners.items()}
