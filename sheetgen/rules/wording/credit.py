"""The credit that the game's licence asks for."""

CREDIT = (
    "EXP, the Game of Technological Chaos, by Hugh MacLeod (rules.expgame.com, CC BY-SA 4.0). "
    "sheetgen is unofficial."
)
