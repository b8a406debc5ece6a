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

_REPLY = re.compile(r"\s*([1-9])\.?[\s,]*(a|all)?\s*", re.IGNORECASE)


class Questioner:
    """Questions are alike if their first answers come from the same file, and they have as many."""

    def __init__(self) -> None:
        self._for_the_rest: dict[tuple[Path | None, int], int] = {}

    def __call__(self, question: Question) -> Answer:
        answers = question.answers
        kind = answers[0].file, len(answers)
        if kind in self._for_the_rest:
            answer = answers[self._for_the_rest[kind]]
            terminal.say(f"{question} Answered alike: {answer}.", err=True)
            return answer
        terminal.say(f"\n{question}", err=True)
        for number, answer in enumerate(answers, 1):
            terminal.say(f"  {number}. {answer}", err=True)
        numbers = either([str(number + 1) for number in range(len(answers))])
        otherwise = 'add "all" to answer the rest alike' if answers[1:] else "or press Ctrl+C to stop"
        while True:
            reply = _REPLY.fullmatch(click.prompt(f"Your answer ({numbers}; {otherwise})", err=True))
            if reply and (at := int(reply[1]) - 1) < len(answers):
                if reply[2]:
                    self._for_the_rest[kind] = at
                return answers[at]
