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


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(name=f"Vector({size})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.FloatType(), vector.size))


def _row(target: Any, builder: Any, array_type: Any, array: Any, index: int) -> Any:
    rows = ir.VectorType(ir.FloatType(), array_type.shape[-1])
    data = target.make_array(array_type)(target, builder, array).data
    address = builder.gep(data, [cgutils.int32_t(index * rows.count)])
    return builder.load(builder.bitcast(address, rows.as_pointer()), align=4)


def _numbers(target: Any, builder: Any, inputs_type: Any, inputs: Any) -> list[Any]:
    if isinstance(inputs_type, Vector):
        lanes = range(inputs_type.size)
        return [builder.extract_element(inputs, cgutils.int32_t(lane)) for lane in lanes]
    pairs = zip(cgutils.unpack_tuple(builder, inputs), inputs_type, strict=True)
    return [target.cast(builder, value, kind, types.float32) for value, kind in pairs]


@intrinsic
def load(context: Any, array: Any) -> Any:
    """A record's one-dimensional field."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _row(target, builder, array, values[0], 0)

    return Vector(array.shape[0])(array), generate


@intrinsic
def add_product(context: Any, start: Any, inputs: Any, weights: Any) -> Any:
    """`start + inputs @ weights`, for inputs that are a vector or a tuple of any numbers."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = values[0].type
        first_lane = ir.Constant(ir.VectorType(cgutils.int32_t, start.size), None)
        sums, flags = [values[0]], ("contract",)
        for index, number in enumerate(_numbers(target, builder, inputs, values[1])):
            alone = builder.insert_element(ir.Constant(kind, None), number, cgutils.int32_t(0))
            row = _row(target, builder, weights, values[2], index)
            product = builder.fmul(
                builder.shuffle_vector(alone, alone, first_lane), row, flags=flags
            )
            is_full = len(sums) == _PARTIAL_SUMS
            sums.append(builder.fadd(sums.pop(0), product, flags=flags) if is_full else product)
        while len(sums) > 1:
            sums.append(builder.fadd(sums.pop(0), sums.pop(0)))
        return sums[0]

    return start(start, inputs, weights), generate


@intrinsic
def relu(context: Any, vector: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = ir.Constant(values[0].type, None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[0], zero)

    return vector(vector), generate


@intrinsic
def dot(context: Any, one: Any, other: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = _numbers(target, builder, one, builder.fmul(*values))
        while len(sums) > 1:
            sums.append(builder.fadd(sums.pop(0), sums.pop(0)))
        return sums[0]

    return types.float32(one, other), generate


@intrinsic
def store(context: Any, row: Any, inputs: Any) -> Any:
    """Writes a vector, or a tuple of any numbers, to the start of a float32 array."""

    def generate(target: Any, builder: Any, signature: Any, values: Any) -> None:
        data = target.make_array(row)(target, builder, values[0]).data
        if isinstance(inputs, Vector):
            builder.store(values[1], builder.bitcast(data, values[1].type.as_pointer()), align=4)
            return
        for index, number in enumerate(_numbers(target, builder, inputs, values[1])):
            builder.store(number, builder.gep(data, [cgutils.int32_t(index)]))

    return types.none(row, inputs), generate
