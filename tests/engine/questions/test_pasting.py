"""One pasted question, in the many forms that people bring."""

# A sample is easier to read on one line, however long.
# ruff: noqa: E501

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine.messages import ClozeError
from engine.questions import NoChoices, format_question, parse_question, parse_sentence, read_pasted

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "pasted.jsonl").read_text(encoding="utf-8").splitlines()
]
READABLE = [case for case in CASES if "filled" in case["expect"]]
OWL = "The owl ____ at night."
HUNTS = ("hunts", "hunt", "hunting")
LETTERED = "\nA. hunts\nB. hunt\nC. hunting"


def reading(text, choices=None):
    question = parse_question(text, choices)
    return question.text, question.choices, question.answer


@pytest.mark.parametrize("case", READABLE, ids=lambda case: case["id"])
def test_sample_paste(case):
    question = parse_question(case["input"])
    assert list(question.filled) == case["expect"]["filled"]
    assert question.answer == case["expect"].get("answer")
    assert parse_question(format_question(question)) == question
    assert read_pasted(case["input"]).questions == (question,)


@pytest.mark.parametrize("case", [c for c in CASES if c not in READABLE], ids=lambda c: c["id"])
def test_sample_fault(case):
    with pytest.raises(ClozeError, match=case["expect"]["error"]):
        parse_question(case["input"])


BLANKS = r"""
_ | __ | _______________ | _ _ _ _ | __ __ __ | \_\_\_ | ＿＿＿ | --- | ------- | - - - - | —— | ––– | ───
... | .... | ......... | . . . | . . . . . . | … | ……… | ….. | ⋯⋯ | ····· | -- | *** | ???
() | ( ) | (      ) | (___) | ( ___ ) | (...) | (…) | (?) | （　） | [] | [   ] | [___] | [...] | {} | { } | 【 】
[MASK] | <mask> | [blank] | <BLANK> | {blank} | (blank) | {{blank}} | [GAP] | BLANK | □□ | ☐ | ○○ | (빈칸)
(1) ____ | (1)____ | ___(1)___ | __1__ | ____(12) | (3) ...... | (1) | [2] | (A) | (㉠) | ( ㉡ ) | ㉠ | (가) | (ㄱ)
"""


@pytest.mark.parametrize("blank", BLANKS.strip().replace("\n", " | ").split(" | "))
@pytest.mark.parametrize(
    "choices", [LETTERED, "\nhunts\nhunt\nhunting", "\nhunts / hunt / hunting"]
)
def test_blank_spellings(blank, choices):
    assert reading(f"The owl {blank} at night.{choices}") == (OWL, HUNTS, None)


@pytest.mark.parametrize(
    "labels",
    [
        *["A. B. C.", "a. b. c.", "A) B) C)", "a) b) c)", "(A) (B) (C)", "(a) (b) (c)"],
        *["[A] [B] [C]", "A: B: C:", "a.) b.) c.)", "1. 2. 3.", "1) 2) 3)", "(1) (2) (3)"],
        *["i) ii) iii)", "(i) (ii) (iii)", "I. II. III.", "① ② ③", "➀ ➁ ➂", "❶ ❷ ❸", "ⓐ ⓑ ⓒ"],
        *["Ⓐ Ⓑ Ⓒ", "⑴ ⑵ ⑶", "가. 나. 다.", "(가) (나) (다)", "ㄱ. ㄴ. ㄷ.", "㉮ ㉯ ㉰"],
        *["Ａ． Ｂ． Ｃ．", "（Ａ） （Ｂ） （Ｃ）", "1번 2번 3번", "A. B) C."],
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "\n{} hunts\n{} hunt\n{} hunting",
        "\r\n\r\n  {}\thunts\r\n\r\n  {}\thunt\r\n\r\n  {}\thunting\r\n",
        "\n{} hunts   {} hunt   {} hunting",
        "\n{} hunts\t{} hunt\t{} hunting",
        " {} hunts {} hunt {} hunting",
        " {} hunts, {} hunt, {} hunting",
        "\n{}\nhunts\n{}\nhunt\n{}\nhunting",
        "\n{}hunts\n{}hunt\n{}hunting",
    ],
)
def test_labels_and_layouts(labels, layout):
    text = "1. " + OWL + layout.format(*labels.split())
    assert reading(text) == (OWL, HUNTS, None)


