"""A check in a thread of its own, so that Cancel answers at once, even during a download."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from engine import Question, Solver
from engine.solution import COMBINED
from engine.solving.shelf import ModelStatus
from engine.worksheet import Worksheet


class Run:
    def __init__(self, worksheet: Worksheet, solver: Solver) -> None:
        questions = worksheet.due()
        languages = {question.language for question in questions}
        needed = solver.needed_for(COMBINED)
        self.done, self.total = 0, len(questions)
        self._models = [spec.name for spec in needed if languages.intersection(spec.languages)]
        self._solver = solver
        self._stop = threading.Event()
        solver.preload(self._models)  # which also retries a download that failed
        executor = ThreadPoolExecutor(max_workers=1)
        self._work = executor.submit(self._check, worksheet, questions)
        executor.shutdown(wait=False)

    @property
    def is_going(self) -> bool:
        return not (self._work.done() or self._stop.is_set())

    @property
    def statuses(self) -> dict[str, ModelStatus]:
        """Those of the models that suit the sheet's languages."""
        return {name: self._solver.status(name) for name in self._models}

    def follow(self, seconds: float) -> bool:
        """Wait this long at most, and say whether the check goes on. Its fault is raised here."""
        if wait([self._work], seconds).done:
            self._work.result()
        return self.is_going

    def cancel(self) -> None:
        self._stop.set()

    def _check(self, worksheet: Worksheet, questions: Sequence[Question]) -> None:
        for _ in worksheet.check(self._solver, questions, self._stop):
            self.done += 1
