from engine.questions.grids import cell_at

__all__ = ["cell_at"]
