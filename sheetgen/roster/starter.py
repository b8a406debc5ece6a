"""The roster that `sheetgen init` writes. It types nothing that can be worked out."""

# Without the byte-order mark, Excel saves letters that are not in the system's code page as "?".
STARTER = """\N{BYTE ORDER MARK}\
Name,Player,Family,Genus,Vocation,Level,EXPS,AWE,CHA,CON,DEX,INT,MND,STR,HPM,Armour,DEF,Move,Weapon 1,Attack Type 1,Damage 1,Abilities,Mutations,Interests,Expertise,Equipment,Notes
Tamsin Rook,Ana,,Avarian,Spie,,2800,13,11,12,15,12,10,11,38,Leather,,,Lazer Pistol,,,,Chameleon,Covert-3; Social-2,Lockpicking-3; Disguise-2,Rope (2 kg); Lantern (1 kg),Change these rows and add your own.
Brakka,Ben,,Ursidae,Mercenary,,2400,9,8,16,11,9,10,17,52,Chain,,,Axe,,,,,Combat-4,Tracking-2,Tent (4 kg); Rations,Her EXPS set her level.
Gutter Maw,,Alien,,,2,,11,4,12,13,3,6,14,28,,590,7,Bite,Strike,2d6,No Tools; Packs,,,,,No Player makes a referee persona.
"""  # noqa: E501
