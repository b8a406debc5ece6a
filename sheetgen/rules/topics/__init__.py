"""The game, a topic to a module."""
