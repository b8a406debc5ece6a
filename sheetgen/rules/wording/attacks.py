"""What pages say of an attack, beyond its figures."""

import re

RAM = "no Force; the second dice count again for each 3 h/u (CR and forecast take 3 h/u)"

FLOTTO_SHOTS_A_UNIT = 15
FLOTTO_SHOTS = f"a unit spends {FLOTTO_SHOTS_A_UNIT} shots"

_ROUTINE_NOTES = re.compile(
    r"damage never below zero|each shot drains .*|round the radius down|a Spie's dice .*"
)


def is_routine_note(note: str) -> bool:
    """Whether a weapon's note is empty, or only explains figures which are counted."""
    return not note or bool(_ROUTINE_NOTES.fullmatch(note))
