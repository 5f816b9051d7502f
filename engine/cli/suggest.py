"""What `cloze solve` does with a sentence that has no choices."""

from collections.abc import Sequence

from engine.cli.console import Display, emit_json, plain_table, show
from engine.messages import ClozeError
from engine.models.catalogue import LINE_UP
from engine.models.scorer import Suggestion
from engine.questions import language_of
from engine.solution import COMBINED, Skipped


def show_best_words(sentence: str, models: Sequence[str] | None, as_json: bool) -> None:
    names = models or [name for name in LINE_UP[language_of(sentence)] if name != COMBINED]
    found, skipped = _ask(sentence, names)
    if as_json:
        emit_json(_as_json(sentence, found, skipped))
        return
    table = plain_table("Model", "Best words")
    for model, words in found.items():
        table.add_row(model, ", ".join(f"{word} {chance:.1%}" for word, chance in words))
    show(sentence, "", table, *(reason for _, reason in skipped))


def _ask(sentence: str, names: Sequence[str]) -> tuple[dict[str, list[Suggestion]], list[Skipped]]:
    found, skipped = {}, []
    with Display() as display:
        solver = display.solver()
        for name in [solver.find(name).name for name in names]:
            try:
                found[name] = solver.suggest(sentence, name)
            except ClozeError as error:
                skipped.append(Skipped(name, error.message))
    if not found:
        raise ClozeError(skipped[0].reason)
    return found, skipped


def _as_json(sentence: str, found: dict[str, list[Suggestion]], skipped: list[Skipped]) -> object:
    return {
        "text": sentence,
        "pick": None,
        "results": [],
        "suggestions": [
            {"model": model, "words": [word._asdict() for word in words]}
            for model, words in found.items()
        ],
        "skipped": [each._asdict() for each in skipped],
    }
