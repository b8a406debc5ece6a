"""What is only printed: her looks, skills, notes and portrait."""

from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import Line, Prose, ProseList
from sheetgen.rules.schema.topic import Topic

_PRINTED = "Any text. It is printed on her sheet."

DESCRIPTION = Field("Description", Prose(), _PRINTED, also=["Desc"], width=30)
SKILLS = Field("Skills", ProseList(), _PRINTED, also=["Skill"], width=30)
NOTES = Field("Notes", Prose(), _PRINTED, also=["Note"], width=40)
REFEREE_NOTES = Field(
    "Referee Notes",
    Prose(),
    "For your eyes only. It is never in the group's files, or on a player's sheet.",
    since=2,
    width=30,
    secret=True,
)
AGE = Field("Age", Line(), _PRINTED, since=2, rare=True)
HITE = Field("Hite", Line(), _PRINTED, also=["Height"], since=2, rare=True)
WATE = Field("Wate", Line(), _PRINTED, also=["Weight"], since=2, rare=True)
PORTRAIT = Field(
    "Portrait",
    Line(),
    "A JPEG, PNG or WebP file in the folder of this workbook.",
    also=["Picture", "Image", "Photo"],
    width=16,
)

TOPIC = Topic("Text", fields=[DESCRIPTION, SKILLS, NOTES, REFEREE_NOTES, PORTRAIT, AGE, HITE, WATE])
