"""The variables that templates get: plain text, lists and dicts, so that a template can do no harm.

persona.py has what every page knows of a persona. sheet.py, card.py, encounter.py and blank.py each add what
their page needs. measuring.py and fitting.py say how much room a text takes.
"""
