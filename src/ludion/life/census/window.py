"""The board's innermost step, as machine code for one rule: two generations of 32×32 cells.

The board is cut into upright *strips* of 28 columns, one bit a cell in bits 2 to 29 of a word.
Four successive rows make a *lane*, and lie in four separate arrays. So four loads, from any lane,
give the block of `engines.routines`, once two columns are borrowed from the strips on either side.
Two generations later, which is a *stride*, its middle 28×28 cells are right.
"""

from llvmlite import ir

from ludion.life.engines import routines
from ludion.life.engines.routines import BLOCK_LANES, BLOCK_VECTORS, Routine, Tables, Value, Writer

STRIDE = 2  # generations
COLUMNS = 32 - 2 * STRIDE
ROWS_A_LANE = BLOCK_VECTORS
LANES_A_STRIP = 2048
# Distances in words. The padding keeps neighbouring arrays out of each other's cache sets.
ROW = LANES_A_STRIP + 48
STRIP = ROWS_A_LANE * ROW
# In the routine's result, where the lanes that wake each strip start: its own, west and east.
SIDES = ((0, 0), (-1, 16), (1, 32))

_WORD_BYTES = 4
_I64 = ir.IntType(64)
_LANES = ir.VectorType(ir.IntType(32), BLOCK_LANES)
_OWN_BITS = ((1 << COLUMNS) - 1) << STRIDE
_BITS_SEEN = (_OWN_BITS, ((1 << STRIDE) - 1) << STRIDE, ((1 << STRIDE) - 1) << COLUMNS)


def _everywhere(word: int) -> Value:
    return _LANES([word] * BLOCK_LANES)


def _with_rim(writer: Writer, source: Value, row: int) -> Value:
    west, own, east = (
        writer.load(_LANES, source, (row * ROW + side * STRIP) * _WORD_BYTES) for side in (-1, 0, 1)
    )
    rim = writer.code.or_(writer.left(west, COLUMNS), writer.right(east, COLUMNS))
    return writer.code.or_(own, rim)


def _but_rim(writer: Writer, row: int, cells: Value, other: Value) -> Value:
    """`cells`, but `other` in the lane where this row is among the block's first or last two."""
    wrong = 0 if row < STRIDE else BLOCK_LANES - 1
    return writer.lanes(cells, other, [n + BLOCK_LANES * (n == wrong) for n in range(BLOCK_LANES)])


def _stride(writer: Writer, block: list[Value]) -> list[Value]:
    """`Writer.evolve` without its loop, so that the two generations overlap."""
    for generation in range(STRIDE):
        block = writer.step_block(block, generation % len(writer.circuits))
    return block


def _window(writer: Writer) -> Value:
    """(source, target): a stride of the window there. Gives the changed lanes, as in `SIDES`."""
    source, target, *_unused = writer.arguments
    code, nothing = writer.code, _everywhere(0)
    before, changes = [_with_rim(writer, source, row) for row in range(ROWS_A_LANE)], nothing
    for row, cells in enumerate(_stride(writer, before)):
        changes = code.or_(changes, _but_rim(writer, row, code.xor(cells, before[row]), nothing))
        own, offset = code.and_(cells, _everywhere(_OWN_BITS)), row * ROW * _WORD_BYTES
        kept = writer.load(_LANES, target, offset)
        writer.store(_but_rim(writer, row, own, kept), target, offset)
    result = _I64(0)
    for (_side, place), bits in zip(SIDES, _BITS_SEEN, strict=True):
        changed = code.icmp_signed(">", code.and_(changes, _everywhere(bits)), nothing)
        lanes = code.zext(code.bitcast(changed, ir.IntType(BLOCK_LANES)), _I64)
        result = code.or_(result, code.shl(lanes, _I64(place)))
    return result


def window_routine(tables: Tables) -> Routine:
    """The step of the rule whose even and odd generations follow the two `tables`."""
    return routines.routine(_window, tables)
