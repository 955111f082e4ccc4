"""Calls Python functions in real Pyodide, with the WebAssembly kernel: for tests and benchmarks."""

from __future__ import annotations

import base64
import json
import pickle
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import barbu
from barbu.kernel.wasm import webassembly
from chromium import launch_options

Call = Callable[..., Any]  # takes "module:function" and its arguments, which are pickled

_MODULES = Path(__file__).parents[1] / "web" / "node_modules"
_PYODIDE, _PACKAGES = _MODULES / "pyodide", _MODULES.parent / ".cache" / "packages"

_ANSWER = """
import base64, pickle, pkgutil, sys, traceback
sys.path.append("/packages")

def answer(question):
    try:
        name, arguments = pickle.loads(base64.b64decode(question))
        reply = True, pkgutil.resolve_name(name)(*arguments)
    except Exception:
        reply = False, traceback.format_exc()
    return base64.b64encode(pickle.dumps(reply)).decode()

answer
"""
_START = f"""async (address, archive) => {{
  const pyodide = await (await import(address)).loadPyodide({{ stdout: console.error }});
  pyodide.unpackArchive(new Uint8Array(archive), "zip", {{ extractDir: "/packages" }});
  return pyodide.runPython({json.dumps(_ANSWER)});
}}"""
_IN_NODE = f"""
import {{ readFileSync }} from "node:fs";
import {{ createInterface }} from "node:readline";
const answer = await ({_START})(process.argv[1], readFileSync(process.argv[2]));
for await (const line of createInterface(process.stdin)) console.log(answer(line));
"""
_IN_PAGE = f"""async () => {{
  const archive = await (await fetch("/packages.zip")).arrayBuffer();
  window.answer = await ({_START})("/pyodide.mjs", archive);
}}"""


@contextmanager
def in_node(*modules: Path) -> Iterator[Call]:
    """`modules` are files that can be imported there, beside `barbu`."""
    with _archive(modules) as archive:
        command = ["node", "--input-type=module", "--eval", _IN_NODE]
        command += [(_PYODIDE / "pyodide.mjs").as_uri(), str(archive)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

            def ask(question: str) -> str:
                assert node.stdin
                assert node.stdout
                print(question, file=node.stdin, flush=True)
                return node.stdout.readline()

            yield _caller(ask)


@contextmanager
def in_chromium(*modules: Path) -> Iterator[Call]:
    from playwright.sync_api import Route, sync_playwright

    with _archive(modules) as archive, sync_playwright() as playwright:

        def serve(route: Route) -> None:
            name = route.request.url.rpartition("/")[2]
            if name:
                route.fulfill(path=archive if name == archive.name else _PYODIDE / name)
            else:
                route.fulfill(body="", content_type="text/html")

        page = playwright.chromium.launch(**launch_options()).new_page()
        page.route("**/*", serve)
        page.goto("http://localhost/")  # answered by `serve`, like every request
        page.evaluate(_IN_PAGE)
        yield _caller(lambda question: page.evaluate("text => answer(text)", question))


def _caller(ask: Callable[[str], str]) -> Call:
    def call(name: str, *arguments: object) -> Any:
        reply = ask(base64.b64encode(pickle.dumps((name, arguments))).decode())
        is_fine, result = pickle.loads(base64.b64decode(reply))  # noqa: S301
        if not is_fine:
            raise RuntimeError(result)
        return result

    return call


@contextmanager
def _archive(modules: tuple[Path, ...]) -> Iterator[Path]:
    source = Path(barbu.__file__).parent
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "packages.zip")
        with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
            for root, inside in ((_PACKAGES, _PACKAGES), (source, source.parent)):
                for file in root.rglob("*"):
                    name = file.relative_to(inside)
                    if {"__pycache__", "static", "tests"}.isdisjoint(name.parts):
                        archive.write(file, name)
            for module in modules:
                archive.write(module, module.name)
            archive.writestr("barbu/kernel/kernel.wasm", webassembly())
        yield path
