"""Replaces or drops the parts that describe the file as it was."""

from sheetgen.workbook.renewing.open_xml.parts import LINKS, PACKAGE
from sheetgen.workbook.renewing.renewal import Renewal

_CORE, _APPLICATION = "docProps/core.xml", "docProps/app.xml"
_CORE_LINK = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
_CORE_TYPE = "application/vnd.openxmlformats-package.core-properties+xml"
_APPLICATION_TYPE = "application/vnd.openxmlformats-officedocument.extended-properties+xml"


def renew_properties(renewal: Renewal) -> None:
    parts = renewal.parts
    parts.unlink_kinds(renewal.old.main, "calcChain", "volatileDependencies", "revisionHeaders", "usernames")
    parts.unlink_kinds(PACKAGE, "core-properties", "extended-properties", "extendedProperties", "thumbnail")
    parts.write(_CORE, renewal.new_parts[_CORE], _CORE_TYPE)
    parts.link(PACKAGE, _CORE_LINK, _CORE)
    parts.write(_APPLICATION, renewal.new_parts[_APPLICATION], _APPLICATION_TYPE)
    parts.link(PACKAGE, f"{LINKS}/extended-properties", _APPLICATION)
