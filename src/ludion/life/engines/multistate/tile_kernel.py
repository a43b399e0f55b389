"""The loop over tiles: gather a tile's patch, step it by the rule's kernel, and store it."""

from typing import Any, NamedTuple

from numba import types, uint8, uint64
from numba.core import cgutils
from numba.extending import overload

from ludion.base.arrays import Array
from ludion.base.jit import kernel
from ludion.life.engines.multistate.counting import Counter, count
from ludion.life.engines.multistate.lookup import Cases, FlatTree, search, walk
from ludion.life.intrinsics import intrinsic, pointer

Method = Counter | FlatTree | Cases

_KERNELS: dict[type, Any] = {Counter: count, FlatTree: walk, Cases: search}


class Tiles(NamedTuple):
    """The tiles `now`, a row of cells each, and as words the ones that will hold what comes next.

    A row of `shapes` is a tile's width and height, and the start and stop of its rows of `copies`.
    Each of those is a link, an offset in the linked tile, an offset in the patch and a length.
    """

    now: Array
    later: Array
    links: Array
    shapes: Array
    copies: Array
    changed: Array
    occupied: Array


class Bench(NamedTuple):
    """Where one thread works. `words` is the memory of `result`, all 0 between tiles."""

    method: Method
    patch: Array
    pitch: int
    result: Array
    words: Array


@intrinsic
def _copy(typing: Any, target: Any, to: Any, source: Any, start: Any, length: Any) -> Any:
    """C's `memcpy`, which gets going much sooner than a vectorised loop."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        places = builder.gep(values[0], [values[1]]), builder.gep(values[2], [values[3]])
        cgutils.raw_memcpy(builder, *places, values[4], 1)

    return types.void(target, to, source, start, length), emit


def _apply(bench: Bench, width: int, height: int) -> None:
    """Step the bench's patch by the kernel for its method."""
    _KERNELS[type(bench.method)](
        bench.patch, bench.pitch, width, height, bench.result, bench.method
    )


def _compiled_apply(bench: Any, width: Any, height: Any) -> Any:
    """`_apply` inside a kernel, where the choice is made by type, when compiling."""
    chosen = _KERNELS[bench[0].instance_class]
    return lambda bench, width, height: chosen(
        bench.patch, bench.pitch, width, height, bench.result, bench.method
    )


overload(_apply, strict=False, jit_options={"_nrt": False})(_compiled_apply)


@kernel(_nrt=False)
def step_tiles(tiles: Tiles, slots: Array, bench: Bench) -> None:
    """Step the tiles in `slots`. Note if each differs from what it replaces, and has any cells."""
    for slot in slots:
        if _gather(tiles, slot, bench.patch):
            _apply(bench, int(tiles.shapes[slot, 0]), int(tiles.shapes[slot, 1]))
        result, tile = bench.words, tiles.later[slot]
        differences = content = uint64(0)
        for i in range(len(result)):
            word = result[i]
            differences |= word ^ tile[i]
            content |= word
            tile[i], result[i] = word, 0
        tiles.changed[slot], tiles.occupied[slot] = differences != 0, content != 0


@kernel(_nrt=False)
def _gather(tiles: Tiles, slot: int, patch: Array) -> bool:
    """Fill a tile's patch, and say whether anything in it may live."""
    cells, links, target = pointer(tiles.now), pointer(tiles.links[slot]), pointer(patch)
    for row in range(tiles.shapes[slot, 2], tiles.shapes[slot, 3]):
        copy = pointer(tiles.copies[uint64(row)])
        source = links[copy[0]] * tiles.now.shape[1] + copy[1]
        if copy[3] == 1:
            target[copy[2]] = cells[source]
        else:
            _copy(target, copy[2], cells, source, copy[3])
    seen = uint8(0)
    for i in range(len(patch)):
        seen = uint8(seen | patch[i])
    return bool(seen)
