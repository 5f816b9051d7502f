"""The rules that turn a reading into a score, written once for all models."""

import math
from dataclasses import dataclass

from engine.messages import ClozeError, Message
from engine.tokens import Part, Reading, Token


@dataclass(frozen=True)
class Strategy:
    name: str
    needs: Part
    about: Message

    def counts(self, token: Token) -> bool:
        """Whether this token's loss is part of the score."""
        return bool(self.needs & (Part.CHOICE | Part.JOINT if token.in_choice else Part.CONTEXT))

    def score(self, reading: Reading) -> float:
        """Minus the summed loss of the tokens that count, or the head's logit. Higher wins."""
        if reading.logit is not None:
            terms = [reading.logit]
        else:
            losses = (token.loss for token in reading.tokens if self.counts(token))
            terms = [math.nan if loss is None else -loss for loss in losses]
        if not all(map(math.isfinite, terms)):
            raise ClozeError(
                "The model gave a score that is not a number, so its weights may be damaged.",
                "모델이 숫자가 아닌 점수를 냈습니다. 가중치가 손상되었을 수 있습니다.",
            )
        return math.fsum(terms)


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "blank",
            Part.CHOICE,
            Message(
                "Adds up how surprised the model is by the choice's own words.",
                "모델이 선택지의 단어를 얼마나 뜻밖으로 여기는지 더합니다.",
            ),
        ),
        Strategy(
            "full",
            Part.CHOICE | Part.CONTEXT,
            Message(
                "Adds up the surprise of every word in the completed sentence.",
                "완성된 문장의 모든 단어가 얼마나 뜻밖인지 더합니다.",
            ),
        ),
        Strategy(
            "partial",
            Part.CONTEXT,
            Message(
                "Adds up the surprise of every word outside the choice: full minus blank.",
                "선택지를 뺀 나머지 단어가 얼마나 뜻밖인지 더합니다(full − blank).",
            ),
        ),
        Strategy(
            "blank-joint",
            Part.JOINT,
            Message(
                "Like blank, but hides all of the choice's pieces at once, as the paper does.",
                "blank와 같지만, 논문처럼 선택지의 모든 조각을 한꺼번에 가립니다.",
            ),
        ),
        Strategy(
            "head",
            Part.HEAD,
            Message(
                "A fine-tuned layer reads the completed sentence and rates it with one number.",
                "미세 조정한 층이 완성된 문장을 읽고 숫자 하나로 평가합니다.",
            ),
        ),
    )
}


def find_strategy(name: str) -> Strategy:
    if name not in STRATEGIES:
        known = ", ".join(STRATEGIES)
        raise ClozeError(
            f"There is no strategy named '{name}'; choose from {known}.",
            f"'{name}' 전략은 없습니다. {known} 중에서 고르세요.",
        )
    return STRATEGIES[name]
