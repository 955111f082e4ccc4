"""LLVM's object file is itself a WebAssembly module, as long as it calls nothing outside."""

from __future__ import annotations

from io import BytesIO

_HEADER_BYTES = 8
_CUSTOM_SECTION, _IMPORT_SECTION = 0, 2
_PROVIDED = ("__linear_memory", "__stack_pointer")  # by kernel/browser.py


def finished(object_file: bytes) -> bytes:
    """Drops the sections that are meant for a linker. Raises if the module would need one."""
    stream = BytesIO(object_file)
    kept = [stream.read(_HEADER_BYTES)]
    while (start := stream.tell()) < len(object_file):
        section, content = _number(stream), _sized(stream)
        if section == _IMPORT_SECTION:
            _check_imports(BytesIO(content))
        if section != _CUSTOM_SECTION:
            kept.append(object_file[start : stream.tell()])
    return b"".join(kept)


def _check_imports(stream: BytesIO) -> None:
    for _ in range(_number(stream)):
        _, name = _sized(stream), _sized(stream).decode()
        if name not in _PROVIDED:
            raise RuntimeError(f"the WebAssembly kernel imports {name}, which nothing provides")
        for _ in range(3):  # the kind; then a memory's flags and size, or a global's type and use
            _number(stream)


def _sized(stream: BytesIO) -> bytes:
    return stream.read(_number(stream))


def _number(stream: BytesIO) -> int:
    """Reads a number in LEB128."""
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + (_number(stream) << 7)
