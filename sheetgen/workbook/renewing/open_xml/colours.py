"""Each program spells a colour its own way: by its digits, by its place in a palette, or by the theme."""

from openpyxl.styles.colors import COLOR_INDEX

from sheetgen.workbook.file.blueprint import BLACK
from sheetgen.workbook.file.xml_tree import Element

WHITE = "FFFFFF"
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{at}" for at in range(1, 7)), "hlink", "folHlink")
_SYSTEM_COLOURS = {"64": BLACK, "65": WHITE}  # these follow any palette


class Colours:
    def __init__(self, styles: Element, theme: Element | None) -> None:
        own_palette = [colour.get("rgb", "") for colour in styles.iterfind("{*}colors/{*}indexedColors/*")]
        palette = {str(at): rgb[-6:].upper() for at, rgb in enumerate(own_palette or COLOR_INDEX)}
        self._palette = _SYSTEM_COLOURS | palette
        self._theme = {"0": WHITE, "1": BLACK}
        for at, name in enumerate(_THEME_ORDER):
            colour = None if theme is None else theme.find(f".//{{*}}clrScheme/{{*}}{name}/*")
            if colour is not None:
                self._theme[str(at)] = colour.get("lastClr", colour.get("val", "")).upper()

    def digits(self, colour: Element | None) -> str:
        """Six hex digits, with the tint after them if it has one. Blank if the colour is automatic."""
        if colour is None:
            return ""
        if colour.get("theme"):
            digits = self._theme.get(colour.get("theme"), f"theme {colour.get('theme')}")
        elif colour.get("indexed"):
            digits = self._palette.get(colour.get("indexed"), "")
        else:
            digits = colour.get("rgb", "")[-6:].upper()
        has_tint = colour.get("tint", "").strip("-0.") != ""
        return f"{digits} {colour.get('tint')}" if has_tint else digits
