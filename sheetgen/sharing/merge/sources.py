"""Knows a roster file again. A workbook remembers each one that went into it, under a key."""

from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import digest
from sheetgen.sharing.merge.versions import Kind, Version, read_version


def source_key(snapshot: Snapshot, memory: Memory) -> str | None:
    """A roster file is a remembered one if it has its name, and still has half of its personas."""
    for key, source in memory.sources.items():
        if key.startswith(_name_digest(snapshot)):
            kept = read_version(snapshot, None, Kind.ROSTER_FILE, source).records.keys() & source.keys()
            if 2 * len(kept) >= max(len(contents.personas_in(source)), 1):
                return key
    return None


def new_source_key(version: Version) -> str:
    """Its foes are left out, since the group's workbook has this key too."""
    players = [id for id in version.records if matching.player(version.texts[id])]
    return f"{_name_digest(version.snapshot)}.{digest(sorted(players or version.records))}"


def _name_digest(snapshot: Snapshot) -> str:
    # The True tells it from the digest of a campaign's name. Old workbooks hold these digests.
    return digest(snapshot.path.absolute().name.casefold(), True)
