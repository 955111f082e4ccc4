"""Compiles the portable functions to WebAssembly. Run as a program, it prints the module.

It needs a process of its own, since it stops Numba from making native code.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core import cgutils, codegen

from barbu.kernel import rollouts, warm_up  # noqa: F401  (they fill PORTABLE)
from barbu.kernel.jit import PORTABLE, inner
from barbu.kernel.signatures import parameters
from barbu.kernel.wasm.object_file import finished

_TRIPLE = "wasm32-unknown-unknown"
# All are in Safari 16.4, Firefox 121 and Chrome 110.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"

# Numba calls the C library for this, and there is none.
_SQRT = """
declare double @llvm.sqrt.f64(double)
define double @sqrt(double %number) {
  %root = call double @llvm.sqrt.f64(double %number)
  ret double %root
}
"""


def compile_module() -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="static", codemodel="small"
    )
    header = f'target datalayout = "{machine.target_data}"\ntarget triple = "{_TRIPLE}"\n'
    module = llvm.parse_assembly(header + _SQRT)
    _divert_numba(module)
    symbols = {function.__name__: _compile(function) for function in PORTABLE}
    for name, symbol in symbols.items():
        module.link_in(llvm.parse_assembly(header + _export(name, module.get_function(symbol))))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in symbols:
            value.linkage = "internal"  # so that whatever the exports do not use is dropped
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return finished(machine.emit_object(module))


def _divert_numba(module: Any) -> None:
    """Sends Numba's code into `module` as it is written, before any pass for this processor."""

    class Library(codegen.JITCodeLibrary):  # type: ignore[misc]
        def create_ir_module(self, name: str) -> Any:
            part = super().create_ir_module(name)
            part.triple = module.triple  # vectors.py looks at it
            return part

        def add_ir_module(self, part: Any) -> None:
            part.triple, part.data_layout = module.triple, module.data_layout
            module.link_in(llvm.parse_assembly(cgutils.normalize_ir_text(str(part))))

        def finalize(self) -> None:
            self._finalized = True

        def get_pointer_to_function(self, name: str) -> int:
            return 0

    codegen.JITCPUCodegen._library_class = Library
    codegen.JITCPUCodegen.set_env = lambda *_: None


def _compile(function: Callable[..., None]) -> str:
    """Compiles a portable function, and returns its symbol."""
    kinds = tuple(
        numba.types.Array(numba.from_dtype(np.dtype(buffer.dtype)), buffer.ndim, "C")
        if buffer
        else numba.int64
        for buffer in parameters(function).values()
    )
    compiled: Any = inner(function)
    compiled.compile(kinds)
    return str(compiled.overloads[kinds].fndesc.llvm_func_name)


def _export(name: str, function: Any) -> str:
    """Writes the export of a function, which takes the address of its arguments, 8 bytes to each.

    It returns Numba's status. Numba's own function takes places for its result and its exception,
    and then each array's fields.
    """
    kinds = [str(argument.type) for argument in function.arguments]
    loads = "".join(
        f"%at{index} = getelementptr i64, ptr %arguments, i32 {index}\n"
        f"%value{index} = load {kind}, ptr %at{index}\n"
        for index, kind in enumerate(kinds[2:])
    )
    values = ", ".join(f"{kind} %value{index}" for index, kind in enumerate(kinds[2:]))
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @{name}(ptr %arguments) "wasm-export-name"="{name}" {{
          %unused = alloca i64
          {loads}
          %status = call i32 @"{function.name}"(ptr %unused, ptr %unused, {values})
          ret i32 %status
        }}
    """


if __name__ == "__main__":
    gc.disable()  # collecting takes seconds here, and frees little
    with redirect_stdout(sys.stderr):  # Numba prints when it is set to debug
        code = compile_module()
    sys.stdout.buffer.write(code)
