"""How far a long piece of work has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # called with the steps done and the steps in all


class Steps:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._done = self._total = 0

    def expect(self, steps: int) -> None:
        self._total += steps
        self.done(0)

    def done(self, steps: int = 1) -> None:
        self._done += steps
        if self._progress:
            self._progress(self._done, self._total)