@pytest.mark.parametrize(
    "choices",
    [
        *[
            f"\n{b} hunts\n{b} hunt\n{b} hunting"
            for b in ("-", "*", "•", "○", "☐", "[ ]", "( )", "o")
        ],
        *["\nhunts | hunt | hunting", "\nhunts; hunt; hunting", "\nhunts/hunt/hunting"],
        *["\nhunts,hunt,hunting", "\nhunts\thunt\thunting", "\nhunts    hunt    hunting"],
        *["\n(hunts, hunt, hunting)", "\n[hunts / hunt / hunting]", "\nhunts, hunt, or hunting"],
        *[
            "\nOptions: hunts, hunt, hunting",
            "\nChoices:\nhunts\nhunt\nhunting",
            "\nOptions:" + LETTERED,
        ],
        *[" (hunts / hunt / hunting)", " [hunts, hunt, hunting]", " hunts / hunt / hunting"],
        *[
            " → hunts, hunt, hunting",
            " Options: hunts, hunt, hunting",
            "\n<보기> hunts, hunt, hunting",
        ],
        *[
            "\nA hunts\nB hunt\nC hunting",
            "\nA hunts B hunt C hunting",
            "\nA\nhunts\nB\nhunt\nC\nhunting",
        ],
        *["\nA - hunts\nB - hunt\nC - hunting", "\n- A. hunts\n- B. hunt\n- C. hunting"],
        *[
            "\n①hunts②hunt③hunting",
            "\nA. hunts   C. hunting\nB. hunt",
            " (a) hunts (b) hunt (c) hunting",
        ],
        *["\thunts\thunt\thunting", "\tA. hunts\tB. hunt\tC. hunting", LETTERED + "\n\nPage 3"],
        *[LETTERED + "\nGO ON TO THE NEXT PAGE", " {~hunts ~hunt ~hunting}"],
        *[
            "\n['hunts', 'hunt', 'hunting']",
            " (A) hunts (B) hunt (C) hunting.",
            ",hunts,hunt,hunting",
        ],
        *[" 2 points" + LETTERED, " *\n1 point\nhunts\nhunt\nhunting", " hunts,hunt,hunting"],
        *["\n• hunts • hunt • hunting", "\nhunts, hunt, hunting.", "\n\nhunts\n\nhunt\n\nhunting"],
    ],
)
def test_other_lists(choices):
    assert reading(OWL + choices) == (OWL, HUNTS, None)


@pytest.mark.parametrize(
    "text",
    [
        *["The owl (hunts/hunt/hunting) at night.", "The owl [hunts | hunt | hunting] at night."],
        *["The owl {hunts|hunt|hunting} at night.", "3) The owl (hunts, hunt, hunting) at night."],
        "The owl ___ (hunts / hunt / hunting) at night.",
        "The owl ___ at night (hunts / hunt / hunting).",
        "The owl (① hunts ② hunt ③ hunting) at night.",
        "The owl (a. hunts / b. hunt / c. hunting) at night.",
        "Circle the correct word.\nThe owl (hunts / hunt / hunting)\nat night.",
    ],
)
def test_choices_inside_the_sentence(text):
    assert reading(text) == (OWL, HUNTS, None)


@pytest.mark.parametrize(
    "key",
    [
        *[
            "Answer: B",
            "ANSWER:B",
            "answer: b",
            "Ans. B",
            "Ans: (B)",
            "Key: B",
            "Key - b",
            "Answer = 2",
        ],
        *["Correct answer: B. hunt", "Correct: B", "The answer is B.", "The correct answer is (B)"],
        *[
            "Answer: hunt",
            "Answer: Hunt.",
            "Answer: B (hunt)",
            "**Answer:** B",
            "(Answer: B)",
            "Answer B",
        ],
        *[
            "Answer:\nB",
            "정답: ②",
            "정답 ②",
            "정답 : 2번",
            "답: 2",
            "[정답] ②",
            "정답은 ②번입니다.",
            "정답：②",
        ],
        *[
            "\nAnswer: B\nExplanation: (A) and (C) do not fit the ___.",
            "정답: ②\n해설: 복수입니다.",
        ],
        *["Answer: B\nBecause owls do.", "Answer: B\nbecause owls do"],
    ],
)
@pytest.mark.parametrize(
    "choices", [LETTERED, "\n① hunts ② hunt ③ hunting", "\nhunts\nhunt\nhunting"]
)
def test_key_lines(key, choices):
    assert reading(f"{OWL}{choices}\n{key}") == (OWL, HUNTS, 1)


