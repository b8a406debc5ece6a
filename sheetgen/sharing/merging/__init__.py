"""Brings the editions of several files together as one roster."""
