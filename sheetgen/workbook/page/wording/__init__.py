"""The text on a persona's page, as expressions, so that it follows what she types.

Each piece is blank when she has nothing for it, and then leaves no gap. `steps` has the means to build them.
"""