@pytest.mark.parametrize(
    "text",
    [
        OWL + "\nA. hunts\n*B. hunt\nC. hunting",
        OWL + "\nA. hunts\nB. hunt *\nC. hunting",
        OWL + "\nA. hunts\nB. hunt ✓\nC. hunting",
        OWL + "\nA. hunts\nB. hunt (correct)\nC. hunting",
        OWL + "\nhunts\n*hunt\nhunting",
        OWL + " A. hunts B. hunt C. hunting Answer: B",
        OWL + " ① hunts ② hunt ③ hunting (정답: ②)",
        OWL + "\nAnswer: B" + LETTERED,
        *[f"7\t{OWL}\thunts\thunt\thunting\t{key}" for key in ("B", "2", "②", "hunt", "b\t\n")],
        f"Question\tA\tB\tC\tAnswer\n{OWL}\thunts\thunt\thunting\tB",
        f"{OWL} | hunts | hunt | hunting | B",
        "::Owls:: The owl {\n  ~hunts#No.\n  =hunt#Yes.\n  ~hunting\n} at night.",
        "// birds\nThe owl ___ at night. {~hunts ~%100%hunt ~%-50%hunting ####Plural.}",
        "[html]<p>The owl {~<b>hunts</b> =hunt ~hunting} at&nbsp;night.</p>",
        "The owl {1:MULTICHOICE:hunts~=hunt~hunting} at night.",
    ],
)
def test_other_ways_to_give_the_key(text):
    assert reading(text) == (OWL, HUNTS, 1)


@pytest.mark.parametrize(
    "above",
    [
        *[
            "12. ",
            "12) ",
            "(12) ",
            "[12] ",
            "12.",
            "Q12. ",
            "Q12: ",
            "Question 12\n",
            "No. 12 ",
            "#12 ",
        ],
        *[
            "12\n",
            "12\t",
            "문제 12. ",
            "12번. ",
            "Question: ",
            "Q: ",
            "12. (3 marks) ",
            "12. [2점]\n",
        ],
        *["Choose the best answer.\n", "Fill in the blank: ", "Complete the sentence.\n\n"],
        *["Directions: Each item has one gap.\n\n", "Unit 3 Quiz\n\n", "Grammar test\n12. "],
        *["Select the option that best\ncompletes the sentence.\n", "PART 5\n12. "],
        *["Choose the correct option (A, B or C).\n", "Which word best fits the blank?\n"],
        "Read the sentence. Then choose the right word.\n",
        "Choose the word that goes in the ____.\n",
        *["What is the missing word?\n", "Put the verb in the correct form.\n", "101 "],
        "Decide which answer (A, B, C or D) best fits each gap.\n",
        "Questions 1-5: choose the best answer.\n1. ",
        "※ [28～31] 다음을 읽고 (    )에 들어갈 내용으로 가장 알맞은\n것을 고르십시오. (각 2점)\n28. ",
        "( )에 무엇이 들어갑니까?\n",
        "Name: __________   Date: ______\n\n1. ",
        "※ [31~33] ( )에 들어갈 가장 알맞은 것을 고르십시오. (각 2점)\n31. ",
        "※ [34～39] <보기>와 같이 (    )에 들어갈 말로 가장 알맞은 것을 고르십시오.\n",
        "다음 빈칸에 알맞은 말을 고르세요.\n",
        "3. 다음 중 빈칸에 들어갈 말로 가장 적절한 것은? [3점]\n",
        "[49~50] 다음을 읽고 물음에 답하십시오.\n",
    ],
)
@pytest.mark.parametrize("choices", [LETTERED, "\nhunts\nhunt\nhunting"])
def test_numbers_and_instructions_are_dropped(above, choices):
    assert reading(above + OWL + choices) == (OWL, HUNTS, None)


