"""cloze solve"""

import sys
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from engine.cli.console import AsJson, Display, Models, Strategies, emit_json, plain_table, show
from engine.cli.suggest import show_best_words
from engine.messages import ClozeError
from engine.questions import LETTERS, NoChoices, Question, parse_question, parse_sentence
from engine.solution import Result, Solution


def solve(
    text: Annotated[
        str, typer.Argument(help="A sentence with ___, then its choices; - reads standard input.")
    ],
    models: Models = None,
    strategies: Strategies = None,
    as_json: AsJson = False,
) -> None:
    """Answer one question. With no choices, list each model's best words for the blank.

    Example: cloze solve "The ___ barked at the van. (A) man (B) dog (C) car"
    """
    text = _standard_input() if text == "-" else text
    try:
        question = parse_question(text)
    except NoChoices:
        show_best_words(parse_sentence(text), models, as_json)
        return
    with Display() as display:
        solution = display.solver().solve(question, models, strategies)
    if as_json:
        emit_json(solution.to_dict())
    else:
        show(*_answer(solution), "", _table(solution), "", *_notes(solution))


def _standard_input() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ClozeError("Standard input is not UTF-8 text.") from error


def _answer(solution: Solution) -> list[Text]:
    question, answer = solution.question, solution.answer
    assert answer  # or `solve` would have raised
    if answer.pick is None:
        tied = " and ".join(LETTERS[index] for index in answer.best)
        return [Text(f"A tie between {tied}", "bold") + Text(f" ({_source(answer)})")]
    filled = question.fillings[answer.pick]
    sentence = Text(filled.text)
    for start, end in filled.spans:
        sentence.stylize("bold blue underline", start, end)
    return [sentence, Text(f"Answer: {LETTERS[answer.pick]}", "bold") + f" ({_source(answer)})"]


def _source(answer: Result) -> str:
    if answer.confidence is None:
        return f"{answer.model}, {answer.strategy}"
    close = ", a close call" if answer.close_call and answer.pick is not None else ""
    return f"{answer.model}, {_percent(answer.confidence)} sure{close}"


def _percent(share: float) -> str:
    return ">99%" if share >= 0.995 else "<1%" if share < 0.005 else f"{share:.0%}"


def _table(solution: Solution) -> Table:
    """A block for each model and strategy, so that ten long choices fit as well as two short."""
    table = plain_table("Model", "Strategy", "Choice", "Score", "Share", numbers_from=3)
    for result in solution.results:
        for index, (score, share) in enumerate(zip(result.scores, result.shares, strict=True)):
            names = ("", "") if index else (result.model, result.strategy)
            choice = _choice(solution.question, result, index)
            table.add_row(*names, choice, f"{score:.2f}", _percent(share))
        table.add_section()
    return table


def _choice(question: Question, result: Result, index: int) -> Text:
    label = f"{LETTERS[index]}. {question.choices[index]}"
    mark = "=" if result.pick is None else "*"
    text = Text(f"{mark} {label}", "bold blue") if index in result.best else Text(f"  {label}")
    return text + Text(" (key)", "green") if index == question.answer else text


def _notes(solution: Solution) -> list[Text]:
    notes = ["Higher scores win: * is a pick, = a tie. Compare scores only within a block."]
    for result in solution.results:
        if result.stand_in:
            members = " and ".join(dict.fromkeys(member.model for member in result.members))
            notes.append(f"combined lacks its best models, so {members} stand in.")
        if result.unknown:
            notes.append(f"{result.model} does not know: {', '.join(result.unknown)}.")
        if result.windowed:
            notes.append(f"{result.model} read only a window around the blank.")
    notes += [skipped.reason for skipped in solution.skipped]
    return [Text(note) for note in dict.fromkeys(notes)]
