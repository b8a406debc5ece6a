"""The one list that drives the Roster, the Rules tab, the checks, JSON and the template variables."""

from sheetgen.rules.topics import (
    abilities,
    adjustments,
    armour,
    attack_table,
    attacks,
    attributes,
    body,
    combat_ratio,
    description,
    even_match,
    gear,
    identity,
    levels,
    load,
    movement,
    mutations,
    robots,
    rolls,
    tasks,
    weapons,
)

TOPICS = [
    identity.TOPIC,
    levels.TOPIC,
    attributes.TOPIC,
    body.TOPIC,
    armour.TOPIC,
    movement.TOPIC,
    attack_table.TOPIC,
    weapons.TOPIC,
    attacks.TOPIC,
    adjustments.TOPIC,
    abilities.TOPIC,
    mutations.TOPIC,
    rolls.TOPIC,
    tasks.TOPIC,
    gear.TOPIC,
    load.TOPIC,
    robots.TOPIC,
    combat_ratio.TOPIC,
    even_match.TOPIC,
    description.TOPIC,
]
FIELDS = {field.header: field for topic in TOPICS for field in topic.fields}
RESULTS = {key: shape for topic in TOPICS for key, shape in topic.results.items()}
