"""The columns that a check adds to an exported sheet."""

from engine.messages import Language, Message
from engine.worksheet import reasons
from engine.worksheet.flags import ACCEPTED, TITLES, UNCHECKED
from engine.worksheet.worksheet import Entry, Worksheet

FLAG = Message("Flag", "검토 표시")
REASON = Message("Reason", "검토 사유")
PROPOSAL = Message("Model's proposal", "모델 제안")


def added_columns(worksheet: Worksheet, language: Language = "en") -> dict[str, list[str]]:
    """For `engine.questions.export`. A proposal has its own column, and never the key's."""
    entries = list(worksheet)
    return {
        FLAG.say(language): [_flags(entry, language) for entry in entries],
        REASON.say(language): [_reasons(entry, language) for entry in entries],
        PROPOSAL.say(language): [proposal_of(entry) for entry in entries],
    }


def proposal_of(entry: Entry) -> str:
    question, finding = entry.row.question, entry.finding
    if question is None or finding is None or finding.proposal is None:
        return ""
    return reasons.name(question, finding.proposal)


def _flags(entry: Entry, language: Language) -> str:
    if entry.is_accepted or entry.finding is None:
        return (ACCEPTED if entry.is_accepted else UNCHECKED).say(language)
    return ", ".join(Message(kind, TITLES[kind].korean).say(language) for kind in entry.kinds)


def _reasons(entry: Entry, language: Language) -> str:
    flags = entry.finding.flags if entry.finding else ()
    return " ".join(flag.reason.say(language) for flag in flags)
