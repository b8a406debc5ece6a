"""The Python API: each function takes files or a roster, and writes what one command writes."""
