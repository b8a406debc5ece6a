"""A layout process: pickled jobs on standard input, pickled results on standard output."""

import gc
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from sheetgen.pdf.workers.jobs import Job, JobResult
from sheetgen.pdf.workers.quick_start import load_weasyprint_quickly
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
    try:
        load_weasyprint_quickly()
    except SheetgenError as error:
        reason = error
        return lambda _job: reason
    from sheetgen.pdf.layout.html_to_pdf import lay_out

    return lay_out


if __name__ == "__main__":
    main()
