"""The soup census: run random soups until they settle, and count the objects in their ash.

From the bottom up: `window` and `board` advance cells; `settle` runs a soup to its end,
with `ash`, `shapes` and `orbit` to recognise what is left; `objects` and `codes` name it; `batch`
counts a range of `soups`; `search` deals batches to `crews` and adds them up in a `tally`.
"""

from ludion.life.census.report import save_report
from ludion.life.census.search import take_census, taking_census
from ludion.life.census.soups import SYMMETRIES
from ludion.life.census.tally import Census, Methuselah

__all__ = ["SYMMETRIES", "Census", "Methuselah", "save_report", "take_census", "taking_census"]
