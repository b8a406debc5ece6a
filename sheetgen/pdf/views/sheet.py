"""The `persona` variable of a character sheet, which shows her as she stands, under her load."""

from sheetgen.pdf.views.persona import View, persona_view, speed_texts
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.attack_table import LEVEL_COMPONENT
from sheetgen.rules.wording.figures import figure, signed

_CHANGED_BY_A_LOAD = ("moves", "initiative", "run", "bolt")


def sheet_view(persona: Persona, portrait: str = "") -> View:
    """The figures under load take the plain ones' names, so that a referee's own template prints them too."""
    view = persona_view(persona, portrait)
    slowed = persona.gear["slowed"]
    view["is_slowed"] = bool(slowed)
    view["unburdened"] = {name: view[name] for name in _CHANGED_BY_A_LOAD}
    view["skilled_from"] = _skilled_from(persona)
    if slowed:
        combat_remarks = f"{_load_remark(view)} {view['remarks']['combat']}".strip()
        view["remarks"] = {**view["remarks"], "combat": combat_remarks}
        view["moves"] = [{**move, "speed": figure(slowed["moves"][move["way"]], 2)} for move in view["moves"]]
        view["initiative"] = figure(slowed["initiative"])
        view["run"] = view["bolt"] = ""  # she can do neither
    return view


def _load_remark(plain: View) -> str:
    speeds = speed_texts(plain["moves"])
    move = f"Move {', '.join(speeds)} and " if speeds else ""
    initiative = signed(plain["initiative"])
    return f"Move and initiative are under her load. If she drops it, she has {move}initiative {initiative}."


def _skilled_from(persona: Persona) -> str:
    """How the two components add up on her vocation's table. Nothing if she has no such table."""
    is_anthro = persona.family == "Anthro"
    table = persona.attack_table if is_anthro else persona.tool_table
    if not table:
        return ""
    for_level = persona.figures[LEVEL_COMPONENT]
    for_attributes = ", ".join(figure(row.skilled - for_level) for row in table.values() if row)
    whose = "Skilled" if is_anthro else "Skilled with tools"
    return f"{whose} = {for_attributes} from her attributes, + {figure(for_level)} for her level."
