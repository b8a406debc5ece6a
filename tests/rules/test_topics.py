from sheetgen.formula.nodes import Column, Constant, Input, nodes_behind
from sheetgen.rules.all_topics import FIELDS, RESULTS
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.shapes import expressions


def test_a_topic_lists_every_input_and_table_that_a_rule_uses():
    """One that no topic lists would be blank for everyone, without a word."""
    nodes, listed = nodes_behind([MESSAGE, *expressions(RESULTS)]), Rulebook().columns
    assert {node.name for node in nodes if isinstance(node, Input)} - FIELDS.keys() == set()
    used = (node.column if isinstance(node, Constant) else node for node in nodes)
    assert [node.name for node in used if isinstance(node, Column) and node not in listed] == []
