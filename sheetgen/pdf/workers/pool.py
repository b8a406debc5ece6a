"""Runs layout jobs, here or in worker processes.

The workers are plain subprocesses. Unlike multiprocessing's, they never import the calling script again,
and they start the same way on every system.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue

from sheetgen.pdf.layout.pango import load_weasyprint
from sheetgen.pdf.layout.windows import temporary_folder
from sheetgen.pdf.workers.jobs import Job, JobResult
from sheetgen.problems import Problem, SheetgenError
from sheetgen.steps import Steps

_PAGES_A_WORKER = 25  # fewer do not repay its start-up
_MOST_WORKERS = 8
_Process = subprocess.Popen[bytes]
_started_early: list[_Process] = []


@contextmanager
def head_start() -> Iterator[None]:
    """Starts the first worker now, so that it loads WeasyPrint while the roster is read."""
    with ExitStack() as stack:
        if not _can_lay_out_here():
            _started_early.append(stack.enter_context(_process()))
            stack.callback(_started_early.clear)
        yield


class Workers:
    """`count` is None for as many as `pages` repay, and 0 to lay out in this process."""

    def __init__(self, pages: int = 0, count: int | None = None, steps: Steps | None = None) -> None:
        self._count = _worth_starting(pages) if count is None or not pages else count
        self._steps = steps or Steps()
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._stack = ExitStack()

    def __enter__(self) -> Workers:
        """Starts the workers at once, so that they load WeasyPrint while the jobs are prepared."""
        if self._count:
            with ExitStack() as stack:
                self._threads = ThreadPoolExecutor(self._count)
                stack.callback(self._threads.shutdown, cancel_futures=True)
                for _ in range(self._count):
                    worker = _started_early.pop() if _started_early else stack.enter_context(_process())
                    stack.callback(worker.kill)  # which frees the thread that waits for it
                    self._idle.put(worker)
                self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, jobs: Iterable[Job]) -> Iterator[JobResult]:
        """The results in order. Workers begin on each job as soon as it is made."""
        if self._count:
            waits: list[Callable[[], JobResult]] = [
                self._threads.submit(self._in_worker, job).result for job in jobs
            ]
        else:
            load_weasyprint()
            from sheetgen.pdf.layout.html_to_pdf import lay_out

            waits = [partial(lay_out, job) for job in jobs]
        self._steps.expect(len(waits))
        return self._in_order(waits)

    def _in_order(self, waits: list[Callable[[], JobResult]]) -> Iterator[JobResult]:
        while waits:
            result = waits.pop(0)()
            self._steps.done()
            yield result

    def _in_worker(self, job: Job) -> JobResult:
        worker = self._idle.get()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(job, worker.stdin)
            worker.stdin.flush()
            result: JobResult | SheetgenError = pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise SheetgenError(
                Problem("a process that lays out pages stopped unexpectedly. Nothing was written.")
            ) from error
        finally:
            self._idle.put(worker)
        if isinstance(result, SheetgenError):
            raise result
        return result


def _can_lay_out_here() -> bool:
    return "weasyprint" in sys.modules


def _worth_starting(pages: int) -> int:
    if pages <= _PAGES_A_WORKER and _can_lay_out_here():
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS, -(-pages // _PAGES_A_WORKER))


@contextmanager
def _process() -> Iterator[_Process]:
    # WeasyPrint leaves copies of fonts behind when it is stopped.
    with tempfile.TemporaryDirectory(
        prefix="sheetgen-", dir=temporary_folder(), ignore_cleanup_errors=True
    ) as scratch:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "sheetgen.pdf.workers.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": scratch},
            # Out of reach of Ctrl-C, which is for us to act on.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            yield worker
        finally:
            worker.kill()
            with suppress(OSError), worker:  # closes the pipes and waits
                pass
