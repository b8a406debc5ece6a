"""What each ability means in a fight. These are model-labelled, since the book only rates most."""

EFFECTS = {
    "Flying": "can fight from the air",
    "Burrowing": "can move underground",
    "No Tools": "uses no weapons or devices",
    "Psionic": "attacks the mind; targets save against psionics",
    "Ambusher": "whoever fails an ambush roll may lose up to 3 units",
    "Traps": "prepares the ground beforehand",
    "Poisonous": "targets save against poison",
    "Packs": "hunts with a few of her kind",
    "Herds": "keeps among many of her kind",
    "Swarms": "comes in great numbers",
    "Android": "built in her maker's image",
    "Combot": "built for combat",
    "Heavy Offensive": "the heaviest combot; can attack while evading",
    "Disregard Base Race": "ignores commands from her maker's kind",
    "Antigrav": "floats and flies",
    "Over-ride Interrupt": "resists robotic override, and loss of control",
}
