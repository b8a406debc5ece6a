"""baseline.py ROSTER.csv OUT.pdf: the least that a sheet printer can do.

Two plain fpdf2 pages a persona, with no rules, templates or embedded fonts. The game author's own program
prints this way, and takes 2.1 times as long.
"""

import csv
import sys
from pathlib import Path

from fpdf import FPDF


class Record(FPDF):
    def heading(self, bold: str, rest: str = "") -> None:
        self.ln(2)
        self.set_font("Helvetica", size=13)
        self.cell(
            h=7, w=0, text=f"**{bold}**  {rest}", markdown=True, fill=True, new_x="LMARGIN", new_y="NEXT"
        )
        self.set_font_size(11)

    def figures(self, *rows: list[str]) -> None:
        with self.table(rows, line_height=6, text_align="CENTER"):
            pass

    def lines_to_the_bottom(self) -> None:
        for y in range(int(self.y) + 8, 265, 8):
            self.line(10, y, 206, y)


if __name__ == "__main__":
    names = ["AWE", "CHA", "CON", "DEX", "INT", "MND", "STR", "SOC", "HPM"]
    pdf = Record(format="letter")
    pdf.set_fill_color(220)
    for her in csv.DictReader(Path(sys.argv[1]).read_text("utf-8").splitlines()):
        values = [her[name] for name in names]
        pdf.add_page()
        pdf.heading(her["Name"], "{Family} {Vocation} level {Level}".format(**her))
        pdf.figures(names, values)
        pdf.heading("COMBAT", "DEF {DEF}  Move {Move}".format(**her))
        pdf.figures(
            ["Type", "Skilled", "Raw", "Max", "Force"],
            *([row, *values[:4]] for row in ("Strike", "Fling", "Shoot")),
        )
        pdf.heading("SKILLS", her["Skills"])
        pdf.heading("NOTES")
        pdf.lines_to_the_bottom()
        pdf.add_page()
        pdf.heading(her["Name"], her["Player"])
        pdf.heading("EQUIPMENT", her["Equipment"])
        pdf.lines_to_the_bottom()
    pdf.output(sys.argv[2])
