"""A layout process: pickled jobs on standard input, pickled results on standard output."""

import ctypes.util
import gc
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from sheetgen.pdf.layout.pango import load_weasyprint
from sheetgen.pdf.workers.jobs import Job, JobResult
from sheetgen.problems import SheetgenError

_MOST_UNCOLLECTED_HTML = 300_000  # letters, which leave about 120 MB of garbage


def main() -> None:
    gc.disable()  # collecting seldom saves a third of the time
    jobs, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not mix with the results
    # The end of either pipe means that sheetgen has finished, or has been stopped.
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), results:
        answer, uncollected = _start(), 0
        gc.freeze()
        while True:
            job = pickle.load(jobs)
            uncollected += len(job.html)
            if uncollected > _MOST_UNCOLLECTED_HTML:
                gc.collect()
                uncollected = len(job.html)
            try:
                pickle.dump(answer(job), results)
            except SheetgenError as error:
                pickle.dump(error, results)
            results.flush()


def _start() -> Callable[[Job], JobResult | SheetgenError]:
    """What answers each job. Without Pango, every answer is the error that says so."""
    _skip_searches_for_libraries()
    try:
        load_weasyprint()
    except SheetgenError as error:
        reason = error
        return lambda _job: reason
    from sheetgen.pdf.layout.html_to_pdf import lay_out

    return lay_out


def _skip_searches_for_libraries() -> None:
    """WeasyPrint tries each system's name for Pango, and on Linux each miss runs a compiler to search for it.

    This patch lasts as long as the process, so only a worker may make it.
    """
    with suppress(OSError):
        ctypes.CDLL("libpangoft2-1.0.so.0")  # Linux's name finds it, so no search is needed
        ctypes.util.find_library = lambda name: None


if __name__ == "__main__":
    main()
