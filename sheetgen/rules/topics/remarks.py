"""The lines beside her figures: what a figure leaves out, and what it holds that she might add again."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import PageOnly
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.catalogues import MUTATIONS
from sheetgen.rules.topics import armour, combat_expertise, mutations
from sheetgen.rules.topics.attacks import ATTACKS_PER_UNIT
from sheetgen.rules.topics.identity import IS_ALIEN, TRACK
from sheetgen.rules.topics.weapons import USES_NATURAL

# The attribute that each vocation adds to a task that suits it.
_APTITUDES = {
    "Biologist": ("INT", "knowledge"),
    "Knite": ("MND", "combat"),
    "Mechanic": ("INT", "knowledge"),
    "Mercenary": ("STR", "combat"),
    "Nomad": ("AWE", "gut"),
    "Nothing": ("CHA", "gut"),
    "Spie": ("STR", "combat"),
    "Veterinarian": ("INT", "knowledge"),
}


def _remarks(place: str, *sentences: Operand) -> Rule:
    """Those of the sentences that are filled, and then her mutations' own."""
    column = f"Beside {place}"

    def of_mutation(entry: Rule) -> Expr:
        text = f.to_text(f.pick(MUTATIONS[column], entry))
        return mutations.if_known(
            entry, f.when(f.length(text) > 0, f.join(f.pick(MUTATIONS.keys, entry), ": ", text, ". "))
        )

    hers = f.when(f.is_filled(mutations.FIELD.value), f.join(*map(of_mutation, mutations.ENTRIES)))
    return rule(column, f.typed_text(f.join(*(part for text in sentences for part in (text, " ")), hers)))


_MARTIAL_ARTS = f.when(
    f.is_blank(armour.DEF.typed) & (f.or_else(armour.MARTIAL_ARTS_DEF, 0) > 0),
    f.join("DEF includes ", armour.MARTIAL_ARTS_DEF, " for martial arts, while she is unarmoured."),
)
_OTHER_EXPERTISE = f.when(
    combat_expertise.HAS_ANY,
    f.join(
        "Where an expertise suits a weapon but is not counted, add ",
        combat_expertise.PER_RANK,
        " a rank to the roll and to Max.",
    ),
)
_UNUSED_RATE = f.when(
    IS_ALIEN & f.is_filled(ATTACKS_PER_UNIT.typed) & ~USES_NATURAL,
    "Her Attacks cell is for natural attacks, and she lists none.",
)
_APTITUDE = f.first(
    *(
        (TRACK.holds(vocation), f"Add her {name} to a {kind} task that suits her vocation.")
        for vocation, (name, kind) in _APTITUDES.items()
    )
)

REMARKS = {
    "rolls": _remarks("rolls"),
    "combat": _remarks(
        "combat", _MARTIAL_ARTS, *(worn.left_off.text for worn in armour.WORN), _OTHER_EXPERTISE, _UNUSED_RATE
    ),
    "tasks": _remarks("tasks", _APTITUDE),
}

TOPIC = Topic("Remarks", results={"remarks": PageOnly(REMARKS)})
