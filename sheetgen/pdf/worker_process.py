"""A layout process: pickled jobs on standard input, pickled results on standard output."""

import gc
import os
import pickle
import sys
from contextlib import suppress

from sheetgen.pdf.quick_start import load_weasyprint_quickly
from sheetgen.problems import SheetgenError

_MOST_UNCOLLECTED_HTML = 300_000  # letters, which leave about 120 MB of garbage


def main() -> None:
    gc.disable()  # collecting seldom saves a third of the time
    jobs, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not mix with the results
    # The end of either pipe means that sheetgen has finished, or has been stopped.
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), results:
        try:
            load_weasyprint_quickly()
            from sheetgen.pdf.layout import lay_out

            gc.freeze()
            uncollected = 0
            while True:
                job = pickle.load(jobs)
                uncollected += len(job.html)
                if uncollected > _MOST_UNCOLLECTED_HTML:
                    gc.collect()
                    uncollected = len(job.html)
                pickle.dump(lay_out(job), results)
                results.flush()
        except SheetgenError as error:
            pickle.dump(error, results)


if __name__ == "__main__":
    main()
