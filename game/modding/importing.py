"""Converts a `ModPackage` to a `ModSource`. This is the only module that imports a mod's code."""

import sys
from functools import partial
from importlib import invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

from game.engine.errors import MODS_PACKAGE, BadInput
from game.engine.mod import Mod
from game.engine.text import _
from game.modding.discovery import ModPackage
from game.modding.loader import ModSource


def build_mod_source(package: ModPackage) -> ModSource:
    """Return a `ModSource` whose `setup` registers the files and the code of `package`."""
    return ModSource(package.name, package.manifest.version, partial(_register_package, package))


def _register_package(package: ModPackage, mod: Mod) -> None:
    """Register the assets, maps and data of `package`, then run its `setup(mod)` if it has code.

    The dataclasses in its modules are registered as components.
    """
    mod.assets(package.path)
    mod.maps(package.path / "maps")
    mod.data(package.path)
    if not package.has_code:
        return
    # Without cached bytecode, a reload sees even an edit made within the same second.
    previous_setting, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = _reimport_package(package)
        if not callable(setup := getattr(module, "setup", None)):
            raise BadInput(_("{path} has no setup(mod) function", path=module.__file__))
        setup(mod)
    finally:
        sys.dont_write_bytecode = previous_setting
    for name in _list_imported_modules(module.__name__):
        mod.components_in(sys.modules[name])


def _list_imported_modules(package_name: str) -> list[str]:
    """Return the sorted names of `package_name` and its submodules in `sys.modules`."""
    prefix = f"{package_name}."
    return sorted(name for name in sys.modules if name == package_name or name.startswith(prefix))


def _reimport_package(package: ModPackage) -> ModuleType:
    """Import `package` as `coldspot_mods.NAME`, discarding any earlier import.

    A mod that depends on it can import it under that name.
    """
    name = f"{MODS_PACKAGE}.{package.name}"
    parent = sys.modules.setdefault(MODS_PACKAGE, ModuleType(MODS_PACKAGE))
    parent.__path__ = []
    if name in sys.modules:
        invalidate_caches()
        for stale_name in _list_imported_modules(name):
            del sys.modules[stale_name]
    spec = spec_from_file_location(name, package.path.resolve() / "__init__.py")
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    setattr(parent, package.name, module)
    try:
        spec.loader.exec_module(module)
    except SyntaxError as error:
        raise BadInput(f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}") from None
    return module
