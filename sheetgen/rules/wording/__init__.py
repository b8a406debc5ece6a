"""Figures as words."""
