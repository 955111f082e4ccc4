"""The order of the layers is checked by import-linter, as set out in pyproject.toml."""

import subprocess
import sys

import grimp

OURS_OR_PYTHONS = {"barbu", *sys.stdlib_module_names}
PLAIN_LAYERS = ("errors", "locales", "rules", "engine")


def test_the_lowest_layers_use_the_standard_library_only_but_for_reading_files():
    graph = grimp.build_graph("barbu", include_external_packages=True, cache_dir=None)
    prefixes = tuple(f"barbu.{layer}." for layer in PLAIN_LAYERS)
    imports = [
        (module, imported)
        for module in graph.modules
        if f"{module}.".startswith(prefixes)
        for imported in graph.find_modules_directly_imported_by(module)
    ]
    assert ("barbu.rules.loading", "tomllib") in imports
    others = [pair for pair in imports if pair[1].partition(".")[0] not in OURS_OR_PYTHONS]
    assert others == [("barbu.rules.text_files", "chardet")]


def test_importing_barbu_and_playing_a_preset_loads_no_other_package_and_no_drawing():
    script = (
        "import sys; old = set(sys.modules); import barbu; "
        "barbu.Game.new({'extends': 'dujardin-choice'}); print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "barbu.bots" in loaded
    assert {name.partition(".")[0] for name in loaded} <= OURS_OR_PYTHONS
    assert "barbu.engine.display" not in loaded


def test_a_device_loads_no_web_framework_database_or_compiler():
    script = (
        "import sys; old = set(sys.modules); import barbu.device.calls; "
        "print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "barbu.features.pads.use_cases.copies" in loaded
    packages = {name.partition(".")[0] for name in loaded}
    assert packages - OURS_OR_PYTHONS == {
        "annotated_types",
        "attr",
        "attrs",
        "cattrs",
        "typing_extensions",
    }
