"""The processes that lay out pages side by side."""
