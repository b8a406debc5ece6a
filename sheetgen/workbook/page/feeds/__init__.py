"""The formulas by which the Roster reads a page that a player types on.

`ranges` finds a cell, `inputs` feeds her single inputs and her lists, `tallies` adds up Gained, Hits and her
load, and `checks` decides whether the page may show figures.
"""
