"""What only the referee can decide."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from sheetgen.problems import Problem, either


@dataclass(frozen=True)
class Answer:
    """`file` is where the value came from. It is None for an answer that no file holds."""

    value: str
    file: Path | None
    words: str

    def __str__(self) -> str:
        return f"{self.words} in {self.file}" if self.file else self.words


@dataclass(frozen=True)
class Question:
    """`subject` is a persona's name, a row of the rules or a column. `column` is blank for all of it."""

    subject: str
    column: str
    reason: str
    answers: tuple[Answer, ...]

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.subject, self.column)))}: {self.reason}"


Ask = Callable[[Question], Answer | None]


@dataclass
class Asker:
    """Answers from the preferred file, or else by the callback. The rest become `errors`."""

    prefer: Path | None = None
    ask: Ask | None = None
    errors: list[Problem] = field(default_factory=list)

    def prefers(self, file: Path | None) -> bool:
        """A folder of records stands for the files in it."""
        return file is not None and self.prefer in (file, *file.parents)

    def answer(self, question: Question) -> Answer | None:
        preferred = next((answer for answer in question.answers if self.prefers(answer.file)), None)
        if answer := preferred or (self.ask(question) if self.ask else None):
            return answer
        choices = either([str(answer) for answer in question.answers if answer.file])
        ending = f"It is {choices}. Choose with" if question.answers[1:] else f"To go on with {choices}, add"
        self.errors.append(Problem(f"{question} {ending} --prefer FILE, or run sync in a terminal."))
        return None
