"""Reads a workbook's styles. A cell names its style by number, and a style its font, fill and border."""

from functools import cache

from sheetgen.workbook.file.blueprint import BLACK, Look
from sheetgen.workbook.file.xml_tree import TRUE, Element
from sheetgen.workbook.renewing.open_xml.colours import Colours
from sheetgen.workbook.renewing.open_xml.parts import DamagedFile

# The lists in the part that holds the styles, in the order that they must have.
LISTS = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs",
         "tableStyles", "colors", "extLst")  # fmt: skip
LIST_OF = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
EFFECTS = ("b", "i", "u", "strike")
_PLAIN_FORMATS = {"0": "General", "49": "@"}
_OFF = ("0", "false", "none")


class Looks:
    """The styles as they were when this was made, even if `root` is rebuilt later."""

    def __init__(self, root: Element, theme: Element | None = None) -> None:
        self.lists = {name: list(root.iterfind(f"{{*}}{name}/*")) for name in LISTS}
        self.style_names = {entry.get("xfId"): entry.get("name") for entry in self.lists["cellStyles"]}
        self._colours = Colours(root, theme)
        self.look = cache(self._look)
        self.line_colours = cache(self._line_colours)

    def entry(self, list_name: str, number: int | str) -> Element:
        try:
            return self.lists[list_name][int(number)]
        except (IndexError, ValueError) as error:
            raise DamagedFile from error

    def part(self, style_id: int, key: str) -> Element:
        """A style's font, fill or border, for the `key` "fontId", "fillId" or "borderId"."""
        return self.entry(LIST_OF[key], self.entry("cellXfs", style_id).get(key, 0))

    def font_size(self, style_id: int) -> float:
        size = self.part(style_id, "fontId").find("{*}sz")
        return 0 if size is None else float(size.get("val", 0))

    def shows_as_typed(self, style_id: int) -> bool:
        """Whether it has no number format to speak of, and no tick box."""
        style = self.entry("cellXfs", style_id)
        codes = _PLAIN_FORMATS | {
            each.get("numFmtId"): each.get("formatCode") for each in self.lists["numFmts"]
        }
        is_plain = codes.get(style.get("numFmtId", "0")) in _PLAIN_FORMATS.values()
        return is_plain and style.find("{*}extLst") is None

    def rule_colours(self, rule: Element) -> tuple[str, str]:
        """The text colour and the fill that a colour rule gives. A bar's colour counts as its fill."""
        bar_colour = rule.find("{*}dataBar/{*}color")
        if bar_colour is not None:
            return BLACK, self._colours.digits(bar_colour)
        style = self.entry("dxfs", rule.get("dxfId")) if rule.get("dxfId") else rule.find("{*}dxf")
        if style is None:
            return BLACK, ""
        text_colour = self._colours.digits(style.find("{*}font/{*}color"))
        return text_colour or BLACK, self._colours.digits(style.find(".//{*}bgColor"))

    def _look(self, style_id: int) -> Look:
        font = self.part(style_id, "fontId")
        effects = [effect for effect in EFFECTS if _is_on(font.find(f"{{*}}{effect}"))]
        protection = self.entry("cellXfs", style_id).find("{*}protection")
        return Look(
            text_colour=self._colours.digits(font.find("{*}color")) or BLACK,
            fill=self._fill(self.part(style_id, "fillId")),
            effects=" ".join(effects),
            is_input=protection is not None and protection.get("locked", "1") not in TRUE,
        )

    def _fill(self, fill: Element) -> str:
        if fill.find("{*}gradientFill") is not None:
            return "gradient"
        pattern = fill.find("{*}patternFill")
        if pattern is None or pattern.get("patternType", "none") == "none":
            return ""
        return self._colours.digits(pattern.find("{*}fgColor")) or BLACK

    def _line_colours(self, style_id: int) -> set[str]:
        lines = [side for side in self.part(style_id, "borderId") if side.get("style", "none") != "none"]
        return {self._colours.digits(line.find("{*}color")) or BLACK for line in lines}


def _is_on(effect: Element | None) -> bool:
    return effect is not None and effect.get("val") not in _OFF
