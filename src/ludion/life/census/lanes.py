"""Eight 32-bit words as one value, for kernels: what Numba's vectoriser can't find by itself.

These are LLVM's portable vectors, not one processor's instructions: a value is one AVX2
register, or two of SSE or NEON. `&`, `|`, `^`, `~`, `<<` and `>>` act on each lane. Nothing here
can be called from plain Python, and no index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 8

Lanes: TypeAlias = Any

_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, LANES)
_WORD_BYTES = 4


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_lanes = _LanesType()


def _instruction(result: Any, *takes: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make an intrinsic of a function that is given LLVM's builder and the arguments' values.

    An argument of type `None` is a flat array of words, and arrives as its address.
    """

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            values = [
                value if wanted else context.make_array(given)(context, builder, value).data
                for wanted, given, value in zip(takes, signature.args, values, strict=True)
            ]
            return emit(builder, *values) or context.get_dummy_value()

        def typed(*given: Any) -> Any:
            return result(
                *(want or have for want, have in zip(takes, given, strict=True))
            ), generate

        # Numba counts a function's parameters, so each number of them needs its own.
        return intrinsic(
            [
                lambda context, a: typed(a),
                lambda context, a, b: typed(a, b),
                lambda context, a, b, c: typed(a, b, c),
            ][len(takes) - 1]
        )

    return decorate


def _address(builder: Any, words: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(words, [index]), _VECTOR.as_pointer())


def _shuffled(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(_VECTOR, picks))


def _repeated(builder: Any, word: Any) -> Any:
    single = builder.insert_element(ir.Constant(_VECTOR, None), word, _WORD(0))
    return _shuffled(builder, single, single, [0] * LANES)


@_instruction(_lanes, None, types.int64)
def load(builder: Any, words: Any, index: Any) -> Any:
    """`load(words, index)`: the eight words from `index` on."""
    return builder.load(_address(builder, words, index), align=_WORD_BYTES)


@_instruction(types.none, None, types.int64, _lanes)
def store(builder: Any, words: Any, index: Any, value: Any) -> None:
    """`store(words, index, value)`: overwrite the eight words from `index` on."""
    builder.store(value, _address(builder, words, index), align=_WORD_BYTES)


@_instruction(_lanes, types.int64)
def repeat(builder: Any, word: Any) -> Any:
    """`repeat(word)`: the same word in every lane."""
    return _repeated(builder, builder.trunc(word, _WORD))


@_instruction(_lanes, _lanes)
def from_previous(builder: Any, value: Any) -> Any:
    """Each lane takes the word of the lane before it, and the first takes the last."""
    return _shuffled(builder, value, value, [LANES - 1, *range(LANES - 1)])


@_instruction(_lanes, _lanes)
def from_next(builder: Any, value: Any) -> Any:
    """Each lane takes the word of the lane after it, and the last takes the first."""
    return _shuffled(builder, value, value, [*range(1, LANES), 0])


@_instruction(_lanes, _lanes, _lanes)
def but_first(builder: Any, value: Any, other: Any) -> Any:
    """`but_first(value, other)`: `value`, with the first lane of `other`."""
    return _shuffled(builder, value, other, [LANES, *range(1, LANES)])


@_instruction(_lanes, _lanes, _lanes)
def but_last(builder: Any, value: Any, other: Any) -> Any:
    """`but_last(value, other)`: `value`, with the last lane of `other`."""
    return _shuffled(builder, value, other, [*range(LANES - 1), 2 * LANES - 1])


@_instruction(types.int64, _lanes)
def filled(builder: Any, value: Any) -> Any:
    """A number with bit i set where lane i is not zero."""
    flags = builder.icmp_unsigned("!=", value, ir.Constant(_VECTOR, None))
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))


@_instruction(types.int64, types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The place of the lowest set bit, or 64 if there is none."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_instruction(types.int64, types.int64)
def highest_bit(builder: Any, bits: Any) -> Any:
    """The place of the highest set bit, or -1 if there is none."""
    return builder.sub(bits.type(63), builder.ctlz(bits, ir.IntType(1)(0)))


@_instruction(types.int64, types.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(bits)


def _define(symbol: Callable[..., Any], emit: Callable[..., Any], *takes: Any) -> None:
    instruction = _instruction(_lanes, *takes)(emit)
    if len(takes) == 1:
        overload(symbol)(lambda a: (lambda a: instruction(a)) if a == _lanes else None)
    else:
        overload(symbol)(lambda a, b: (lambda a, b: instruction(a, b)) if a == _lanes else None)


_define(operator.and_, lambda build, a, b: build.and_(a, b), _lanes, _lanes)
_define(operator.or_, lambda build, a, b: build.or_(a, b), _lanes, _lanes)
_define(operator.xor, lambda build, a, b: build.xor(a, b), _lanes, _lanes)
_define(operator.invert, lambda build, a: build.xor(a, _repeated(build, _WORD(-1))), _lanes)
_define(operator.lshift, lambda build, a, n: build.shl(a, _repeated(build, n)), _lanes, types.int32)
_define(
    operator.rshift, lambda build, a, n: build.lshr(a, _repeated(build, n)), _lanes, types.int32
)