@pytest.mark.parametrize(
    "text",
    [
        "1984 was the year that we ____ here.",
        "3.5 million owls ____ here.",
        "10:30 is when the owls ____.",
        "12 owls ____ here.",
        "12 Americans ____ here.",
        "Put the milk in the fridge. It ____ there.",
        "What is the time? Owls ____ now.",
        "Choose your words with care. They ____ people.",
        "Choose the right word, or you will ____ her.",
        "Read the text twice and you will ____ it.",
        "Fill the kettle. Then ____ it.",
        "Find the key. It ____ under the mat.",
        "The answer is simple: owls ____.",
        "Answer: I ____ every day.",
        "J. K. Rowling and A. A. Milne ____ books.",
        "Take vitamin A. It helps owls ____ and vitamin B. does too.",
        "Plan (a) failed, so we ____ with plan (b).",
        "Wait... the owl -- a big one -- ____ (or so they say)…",
        "The file my_notes.txt and/or its copy ____ at 60 km/h.",
        "Use <b> for ____ & more.",
        "Type [MASK] or </s> to ____.",
        "The set {1, 2} ____ small (see pages 3, 4).",
        "She scored (in all) 3 points and ____.",
        "A: Do owls ____?\nB: Yes, they do.",
        "Tom: Look!\nAnn: Owls ____.\nTom: So they do.",
        "- Do owls ____?\n- Yes, they do.",
        "알맞은 운동은 건강에 좋습니다. 그래서 매일 ____.",
        "마음에 드는 것을 고르세요. 제가 ____.",
        "남자: 어디 가요?\n여자: ____ 가요.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert reading(text + LETTERED) == (text, HUNTS, None)
    assert parse_sentence(text) == text


@pytest.mark.parametrize(
    "choices",
    [
        ("None", "NA", "007"),
        ("1.5", "2.5", "3.5"),
        ("1", "2", "3"),
        ("1 hour", "2 hours", "3 hours"),
        ("1,000", "2,000"),
        ("a", "an", "the"),
        ("a bird", "an owl"),
        ("a.m.", "p.m."),
        ("and/or", "either, or"),
        ("Jules Verne", "Arthur C. Clarke"),
        ("John F. Kennedy", "Susan B. Anthony", "Arthur C. Clarke"),
        ("-ing", "-ed", "=1+1"),
        ("가", "나", "다"),
        ("<unk>", "C++", "C#"),
        ("yes, I do", "no, I don't"),
    ],
)
def test_odd_choices_stay_as_typed(choices):
    lettered = "".join(
        f"\n{letter}. {choice}" for letter, choice in zip("ABC", choices, strict=False)
    )
    assert parse_question(OWL + lettered).choices == choices
    assert parse_question(OWL + "\n" + "\n".join(choices)).choices == choices
    assert parse_question(OWL + "\n" + " / ".join(choices)).choices == choices
    assert parse_question(OWL, "\n".join(choices)).choices == choices


@pytest.mark.parametrize(
    "between",
    [" .. ", "..", " ... ", "…", " . . ", " / ", "/", " - ", " – ", "—", ", ", "; ", "   "],
)
@pytest.mark.parametrize("labels", [("(A) ", "(B) "), ("", "")])
def test_two_blanks(between, labels):
    text = f"The ___ owl ___.\n{labels[0]}well-fed{between}slept on\n{labels[1]}old{between}flew"
    assert parse_question(text).filled == ("The well-fed owl slept on.", "The old owl flew.")


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("I ___ and ___.\nran / hid, sat / ate", ["I ran and hid.", "I sat and ate."]),
        ("I ___ and ___.\nran, hid / sat, ate", ["I ran and hid.", "I sat and ate."]),
        ("Say ___, ___, ___!\na) one, two, go\nb) x - y - z", ["Say one, two, go!", "Say x, y, z!"]),
        ("I (A) and (B).\n① ran … hid\n② sat … ate", ["I ran and hid.", "I sat and ate."]),
        ("I ___ and ( ).\n① ran - hid\n② sat - ate", ["I ran and hid.", "I sat and ate."]),
        ("(㉠) 오면 (㉡) 써요.\n① ㉠ 비가 ㉡ 우산을\n② ㉠ 눈이 ㉡ 모자를", ["비가 오면 우산을 써요.", "눈이 오면 모자를 써요."]),
        ("비가 와요. ( ㉠ ) 추워요.\n49. ㉠에 들어갈 말을 고르십시오. (2점)\n① 그래서 ② 또", ["비가 와요. 그래서 추워요.", "비가 와요. 또 추워요."]),
        ("㉡에 알맞은 것을 고르십시오.\n㉠눈이 ( ㉡ ).\n① 와요 ② 가요", ["㉠눈이 와요.", "㉠눈이 가요."]),
        ("Owls ___.\nWhich choice completes the text with the most precise word?\nA) fly\nB) swim", ["Owls fly.", "Owls swim."]),
        ("Owls are part-\ntime ___ of the\nwood.\nkings\nguests", ["Owls are part-time kings of the wood.", "Owls are part-time guests of the wood."]),
        ("The ﬁrst owl dis\u00ad\nappeared ___.\nA. after the sun\n   had set\nB. then", ["The first owl disappeared after the sun had set.", "The first owl disappeared then."]),
        ("He opened the ___\ndoor\ndoor and", ["He opened the door", "He opened the door and"]),
        ("A: Thanks!\nB: ___\nNot at all.\nMe too.", ["A: Thanks!\nB: Not at all.", "A: Thanks!\nB: Me too."]),
        ("A: Do you ___?\nB: Yes.\nA. swim\nB. swims", ["A: Do you swim?\nB: Yes.", "A: Do you swims?\nB: Yes."]),
        ("가: 어디 ( )?\n나: 집에요.\n가요\n와요", ["가: 어디 가요?\n나: 집에요.", "가: 어디 와요?\n나: 집에요."]),
        ("Well... owls ..... mice.\neat, eats", ["Well... owls eat mice.", "Well... owls eats mice."]),
        ("Owls eat ......\nmice, rice", ["Owls eat mice", "Owls eat rice"]),
        ("Owls.......mice.\neat, eats", ["Owls eat mice.", "Owls eats mice."]),
        ("Owls eat…\na) mice b) rice", ["Owls eat mice", "Owls eat rice"]),
        ("Owls (eat or eats) mice.", ["Owls eat mice.", "Owls eats mice."]),
        ("가: 어디 가요?\n나: (집 / 산)에 가요.", ["가: 어디 가요?\n나: 집에 가요.", "가: 어디 가요?\n나: 산에 가요."]),
        ("I met ___.\nA. the mayor of\nLeeds\nB. the long-serving mayor of\nYork", ["I met the mayor of Leeds.", "I met the long-serving mayor of York."]),
        ("눈이 ( ).\n① 와요 ② 가요\n한국어 읽기 3쪽", ["눈이 와요.", "눈이 가요."]),
        ("가: 왜요?\n나: ( ).\n가: 또요?\n나: 네.\n비요 / 눈요", ["가: 왜요?\n나: 비요.\n가: 또요?\n나: 네.", "가: 왜요?\n나: 눈요.\n가: 또요?\n나: 네."]),
        ("Owls eat -------.\nmice, rice", ["Owls eat mice.", "Owls eat rice."]),
        ("Owls        mice.\na) eat b) eats", ["Owls eat mice.", "Owls eats mice."]),
        ("She ___ (go) home.\na) goes b) go", ["She goes (go) home.", "She go (go) home."]),
        ("(    ) 갑니다.\n① 집에 ② 집을", ["집에 갑니다.", "집을 갑니다."]),
        ("저는 학교(에 / 에서) 가요.", ["저는 학교에 가요.", "저는 학교에서 가요."]),
        ("저는 ___(을/를) 먹어요. (밥 / 사과)", ["저는 밥을 먹어요.", "저는 사과를 먹어요."]),
        ("I saw (a/an) ___. (owl / hen)", ["I saw an owl.", "I saw a hen."]),
        ("I saw (a/an) owl.", ["I saw a owl.", "I saw an owl."]),
    ],
)  # fmt: skip
def test_filled_sentences(text, filled):
    assert list(parse_question(text).filled) == filled


