"""A network layer's arithmetic on whole vectors, which LLVM maps to the processor's own.

Numba's loops would keep each running sum in memory. A `Vector` stays in registers, and its sums
are made in a fixed order, so results do not depend on how wide those are.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from barbu.kernel.jit import intrinsic

_PARTIAL_SUMS = 4  # independent chains, so that additions need not wait for one another
_BLOCK = 8  # floats: the partial sums of so many fill half of WebAssembly's registers on x86
_MAY_FUSE = ("contract",)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(name=f"Vector({size})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.FloatType(), vector.size))


def _data(target: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return target.make_array(array_type)(target, builder, array).data


def _past(builder: Any, floats: Any, count: int, times: Any = None) -> Any:
    """The address so many floats on; `times` is a loop's index."""
    offset = cgutils.int32_t(count)
    if times is not None:
        offset = builder.mul(times, offset, flags=("nuw", "nsw"))
    return builder.gep(floats, [offset], inbounds=True)


def _read(builder: Any, floats: Any, size: int) -> Any:
    kind = ir.VectorType(ir.FloatType(), size)
    return builder.load(builder.bitcast(floats, kind.as_pointer()), align=4)


def _write(builder: Any, floats: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(floats, value.type.as_pointer()), align=4)


def _numbers(target: Any, builder: Any, inputs_type: Any, inputs: Any) -> list[Any]:
    if isinstance(inputs_type, Vector):
        lanes = range(inputs_type.size)
        return [builder.extract_element(inputs, cgutils.int32_t(lane)) for lane in lanes]
    pairs = zip(cgutils.unpack_tuple(builder, inputs), inputs_type, strict=True)
    return [target.cast(builder, value, kind, types.float32) for value, kind in pairs]


def _total(builder: Any, sums: list[Any]) -> Any:
    while len(sums) > 1:
        sums.append(builder.fadd(sums.pop(0), sums.pop(0)))
    return sums[0]


def _spread(builder: Any, number: Any, kind: Any) -> Any:
    """A vector with the number in every lane."""
    alone = builder.insert_element(ir.Constant(kind, None), number, cgutils.int32_t(0))
    first_lane = ir.Constant(ir.VectorType(cgutils.int32_t, kind.count), None)
    return builder.shuffle_vector(alone, alone, first_lane)


def _add_rows(builder: Any, sums: list[Any], numbers: list[Any], rows: Any, width: int) -> None:
    """Adds each number times its row to the next of the partial sums, in turn."""
    kind = sums[0].type
    for index, number in enumerate(numbers):
        row = _read(builder, _past(builder, rows, index * width), kind.count)
        product = builder.fmul(_spread(builder, number, kind), row, flags=_MAY_FUSE)
        is_full = len(sums) == _PARTIAL_SUMS
        sums.append(builder.fadd(sums.pop(0), product, flags=_MAY_FUSE) if is_full else product)


def _in_blocks(builder: Any, start: Any, numbers: list[Any], weights: Any) -> Any:
    """Makes the same sums as `_add_rows`, in the same order, a few columns and rows at a time.

    Given one long run of wide sums, browsers keep them in memory, and older ones the weights too.
    """
    width = start.type.count
    inputs, result = (
        cgutils.alloca_once(builder, ir.FloatType(), n) for n in (len(numbers), width)
    )
    for index, number in enumerate(numbers):
        _write(builder, _past(builder, inputs, index), number)
    _write(builder, result, start)
    # The loop over rows needs every partial sum begun, and takes whole turns of them.
    turns = max(len(numbers) - (_PARTIAL_SUMS - 1), 0) // _PARTIAL_SUMS
    first = len(numbers) - turns * _PARTIAL_SUMS

    def read(floats: Any, count: int) -> list[Any]:
        return [builder.load(_past(builder, floats, index)) for index in range(count)]

    with cgutils.for_range(builder, cgutils.int32_t(width // _BLOCK)) as block:
        columns, rows = (_past(builder, each, _BLOCK, block.index) for each in (result, weights))
        sums = [_read(builder, columns, _BLOCK)]
        _add_rows(builder, sums, read(inputs, first), rows, width)
        cells = [cgutils.alloca_once_value(builder, each) for each in sums]
        later_inputs, later_rows = (
            _past(builder, inputs, first),
            _past(builder, rows, first * width),
        )
        with cgutils.for_range(builder, cgutils.int32_t(turns)) as turn:
            sums = [builder.load(cell) for cell in cells]
            own = read(_past(builder, later_inputs, _PARTIAL_SUMS, turn.index), _PARTIAL_SUMS)
            own_rows = _past(builder, later_rows, _PARTIAL_SUMS * width, turn.index)
            _add_rows(builder, sums, own, own_rows, width)
            for each, cell in zip(sums, cells, strict=False):
                builder.store(each, cell)
        _write(builder, columns, _total(builder, [builder.load(cell) for cell in cells]))
    return _read(builder, result, width)


@intrinsic
def load(context: Any, array: Any) -> Any:
    """Reads a record's one-dimensional field as a vector."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _read(builder, _data(target, builder, array, values[0]), array.shape[0])

    return Vector(array.shape[0])(array), generate


@intrinsic
def add_product(context: Any, start: Any, inputs: Any, weights: Any) -> Any:
    """`start + inputs @ weights`, for inputs that are a vector or a tuple of any numbers."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = _numbers(target, builder, inputs, values[1])
        rows, sums = _data(target, builder, weights, values[2]), [values[0]]
        if builder.module.triple.startswith("wasm") and start.size % _BLOCK == 0:
            return _in_blocks(builder, values[0], numbers, rows)
        _add_rows(builder, sums, numbers, rows, start.size)
        return _total(builder, sums)

    return start(start, inputs, weights), generate


@intrinsic
def add(context: Any, one: Any, other: Any) -> Any:
    return one(one, other), lambda _, builder, __, values: builder.fadd(*values)


@intrinsic
def times(context: Any, vector: Any, number: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        factor = target.cast(builder, values[1], number, types.float32)
        return builder.fmul(values[0], _spread(builder, factor, values[0].type))

    return vector(vector, number), generate


@intrinsic
def relu(context: Any, vector: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = ir.Constant(values[0].type, None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[0], zero)

    return vector(vector), generate


@intrinsic
def dot(context: Any, one: Any, other: Any) -> Any:
    """The dot product of two vectors, whose size must be a power of two."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.fmul(*values)
        while (half := products.type.count // 2) > 0:
            lanes = ir.VectorType(cgutils.int32_t, half)
            halves = (
                builder.shuffle_vector(products, products, lanes([*range(start, start + half)]))
                for start in (0, half)
            )
            products = builder.fadd(*halves)
        return builder.extract_element(products, cgutils.int32_t(0))

    return types.float32(one, other), generate


@intrinsic
def store(context: Any, row: Any, inputs: Any) -> Any:
    """Writes a vector, or a tuple of any numbers, to the start of a float32 array."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> None:
        data = _data(target, builder, row, values[0])
        is_vector = isinstance(inputs, Vector)
        parts = [values[1]] if is_vector else _numbers(target, builder, inputs, values[1])
        for index, part in enumerate(parts):
            _write(builder, _past(builder, data, index), part)

    return types.none(row, inputs), generate
