"""Prints the seconds that a running LibreOffice takes to open and recalculate a workbook.

Run it with the Python that has uno: recalculate.py PROFILE-URL WORKBOOK
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

profile, workbook = sys.argv[1:]
pipe = f"pipe,name=sheetgen-bench-{os.getpid()};urp;"
office = subprocess.Popen(
    ["soffice", f"-env:UserInstallation={profile}", "--headless", "--norestore", f"--accept={pipe}"],
    stdout=subprocess.DEVNULL,
    stderr=subprocess.DEVNULL,
)
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
for _ in range(600):
    with suppress(NoConnectException):
        remote = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        break
    time.sleep(0.1)
desktop = remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
hidden = (PropertyValue(Name="Hidden", Value=True),)
# An empty document loads Calc itself, which is part of LibreOffice's own start.
desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, hidden).close(True)

start = time.perf_counter()
document = desktop.loadComponentFromURL(Path(workbook).resolve().as_uri(), "_blank", 0, hidden)
document.calculate()
print(time.perf_counter() - start)

with suppress(Exception):  # the bridge goes down with the program
    desktop.terminate()
office.wait()
