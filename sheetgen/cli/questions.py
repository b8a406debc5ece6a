"""Puts a sync's questions to the referee at her terminal."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheetgen.cli import terminal
from sheetgen.problems import either

if TYPE_CHECKING:
    from sheetgen import Answer, Question

_REPLY = re.compile(r"\s*(?P<number>[1-9][0-9]?)\.?[\s,]*(?P<all>a|all)?\s*", re.IGNORECASE)

# Questions are alike if their first answers come from one file, and each of the rest is of the same sort.
_Likeness = tuple[Path | None, tuple[bool, ...]]


class Questioner:
    """Asks each question, unless the referee has said to answer those like it all alike."""

    def __init__(self) -> None:
        self._for_the_rest: dict[_Likeness, int] = {}  # the place of the answer among those offered

    def __call__(self, question: Question) -> Answer:
        """Gives her answer."""
        answers = question.answers
        likeness = answers[0].file, tuple(answer.file is None for answer in answers)
        if likeness in self._for_the_rest:
            answer = answers[self._for_the_rest[likeness]]
            terminal.say(f"{question} Answered alike: {answer}.", err=True)
            return answer

        terminal.say(f"\n{question}", err=True)
        for number, answer in enumerate(answers, 1):
            terminal.say(f"  {number}. {answer}", err=True)
        reply = _reply(len(answers))
        chosen = int(reply["number"]) - 1
        if reply["all"]:
            self._for_the_rest[likeness] = chosen
        return answers[chosen]


def _reply(count: int) -> re.Match[str]:
    """Prompts until she types the number of one of so many answers."""
    numbers = either([str(number) for number in range(1, count + 1)])
    otherwise = 'add "all" to answer the rest alike' if count > 1 else "or press Ctrl+C to stop"
    while True:
        reply = _REPLY.fullmatch(click.prompt(f"Your answer ({numbers}; {otherwise})", err=True))
        if reply and int(reply["number"]) <= count:
            return reply
