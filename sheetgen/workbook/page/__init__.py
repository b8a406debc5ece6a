"""A tab that shows one persona as her sheet does. Its picker chooses who."""
