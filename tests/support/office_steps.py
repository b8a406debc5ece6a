"""Edits a workbook in LibreOffice: office_steps.py WORKBOOK STEPS, with STEPS as JSON. Needs python3-uno."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        try:
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
        else:
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    raise TimeoutError("LibreOffice did not start")


def do(book, action, *arguments):
    roster = book.Sheets.getByName("Roster")
    match action, arguments:
        case "type", (tab, cell, text):
            book.Sheets.getByName(tab).getCellRangeByName(cell).FormulaLocal = text
        case "sort", (cells, column):
            fields = uno.Any(
                "[]com.sun.star.table.TableSortField", (TableSortField(Field=column, IsAscending=True),)
            )
            roster.getCellRangeByName(cells).sort(properties(SortFields=fields, ContainsHeader=False))
        case "insert", (row,):
            roster.Rows.insertByIndex(row - 1, 1)
        case "delete", (row,):
            roster.Rows.removeByIndex(row - 1, 1)
        case "move", (cells, to):
            roster.moveRange(
                roster.getCellRangeByName(to).CellAddress, roster.getCellRangeByName(cells).RangeAddress
            )
        case "save", (name,):
            book.storeToURL(Path(name).resolve().as_uri(), properties(FilterName="Calc MS Excel 2007 XML"))
        case _:
            raise ValueError(action)


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    pipe = f"pipe,name=sheetgen{os.getpid()};urp;"
    office = subprocess.Popen(
        ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", f"--accept={pipe}"]
    )
    desktop = connect(pipe)
    try:
        book = desktop.loadComponentFromURL(Path(sys.argv[1]).as_uri(), "_blank", 0, properties(Hidden=True))
        for step in json.loads(sys.argv[2]):
            do(book, *step)
        book.close(True)
    finally:
        desktop.terminate()
        office.wait(60)
