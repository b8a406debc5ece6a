"""The roster that `sheetgen init` writes."""

STARTER = """\
Name,Player,Family,Genus,Vocation,Level,EXPS,AWE,CHA,CON,DEX,INT,MND,STR,HPM,DEF,Move,Weapon 1,Attack Type 1,Damage 1,Abilities,Mutations,Skills,Equipment,Notes
Tamsin Rook,Ana,Anthro,Avarian,Spie,2,,13,11,12,15,12,10,11,38,,,Lazer Pistol,,,,Chameleon,Lockpicking; Disguise,Rope; Lantern,Change these rows and add your own.
Brakka,Ben,Anthro,Ursidae,Mercenary,,2400,9,8,16,11,9,10,17,52,,,Axe,,,,,Tracking,Tent; Rations,With Level blank her EXPS set it.
Gutter Maw,,Alien,,,2,,11,4,12,13,3,6,14,28,590,7,Bite,Strike,2d6,No Tools; Packs,,,,No Player makes a referee persona.
"""  # noqa: E501
