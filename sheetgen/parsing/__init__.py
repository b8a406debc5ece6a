"""The text of one cell, as people type it. Knows nothing of files."""
