"""The game, a topic to a module. all_topics.py lists them."""
