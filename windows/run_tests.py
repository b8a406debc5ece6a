"""run_tests.py [PYTEST ARGUMENT...]: the project's tests, on Windows Python under Wine."""

import subprocess
import sys

from downloads import ROOT, WORK, fetch_wheels
from wine import fresh_windows

if __name__ == "__main__":
    fetch_wheels(wheels := WORK / "test-wheels", "--extra", "dev")
    with fresh_windows() as windows:
        python = windows.install(wheels, "[dev]") / "python.exe"
        command = windows.command(python, "-u", "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:])
        # Linux's byte code stays as it is. Under Wine, Python cannot print to a file, so it gets a pipe.
        environment = windows.environment | {"PYTHONPYCACHEPREFIX": "C:\\pycache"}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as tests:
            while chunk := tests.stdout.read1():
                print(chunk.decode(errors="replace"), end="", flush=True)
    sys.exit(tests.returncode)
