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
    file_name: str = ""  # what to call the file, if not by its whole path

    def __str__(self) -> str:
        return f"{self.words} in {self.file_name or self.file}" if self.file else self.words


@dataclass(frozen=True)
class Question:
    """`subject` is a persona's name, a row of the rules or a column. `column` is blank for all of it.

    A question about a list is about one `item` of it, and its answers are texts for that item alone.
    """

    subject: str
    column: str
    reason: str
    answers: tuple[Answer, ...]
    item: str = ""

    def __str__(self) -> str:
        title = f"{self.subject}, {self.column}" if self.column else self.subject
        return f"{title}: {self.reason}"


Ask = Callable[[Question], Answer | None]


@dataclass
class Asker:
    """Answers from the preferred file, or else by the callback. The rest become `errors`."""

    prefer: Path | None = None
    ask: Ask | None = None
    errors: list[Problem] = field(default_factory=list)

    def prefers(self, file: Path | None) -> bool:
        """Whether `--prefer` names this file. A folder of records stands for the files in it."""
        return file is not None and self.prefer in (file, *file.parents)

    def answer(self, question: Question) -> Answer | None:
        """None if nobody answers."""
        for answer in question.answers:
            if self.prefers(answer.file):
                return answer
        given = self.ask(question) if self.ask else None
        if given is None:
            self.errors.append(_unanswered(question))
        return given


def _unanswered(question: Question) -> Problem:
    choices = either([str(answer) for answer in question.answers if answer.file])
    ending = f"It is {choices}. Choose with" if question.answers[1:] else f"To go on with {choices}, add"
    return Problem(f"{question} {ending} --prefer FILE, or run sync in a terminal.")
