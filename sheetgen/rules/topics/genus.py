"""The twelve genera of anthro: what each changes, and her line of abilities."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf, PageOnly
from sheetgen.rules.schema.table import CellType, Heading, Table, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.identity import GENUS, IS_ANTHRO

# These are model-labelled summaries.
_ABILITIES = {
    "Aquarian": "In liquid or zero gravity: Move +50%, and +2 to AWE, CHA, DEX, INT and STR. "
    "Lasts CON hours in air",
    "Avarian": "Triple AWE against ambush. Rare working wings fly at twice her Move, and halve it on land",
    "Canine": "Senses radiation, and where it comes from, at 5 hexes a point of AWE and intensity",
    "Equine": "Gallops at 2.5 × Move, doing nothing else. Leaps STR / 4 hexes, and jumps 1.5 × her hite",
    "Feline": "Sees as well by night as by day. Whoever she ambushes takes her DEX off the ambush roll",
    "Florian": "Double damage from fire, heat, cold and corrosives. Can hold her breath for ever. "
    "Heals twice as fast in sunlight",
    "Humanoid": "Mutates easily, and has no other ability",
    "Insectoid": "Adds a quarter of her MND against psionics, torture and beguiling",
    "Purestrain": "No special ability. A mutation is never a defect, and never shows",
    "Reptilian": "Naked and still, blends in at 10% a point of CHA. Torpor for 1d6 days heals 3 HPS a day, "
    "and halves toxins, radiation, heat and cold",
    "Rodentia": "Familiar terrain does not slow her. Sees 2 × AWE hexes in full darkness",
    "Ursidae": "Frenzy for 2d8 units: 1.5 unarmed Strikes a level (2 to 6), each 1d6 + Force. "
    "Hibernating for 1d6 days heals CON / 2 a day",
}
_UNCHANGED = {"Times": 1, "Plus": 0, "Ambush AWE": 1, "Psionic MND": 0}
_CHANGES: dict[str, dict[str, float]] = {
    "Avarian": {"Ambush AWE": 3},
    "Equine": {"Plus": 3},
    "Feline": {"Times": 1.3},
    "Insectoid": {"Psionic MND": 0.25},
    "Rodentia": {"Times": 1.2},
}
_TELLING_LETTERS = 6  # so that Rodent, Equines and Feline (Lynx) count too

GENERA = Table(
    "Genus",
    "Genera",
    [key("Genus"), *_UNCHANGED, Heading("Starts with", CellType.TEXT), Heading("Abilities", CellType.TEXT)],
    [
        (name, *(_UNCHANGED | _CHANGES.get(name, {})).values(), name[:_TELLING_LETTERS], abilities)
        for name, abilities in _ABILITIES.items()
    ],
    "Times and Plus change an anthro's Move by DEX. Her AWE counts that many times against ambush, "
    "and that part of her MND is added to a psionic save.",
)

_START = f.text_up_to(f.replace(GENUS.typed, " ", ""), _TELLING_LETTERS)
_ROW = rule(
    "Genus row", f.when(IS_ANTHRO & f.is_filled(GENUS.typed), f.search(_START, GENERA["Starts with"]), 0)
)


def of_her_genus(label: str) -> Expr:
    """Her figure in the table. Any other genus, and any other family, changes nothing."""
    return f.when(_ROW > 0, f.pick(GENERA[label], _ROW), _UNCHANGED[label])


GENUS_NAME = f.when(_ROW > 0, f.pick(GENERA.keys, _ROW))
GENUS_ABILITIES = f.when(_ROW > 0, GENERA.text(_ROW, "Abilities"))

TOPIC = Topic(
    "Genus",
    tables=[GENERA],
    results={"genus_details": PageOnly(OnlyIf(GENUS_NAME, {"name": GENUS_NAME, "effect": GENUS_ABILITIES}))},
)
