"""A rule made ready for the kernels: which one runs it, with what tables, on tiles of what size."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ludion.base.arrays import Array
from ludion.life.engines.multistate import kernels
from ludion.life.engines.multistate.decisions import decisions_of, matching_cases
from ludion.life.rules import RangeRule, Rule
from ludion.life.rules.larger import rows_of
from ludion.life.rules.table import Offsets
from ludion.life.rules.tree import Tree
from ludion.life.topology import PLANE

_SMALL_TILE = 32
_SMALLEST_COUNTED_TILE = 64
# With tiles this many ranges wide, their margins add a fixed share of work whatever the range.
_RANGES_PER_TILE = 8


class Stencil(NamedTuple):
    """Steps patches: tiles of `side` cells, with a margin of `reach` all round."""

    side: int
    reach: int
    kernel: Callable[..., None]
    tables: tuple[Any, ...]

    @property
    def pitch(self) -> int:
        """The side of a patch."""
        return self.side + 2 * self.reach

    def apply(self, patches: Array, sizes: Array, results: Array) -> None:
        """Write the next generation of each patch's first `sizes` (width, height) cells."""
        self.kernel(patches, self.pitch, sizes, results, *self.tables)


def stencil_of(rule: Rule) -> Stencil:
    """The stencil that runs `rule`."""
    if isinstance(rule, RangeRule):
        return _counting_stencil(rule)
    decisions = decisions_of(rule.on(PLANE))
    offsets = flat_offsets(decisions.offsets, _SMALL_TILE + 2)
    if isinstance(decisions, Tree):
        return Stencil(_SMALL_TILE, 1, kernels.walk_tree, (tuple(offsets), *flat_tree(decisions)))
    tables = np.array(offsets), matching_cases(decisions), decisions.results
    return Stencil(_SMALL_TILE, 1, kernels.search_table, tables)


def flat_offsets(offsets: Offsets, pitch: int) -> list[int]:
    """Where each cell lies from the north-west corner of its neighbourhood."""
    return [(dy + 1) * pitch + dx + 1 for dx, dy in offsets]


def flat_tree(tree: Tree) -> tuple[Array, int]:
    """The nodes end to end, each child given as where it starts, and where the root starts."""
    flat, root = tree.nodes.astype(np.uint32), len(tree.nodes) - 1
    level = np.array([root])
    for _offset in tree.offsets[:-1]:
        flat[level] *= tree.states
        level = np.unique(tree.nodes[level])
    return flat.ravel(), root * tree.states


def _counting_stencil(rule: RangeRule) -> Stencil:
    reach = rule.reach
    # The counts include the centre, which adds one for a live cell.
    verdicts = np.zeros((2 * reach + 1) ** 2 + 2, np.uint8)
    for span in rule.births:
        verdicts[span.start : span.stop] |= kernels.BORN
    for span in rule.survivals:
        verdicts[span.start + 1 : span.stop + 1] |= kernels.SURVIVES
    if rule.neighbourhood == "moore":
        side = _tile_side(rule, _RANGES_PER_TILE * reach)
        return Stencil(side, reach, kernels.count_square, (reach, verdicts, rule.states))
    rows = np.add(rows_of(rule.neighbourhood, reach), (reach, reach + 1))
    return Stencil(
        _tile_side(rule, reach), reach, kernels.count_rows, (rows, verdicts, rule.states)
    )


def _tile_side(rule: Rule, wanted: int) -> int:
    if grid := rule.topology.grid:
        wanted = min(wanted, max(grid.width, grid.height))
    return max(_SMALLEST_COUNTED_TILE, 1 << (wanted - 1).bit_length())
