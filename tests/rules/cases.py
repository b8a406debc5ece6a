"""Personas with their right figures: the book's three worked examples, roundings and every kind of factor.

Each case is her cells, her attack table, her tool table, and (pluses, multiplier, CR, EXPS).
A table is Strike, Fling and Shoot, each as (Skilled, Raw, Max, Force).
"""

# fmt: off
CASES = [
    (
        "Name=Book Spie, Vocation=Spie, Level=2, AWE=12, CHA=11, CON=12, DEX=10, INT=12, MND=14, "
        "STR=16",
        ((196, 49, 821, 8), (156, 39, 806, 4), (190, 48, 865, 0)),
        None,
        (19, 0.375, 7.125, 991),
    ),
    (
        "Name=Book Alien, Family=Alien, Level=2, AWE=10, CHA=10, CON=12, DEX=15, INT=3, MND=8, STR=22, "
        "HPM=120, DEF=668, Move=12, Weapon 1=Resin spit, Attack Type 1=Fling, Damage 1=2d10, "
        "Abilities=No Tools; Packs",
        (None, (170, 17, 920, 2), None),
        None,
        (40, 0.625, 25.0, 5500),
    ),
    (
        "Name=Book Robot, Family=Robot, Level=3, AWE=12, CHA=10, CON=14, DEX=12, INT=10, STR=16, "
        "HPM=130, Weapon 1=Built-in pistol, Attack Type 1=Shoot, Damage 1=2d10",
        ((206, 0, None, 16), (200, 0, None, 8), (170, 0, None, 0)),
        None,
        (44, 1.25, 55.0, 12650),
    ),
    (
        "Name=Odd Numbers, Vocation=Knite, Level=1, AWE=8, CHA=7, CON=7, DEX=14, INT=9, MND=21, STR=9, "
        "HPM=21",
        ((129, 33, 754, 5), (121, 25, 771, 3), (182, 55, 857, 0)),
        None,
        (20, 0.75, 15.0, 1815),
    ),
    (
        "Name=Anti, Vocation=Anti-Knite, Level=6, AWE=9, CHA=20, CON=9, DEX=16, INT=12, MND=18, STR=9, "
        "HPM=41, DEF=775, Weapon 1=Glow blade, Attack Type 1=Strike, Damage 1=4d6, CR Attribute=CHA",
        ((289, 73, 914, 5), (283, 57, 933, 3), (354, 107, 1029, 0)),
        None,
        (66, 4.6875, 309.375, 43622),
    ),
    (
        "Name=Civilian, Vocation=Nothing, Level=1, AWE=6, CHA=6, CON=6, DEX=6, INT=6, MND=6, STR=6, "
        "HPM=6, DEF=400, Move=2",
        ((80, 0, 705, 3), (68, 0, 718, 2), (92, 0, 767, 0)),
        None,
        (1, 0.001953125, 0.001953125, 1),
    ),
    (
        "Name=Two Guns, Vocation=Mercenary, Level=4, AWE=11, CHA=9, CON=13, DEX=23, INT=15, MND=10, "
        "STR=9, HPM=46, HPS=12, DEF=1000, Move=15, Weapon 1=Chatter gun, Attack Type 1=Flotto, "
        "Damage 1=2d10, Weapon 2=Mortar, Attack Type 2=Area Shoot, Damage 2=5d10+20",
        ((330, 330, 955, 5), (336, 336, 986, 3), (442, 442, 1117, 0)),
        None,
        (67, 79.1015625, 5299.8046875, 593579),
    ),
    (
        "Name=Siege Engine, Family=Robot, Level=2, AWE=15, CHA=11, CON=23, DEX=15, INT=17, STR=20, "
        "HPM=460, DEF=950, Weapon 1=Time lance, Attack Type 1=Chrono, Damage 1=1d6+1d4, Attacks=7, "
        "Abilities=Combot; Heavy Offensive; Antigrav",
        ((280, 0, None, 20), (250, 0, None, 10), (235, 0, None, 0)),
        None,
        (85, 519.75, 44178.75, 24740100),
    ),
    (
        "Name=Schooled Flier, Family=Alien, Vocation=Nomad, Level=3, AWE=14, CHA=10, CON=9, DEX=13, "
        "INT=16, MND=9, STR=7, HPM=24, DEF=500, Move Air=11, Weapon 1=Mind spike, "
        "Attack Type 1=Psionic, Attacks=1/2, Abilities=Psionic, Extra Pluses=3, Extra Multiplier=0.9",
        ((100, 10, 800, 3), None, None),
        ((196, 49, 821, 4), (186, 47, 836, 2), (244, 61, 919, 0)),
        (18, 0.703125, 12.65625, 1570),
    ),
    (
        "Name=Unfinished Alien, Family=Alien, Level=1, AWE=9, CHA=9, CON=9, DEX=9, INT=9, MND=9, "
        "STR=9",
        ((100, 10, 800, 1), None, None),
        None,
        None,
    ),
    (
        "Name=Armed Alien, Family=Alien, Level=5, AWE=10, CHA=10, CON=10, DEX=10, INT=10, MND=10, "
        "STR=10, HPM=30, DEF=600, Move=6, Move Air=0, Weapon 1=Found gun, Attack Type 1=Shoot, "
        "Damage 1=2d10, With Tools=yes, Abilities=No Tools; Poisonous; Burrowing",
        ((150, 15, 850, 5), None, None),
        ((200, 0, 825, 5), (180, 0, 830, 3), (220, 0, 895, 0)),
        (15, 3.0, 45.0, 5850),
    ),
    (
        "Name=No Threat, Vocation=Biologist, Level=1, AWE=6, CHA=10, CON=10, DEX=6, INT=6, MND=10, "
        "STR=6, HPM=15, DEF=450, Attacks=1/2",
        ((80, 8, 705, 3), (68, 7, 718, 2), (92, 23, 767, 0)),
        None,
        (0, 0.015625, 0.0, 0),
    ),
    (
        "Name=Downed Psion, Vocation=Nomad, Level=1, AWE=10, CHA=10, CON=10, DEX=10, INT=10, MND=10, "
        "STR=10, HPM=30, HPS=0, Weapon 1=Mind spike, Attack Type 1=Psionic",
        ((130, 33, 755, 5), (110, 28, 760, 3), (150, 38, 825, 0)),
        None,
        (6, 0.625, 3.75, 488),
    ),
]
