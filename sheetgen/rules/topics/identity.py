"""Who a persona is: her name, player, family and vocation."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import named
from sheetgen.formula.nodes import Expr, Operand
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema import rows
from sheetgen.rules.schema.fields import Check, Field, Notice
from sheetgen.rules.schema.kinds import Choice, Kind
from sheetgen.rules.schema.named_kinds import Genus, Player, Species, Vocation
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables import ratio_tables
from sheetgen.rules.tables.persona_tables import NONE

NAME = Field(
    "Name",
    Kind(),
    "Her name, different from every other.",
    also=["Persona", "Persona Name", "Character", "Character Name"],
    width=19,
)

PLAYER_FIELD = Field(
    "Player",
    Player(),
    "Who plays her. Blank, GM or NPC makes her a referee persona.",
    also=["Player Name", "Played By"],
    width=11,
)
_PLAYER_TYPED = PLAYER_FIELD.typed
_PLAYER_WORDS = named("Player's words", Player.words(_PLAYER_TYPED), rows.PERSONAS)
_MARKED_REFEREE = Player.has_referee_word(_PLAYER_WORDS)
PLAYER = rule(
    "Player", f.when(f.is_blank(_PLAYER_WORDS), BLANK, f.when(_MARKED_REFEREE, BLANK, _PLAYER_TYPED))
)
_TAKEN_AS_REFEREES = rule(
    "Player note",
    f.when(
        f.is_blank(PLAYER) & f.is_filled(_PLAYER_WORDS),
        f.join(_PLAYER_TYPED, " makes her a referee persona. If a player is meant, type her name alone."),
    ),
)

FAMILY = Field(
    "Family",
    Choice(("Anthro", "Alien", "Robot")),
    "Anthro, Alien or Robot. Blank is Anthro.",
    default="Anthro",
    width=9,
)
IS_ANTHRO: Expr = FAMILY.value.equals("Anthro")
IS_ALIEN: Expr = FAMILY.value.equals("Alien")
IS_ROBOT: Expr = FAMILY.value.equals("Robot")


def by_family(anthro: Operand, alien: Operand, robot: Operand) -> Expr:
    return f.first((IS_ANTHRO, anthro), (IS_ALIEN, alien), otherwise=robot)


GENUS = Field(
    "Genus",
    Genus(FAMILY.header),
    "Canine, Feline or any other text. The book's twelve genera of anthro bring their abilities.",
    also=["Race"],
    width=12,
)
SPECIES = Field(
    "Species",
    Species(GENUS.header, FAMILY.header),
    "Any text, such as Terrier for a Canine.",
    since=2,
    width=12,
    rare=True,
)

VOCATION = Field(
    "Vocation",
    Vocation(ratio_tables.VOCATION.names, FAMILY.header),
    "An anthro needs one. An alien or a robot may have one.",
    also=["Class", "Voc"],
    default=f.when(IS_ANTHRO, BLANK, NONE),
    width=13,
)
NO_VOCATION = VOCATION.value.equals(NONE)
TRACK = rule(
    "Track",
    f.first(
        (VOCATION.value.equals("Anti-Knite"), "Knite"), (NO_VOCATION, FAMILY.value), otherwise=VOCATION.value
    ),
)

IN_PARTY_FIELD = Field(
    "In Party",
    Choice((f.YES, f.NO)),
    "Whether she fights beside the party and shares its EXPS. Blank is yes for a player persona. "
    "The dead are left out.",
    since=3,
    rare=True,
)

TOPIC = Topic(
    "Who",
    fields=[NAME, PLAYER_FIELD, FAMILY, GENUS, SPECIES, VOCATION, IN_PARTY_FIELD],
    results={
        "name": rows.NAME,
        "player": PLAYER,
        "family": FAMILY.value,
        "genus": GENUS.text,
        "species": SPECIES.text,
        "vocation": f.when(NO_VOCATION, BLANK, VOCATION.value),
    },
    checks=[
        Check(NAME, f.is_blank(rows.NAME), "a name"),
        Check(
            VOCATION, FAMILY.value.holds("Anthro") & f.is_blank(VOCATION.typed), "a vocation, for an anthro"
        ),
    ],
    notices=[Notice(PLAYER_FIELD, _TAKEN_AS_REFEREES)],
)
