"""Edits a workbook in LibreOffice: office_steps.py WORKBOOK STEPS, with STEPS as JSON. Needs python3-uno."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException
from com.sun.star.sheet.CellInsertMode import DOWN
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


def reopened(desktop, book):
    if book:
        book.close(True)
    return desktop.loadComponentFromURL(Path(sys.argv[1]).as_uri(), "_blank", 0, properties(Hidden=True))


def do(book, action, *arguments):
    """All but typing happens on the tab that was last gone to, which at first is the Roster."""
    sheet = book.CurrentController.ActiveSheet
    match action, arguments:
        case "go to", (tab,):
            book.Sheets.getByName(tab).IsVisible = True
            book.CurrentController.ActiveSheet = book.Sheets.getByName(tab)
        case "type", (tab, cell, text):
            book.Sheets.getByName(tab).getCellRangeByName(cell).FormulaLocal = text
        case "unprotect", (tab,):
            book.Sheets.getByName(tab).unprotect("")
        case "sort" | "sort down", (cells, column):
            field = TableSortField(Field=column, IsAscending=action == "sort")
            fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
            sheet.getCellRangeByName(cells).sort(properties(SortFields=fields, ContainsHeader=False))
        case "insert", (row,):
            sheet.Rows.insertByIndex(row - 1, 1)
        case "delete", (row,):
            sheet.Rows.removeByIndex(row - 1, 1)
        case "insert column", (column,):
            sheet.Columns.insertByIndex(column - 1, 1)
        case "delete column", (column,):
            sheet.Columns.removeByIndex(column - 1, 1)
        case "move" | "copy", (cells, to):
            paste = sheet.moveRange if action == "move" else sheet.copyRange
            paste(sheet.getCellRangeByName(to).CellAddress, sheet.getCellRangeByName(cells).RangeAddress)
        case "cut and paste", (cells, to):
            dispatcher = uno.getComponentContext().ServiceManager.createInstance(
                "com.sun.star.frame.DispatchHelper"
            )
            for selected, command in ((cells, ".uno:Cut"), (to, ".uno:Paste")):
                book.CurrentController.select(sheet.getCellRangeByName(selected))
                dispatcher.executeDispatch(book.CurrentController.Frame, command, "", 0, ())
        case "rename tab", (title,):
            sheet.Name = title
        case "copy tab", (title,):
            book.Sheets.copyByName(sheet.Name, title, 1)
        case "delete tab", ():
            book.Sheets.removeByName(sheet.Name)
        case "insert cells", (cells,):
            sheet.insertCells(sheet.getCellRangeByName(cells).RangeAddress, DOWN)
        case "read", (tab, cells):
            return book.Sheets.getByName(tab).getCellRangeByName(cells).DataArray
        case "save unless blank", (name, tab, cells):
            if any(any(row) for row in do(book, "read", tab, cells)):
                do(book, "save", name)
        case "recalculate", ():
            book.calculateAll()
        case "undo all", ():
            while book.UndoManager.isUndoPossible():
                book.UndoManager.undo()
        case "save", (name,):
            book.storeToURL(Path(name).resolve().as_uri(), properties(FilterName="Calc MS Excel 2007 XML"))
        case _:
            raise ValueError(action)
    return None


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    pipe = f"pipe,name=sheetgen{os.getpid()};urp;"
    office = subprocess.Popen(
        ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", f"--accept={pipe}"]
    )
    desktop = connect(pipe)
    try:
        book, results = None, []
        for step in [["reopen"], ["go to", "Roster"], *json.loads(sys.argv[2])]:
            if step == ["reopen"]:
                book = reopened(desktop, book)
            else:
                results.append(do(book, *step))
        print(json.dumps([each for each in results if each]))
        book.close(True)
    finally:
        with suppress(DisposedException):  # the program may be gone before it has answered
            desktop.terminate()
        office.wait(60)
