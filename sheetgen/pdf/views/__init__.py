"""The variables that templates get: plain text, lists and dicts."""
