"""What the book, its older editions and its players call the things in the catalogues."""

# Word for word.
BOOK_SPELLING = {
    "laser": "lazer",
    "saber": "sabre",
    "light": "lite",
    "disruptor": "disrupter",
    "cannon": "canon",
    "defense": "defence",
    "armor": "armour",
    "fiber": "fibre",
    "odor": "odour",
    "flotto": "full auto",
    "sotto": "semi auto",
    "automatic": "auto",
    "built": "",
    "in": "",
}

# Whole names, beside those in a catalogue's own "Also called" column.
OTHER_NAMES = {
    "Fist, paw": "Fist; Fists; Paw; Unarmed; Punch",
    "Foot, hoof": "Foot; Hoof; Kick",
    "Furs/Skins": "Furs; Skins",
    "Studded": "Studded Leather",
    "Chain": "Chain Mail",
    "Ring": "Ring Mail",
    "Scale": "Scale Mail",
    "Splint": "Splint Mail",
    "Banded": "Banded Mail",
    "Plate": "Plate Mail",
    "Powered": "Powered Biomech",
    "Net or Cloak": "Net; Cloak",
    "Arespirosis": "Non Breathing",
    "Dermatofortia": "Skin Structure Change",
    "Disgorgimorphia": "Wate Manipulation",
    "Electrocusis": "Electric Shock",
    "Extrasensory Perception": "Extra Sensory Projection; ESP",
    "Kapnogenesis": "Smoke Screen",
    "Laryngoclasia": "Sonar Attack",
    "Neuroemesis": "Repulsion Field Generation",
    "Philoprojection": "Sociability Field Generation",
    "Physiostasis": "Mental Physiostasis",
    "Psychopenia": "Mental Defenselessness; Mental Defencelessness",
    "Scalomorphia": "Size Manipulation",
    "Sonoclasia": "Sonic Attack",
    "Sonomimesis": "Sonic Reproduction",
    "Tear Away Body Parts": "Tear Away Body Part",
    "Technoclasia": "Weapon Discharging",
}

GENERA = (
    *("Aquarian", "Avarian", "Canine", "Equine", "Feline", "Florian"),
    *("Humanoid", "Insectoid", "Purestrain", "Reptilian", "Rodentia", "Ursidae"),
)
