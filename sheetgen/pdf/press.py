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
from contextlib import ExitStack, suppress
from functools import partial
from queue import SimpleQueue

from sheetgen.pdf.jobs import Job, Laid
from sheetgen.problems import Problem, SheetgenError
from sheetgen.steps import Steps

_PAGES_A_WORKER = 20  # fewer do not repay its start-up
_MOST_WORKERS = 8


class Press:
    def __init__(self, pages: int = 0, workers: int | None = None, steps: Steps | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        worth = min(cores, _MOST_WORKERS, -(-pages // _PAGES_A_WORKER)) if pages > _PAGES_A_WORKER else 0
        self._workers = worth if workers is None or not pages else workers
        self._steps = steps or Steps()
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._stack = ExitStack()

    def __enter__(self) -> Press:
        """Starts the workers at once, so that they load WeasyPrint while the jobs are prepared."""
        if self._workers:
            with ExitStack() as stack:
                # WeasyPrint leaves copies of fonts behind when it is stopped.
                scratch = stack.enter_context(
                    tempfile.TemporaryDirectory(prefix="sheetgen-", ignore_cleanup_errors=True)
                )
                self._threads = ThreadPoolExecutor(self._workers)
                stack.callback(self._threads.shutdown, cancel_futures=True)
                for _ in range(self._workers):
                    worker = _start(scratch)
                    stack.callback(_stop, worker)
                    self._idle.put(worker)
                self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def run(self, jobs: Iterable[Job]) -> Iterator[Laid]:
        """The results in order. Workers begin on each job as soon as it is made."""
        if self._workers:
            waits: list[Callable[[], Laid]] = [
                self._threads.submit(self._in_worker, job).result for job in jobs
            ]
        else:
            from sheetgen.pdf.layout import lay_out

            waits = [partial(lay_out, job) for job in jobs]
        self._steps.expect(len(waits))
        return self._in_order(waits)

    def _in_order(self, waits: list[Callable[[], Laid]]) -> Iterator[Laid]:
        while waits:
            laid = waits.pop(0)()
            self._steps.done()
            yield laid

    def _in_worker(self, job: Job) -> Laid:
        worker = self._idle.get()
        assert worker.stdin and worker.stdout
        try:
            with suppress(OSError):  # a worker that could not start has its reason waiting
                pickle.dump(job, worker.stdin)
                worker.stdin.flush()
            result: Laid | SheetgenError = pickle.load(worker.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError) as error:
            raise SheetgenError(
                Problem("a process that lays out pages stopped unexpectedly. Nothing was written.")
            ) from error
        finally:
            self._idle.put(worker)
        if isinstance(result, SheetgenError):
            raise result
        return result


def _start(scratch: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "sheetgen.pdf.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": scratch},
        # Out of reach of Ctrl-C, which is for us to act on.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    with suppress(OSError), worker:  # closes the pipes and waits
        pass
