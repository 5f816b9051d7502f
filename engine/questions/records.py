from engine.questions.files.records import draft_from

__all__ = ["draft_from"]
