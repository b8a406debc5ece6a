"""A tab that shows one persona as her sheet does.

In the group's workbook its cream cells feed the Roster. In the referee's the Roster feeds them.
"""