@pytest.mark.parametrize(
    "box", ["hunts\nhunt\nhunting", "hunts, hunt, hunting", LETTERED, "① hunts ② hunt ③ hunting"]
)
def test_choices_in_a_second_box(box):
    assert reading("4. The owl ( ) at\nnight.", box + "\nAnswer: 3") == (OWL, HUNTS, 2)


def test_a_key_is_a_label_where_the_paste_has_such_labels():
    assert parse_question("I saw ___ owl.\na) an\nb) a\nAnswer: a").answer == 0
    assert parse_question("I saw ___ owl.\n1) an\n2) a\nAnswer: a").answer == 1
    assert parse_question("I saw ___ owls.\nA. 2\nB. 3\nAnswer: 2").answer == 0


def test_a_row_of_short_choices_keeps_its_last_one():
    assert reading("I saw ___ owl.\tthe\tan\ta")[1:] == (("the", "an", "a"), None)
    assert reading("친구___ 와요.\t를\t는\t가")[1:] == (("를", "는", "가"), None)


@pytest.mark.parametrize(
    "text", [OWL, "Only the ___ owls,\nit seems, were\nstill awake.", "A: Do owls ___?\nB: Yes."]
)
def test_a_sentence_alone_has_no_choices(text):
    with pytest.raises(NoChoices):
        parse_question(text)
    assert parse_sentence(text).count("____") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\u200b", "empty"),
        ("The owl hunts.", "no blank"),
        ("Well... the owl hunts." + LETTERED, "no blank"),
        ("The owl hunts.\nhunts\nhunt", "no blank"),
        ("My aunt (a nurse, I think) likes owls.", "no blank"),
        ("___" + LETTERED, "no words"),
        (OWL + "\nhunts", "only one choice, “hunts”"),
        (OWL + "\nA. hunts", "only one choice, “hunts”"),
        (OWL + "\nhunts, hunt, hunts", "duplicate choices, with “hunts”"),
        (OWL + "\nA. hunts\nB.\nC. hunt", "Choice B is empty"),
        (OWL + "".join(f"\n{n}. word{n}" for n in range(1, 13)), "too many choices"),
        (OWL + "\nA. hunts .. well\nB. hunt .. ill", "differ in count"),
        (OWL + "\nA. hunts\nB. hunt\nD. hunting", "skip or repeat at “D.”"),
        (OWL + "\n① hunts ② hunt ② hunting", "skip or repeat"),
        (OWL + "\nA. hunts\nC. hunt", "skip or repeat at “C.”"),
        (OWL + LETTERED + "\nAnswer: E", "key “E” is not one"),
        (OWL + LETTERED + "\nAnswer: A, B", "is not one"),
        (OWL + LETTERED + "\nAnswer: A. hunt", "is not one"),
        (OWL + "\n*A. hunts\nB. hunt\nAnswer: B", "More than one choice is marked"),
        ("I saw ___ owls.\n2\n3\nAnswer: 2", "could mean choice B or choice A"),
        ("I saw ___ owls.\t5\t7\t9\t2", "could be the key or one more choice"),
        (OWL + "\nIt flies.\nIt sleeps.", "unclear whether “It flies.”"),
        (f"1. {OWL}{LETTERED}\n2. {OWL}{LETTERED}", "more than one set of choices"),
        ("Owls (is / are) birds and (fly / flies).", "more than one set of choices"),
        ("Owls {=hunt =fly} at night.", "not multiple choice"),
        ("very " * 1001 + OWL + LETTERED, r"too long \(5,0\d\d characters, and the limit is 5,000"),
        ("very " * 10**6, "too long"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_names_its_cause_and_shows_an_example(text, cause):
    with pytest.raises(ClozeError, match=cause) as caught:
        parse_question(text)
    assert (
        "as in “" in caught.value.message
        or "“B”" in caught.value.message
        or "“(" in caught.value.message
    )
    assert caught.value.message.korean != caught.value.message


def test_reading_needs_only_the_standard_library():
    code = "import engine.questions as q; print(q.parse_question('I (am / is) in.').filled[0])"
    root = Path(__file__).parents[3]
    done = subprocess.run(
        [sys.executable, "-S", "-c", code], cwd=root, capture_output=True, text=True
    )
    assert done.stdout == "I am in.\n", done.stderr
