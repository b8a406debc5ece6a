"""A layout process: pickled jobs on standard input, pickled results on standard output."""

import ctypes.util
import gc
import os
import pickle
import re
import sys
from contextlib import suppress

from sheetgen.pdf.pango import load_weasyprint
from sheetgen.problems import SheetgenError

_NOT_A_LINUX_NAME = r"^lib|-\d$|-0\.0$"


def main() -> None:
    gc.disable()  # collecting once a job, not all along, saves a quarter of the time
    if sys.platform == "linux":
        # WeasyPrint also tries other systems' library names, and each miss runs the compiler.
        find = ctypes.util.find_library
        ctypes.util.find_library = lambda name: None if re.search(_NOT_A_LINUX_NAME, name) else find(name)
    jobs, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not mix with the results
    # The end of either pipe means that sheetgen has finished, or has been stopped.
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), results:
        try:
            load_weasyprint()
            from sheetgen.pdf.layout import lay_out

            gc.freeze()
            while True:
                pickle.dump(lay_out(pickle.load(jobs)), results)
                results.flush()
                gc.collect()
        except SheetgenError as error:
            pickle.dump(error, results)


if __name__ == "__main__":
    main()
