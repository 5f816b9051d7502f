"""Distinct questions, put together from a few model-written clauses."""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from engine.messages import Language
from engine.questions import Question

PASSAGE_WORDS = 150


class Clauses(NamedTuple):
    openers: list[str]
    gapped: dict[str, str]  # a clause with a blank, and its choices with the key first
    plain: list[str]
    closers: list[str]


_ENGLISH = Clauses(
    openers=[
        "On the first morning of the fair,",
        "Long after the guests had left,",
        "According to my grandmother,",
        "While the rain was still falling,",
        "Just before the shops closed,",
        "Early in the second week of March,",
        "To the surprise of the whole street,",
        "As soon as the bell had rung,",
        "Without a word to anyone,",
        "Near the end of a long day,",
    ],
    gapped={
        "the baker lit the ____ for the bread": "oven ladder violin harbour pamphlet",
        "a sailor tied the ____ to the pier": "dinghy meadow sermon chimney grammar",
        "the judge read the ____ to the court": "verdict turnip blanket glacier saddle",
        "our neighbour ____ the dry flower beds": "watered translated elected swallowed folded",
        "the nurse wrapped a ____ around his wrist": "bandage corridor rumour kettle parade",
        "two children ____ over the low fence": "clambered dissolved subtracted rhymed melted",
        "the tailor cut the ____ with her shears": "cloth thunder opinion staircase puddle",
        "a farmer drove his ____ across the field": "tractor spoon lullaby eyebrow calendar",
        "the clerk locked the ____ in the safe": "ledgers clouds rivers yawns seasons",
        "my uncle gave a ____ answer to the letter": "courteous woollen triangular salty leafy",
        "the pianist ____ the same piece twice": "rehearsed ploughed inhaled buttoned boiled",
        "a stranger asked the ____ for a ticket": "conductor pudding drizzle hinge pebble",
    },
    plain=[
        "the market square filled slowly with carts",
        "somebody was sweeping the steps of the library",
        "a thin mist lay along the river",
        "the school put its chairs out in the yard",
        "the post arrived in a dented van",
    ],
    closers=[
        "and nobody thought it strange.",
        "as the town clock struck.",
        "though it was hardly light.",
        "and the day went on as usual.",
        "for the third time that month.",
        "while a dog watched from the gate.",
        "but we heard of it only later.",
        "in spite of the cold.",
        "and that was the end of it.",
        "just as we had been told.",
    ],
)

_KOREAN = Clauses(
    openers=[
        "지난 주말 아침에",
        "비가 그친 뒤에",
        "수업이 끝나자마자",
        "날씨가 추웠지만",
        "어제 저녁 늦게",
        "방학이 시작된 날",
        "손님이 오기 전에",
        "점심을 먹고 나서",
        "오랜만에 시간이 나서",
        "해가 질 무렵에",
    ],
    gapped={
        "동생은 도서관에서 ____ 조용히 읽었고": "소설을 우산을 냉면을 운동화를",
        "어머니는 시장에서 ____ 한 봉지 사셨고": "사과를 지하철을 날씨를 운동장을",
        "친구는 우체국에서 ____ 고향에 부쳤고": "소포를 낮잠을 바다를 감기를",
        "나는 공원에서 ____ 한 시간 탔고": "자전거를 숙제를 김치를 안경을",
        "형은 부엌에서 ____ 맛있게 끓였고": "찌개를 양말을 신문을 계단을",
        "언니는 은행에서 ____ 새로 만들었고": "통장을 구름을 국수를 기침을",
        "아버지는 마당에 ____ 두 그루 심으셨고": "감나무를 냉장고를 편지를 음악을",
        "아이들은 교실에서 ____ 큰 소리로 불렀고": "노래를 책상을 우유를 비누를",
        "선배는 역에서 ____ 삼십 분 기다렸고": "기차를 소금을 지우개를 어깨를",
        "할머니는 약국에서 ____ 받아 오셨고": "감기약을 비행기를 무지개를 수영을",
        "누나는 미술관에서 ____ 천천히 구경했고": "그림을 배탈을 졸음을 전화번호를",
        "삼촌은 강가에서 ____ 세 마리 잡았고": "물고기를 의자를 연필을 약속을",
    },
    plain=[
        "골목에는 사람들이 하나둘 모여들었고",
        "가게 주인은 문 앞을 깨끗이 쓸었고",
        "강 위에는 옅은 안개가 끼어 있었고",
        "이웃들은 함께 마을 청소를 했고",
        "버스는 평소보다 조금 늦게 도착했고",
    ],
    closers=[
        "모두 기분이 좋았습니다.",
        "하루가 금방 지나갔습니다.",
        "거리는 아주 조용했습니다.",
        "바람이 조금씩 불었습니다.",
        "멀리서 종소리가 들렸습니다.",
        "특별한 일은 없었습니다.",
        "고양이는 창가에서 잤습니다.",
        "하늘은 점점 맑아졌습니다.",
        "전화가 몇 번 울렸습니다.",
        "우리는 그 이야기를 나누었습니다.",
    ],
)

CLAUSES = {"en": _ENGLISH, "ko": _KOREAN}


def sentences(language: Language) -> list[Question]:
    """1,200 questions of one sentence each, always in the same shuffled order."""
    clauses = CLAUSES[language]
    questions = [
        Question(f"{opener} {clause} {closer}", tuple(clauses.gapped[clause].split()), answer=0)
        for opener, clause, closer in itertools.product(
            clauses.openers, clauses.gapped, clauses.closers
        )
    ]
    random.Random(0).shuffle(questions)
    return questions


def passages(language: Language) -> Iterator[Question]:
    """The same questions, each in the middle of about 150 words."""
    clauses, choose = CLAUSES[language], random.Random(0).choice
    for question in sentences(language):
        lines = [question.text]
        while len(" ".join(lines).split()) < PASSAGE_WORDS - 5:
            line = " ".join(map(choose, (clauses.openers, clauses.plain, clauses.closers)))
            lines.insert(0 if len(lines) % 2 else len(lines), line)
        yield Question(" ".join(lines), question.choices, question.answer)
