"""The former name of Workers, until building.py has switched."""

from sheetgen.pdf.workers import Workers

Press = Workers
