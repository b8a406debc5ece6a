"""A robot's primes and her control factor."""

from sheetgen.formula import functions as f
from sheetgen.formula.limits import Limits
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.number_kinds import Number
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import PRIMES
from sheetgen.rules.topics.attributes import ATTRIBUTES, INT
from sheetgen.rules.topics.identity import IS_ROBOT
from sheetgen.rules.topics.levels import LEVEL

PRIME = {
    name: Field(
        f"{name} Prime",
        Number(Limits(0, 99)),
        f"Robots only. Blank comes from {name}.",
        also=[f"Prime {name}"],
        default=f.when(IS_ROBOT, f.band(ATTRIBUTES[name].value, PRIMES[name])),
        rare=True,
    )
    for name in ("DEX", "INT", "STR")
}
CONTROL_FACTOR = rule("Control factor", f.when(IS_ROBOT, INT + PRIME["INT"].value * LEVEL))

TOPIC = Topic(
    "Robots",
    fields=list(PRIME.values()),
    tables=[PRIMES],
    results={
        "primes": OnlyIf(f.when(IS_ROBOT, f.YES), {name: prime.value for name, prime in PRIME.items()}),
        "control_factor": CONTROL_FACTOR,
    },
)
