"""The Encounter tab names its personas, so its fights must follow them when they are renamed."""

from collections.abc import Mapping
from dataclasses import replace

from sheetgen.fights.plans import Plans
from sheetgen.sharing.merge import matching
from sheetgen.sharing.merge.versions import Version


def with_new_names(plans: Plans, version: Version, names: Mapping[str, str]) -> Plans:
    """The `plans` of that file, with each persona under the name that `names` has for her id."""
    foes: dict[str, str] = {}
    members: dict[str, str] = {}
    for known in (version.texts, version.base):  # a name in use comes before a former one
        for id, texts in known.items():
            if id in names:
                side = members if matching.player(texts) else foes
                side.setdefault(matching.name(texts), names[id])

    # Where a foe and a member of the party have one name, each list means its own.
    fights = tuple(
        replace(fight, foes=tuple((_renamed(foe, members | foes), count) for foe, count in fight.foes))
        for fight in plans.fights
    )
    party = tuple(_renamed(member, foes | members) for member in plans.party)
    return replace(plans, fights=fights, party=party)


def _renamed(name: str, new_names: Mapping[str, str]) -> str:
    return new_names.get(matching.name_key(name), name)
