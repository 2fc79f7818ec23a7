"""Merges all mods' data files into one tree, validates it, and tracks which mod wrote each key."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.engine.errors import BadInput, add_error_context
from game.engine.field_errors import KeyPath, format_field_error
from game.engine.files import read_text
from game.engine.ids import BASE, ValidationScope, get_id_owner, qualify_id, resolve_id
from game.engine.mod import Registry
from game.engine.names import build_unknown_name_error, normalize_name
from game.engine.rules import Data, DataPatch
from game.engine.text import _
from game.engine.validation import explain_validation_error
from game.modding.error_collection import collect_mod_errors

MAX_DATA_MEGABYTES = 4


def read_toml(path: Path) -> dict[str, Any]:
    """Return the parsed TOML file at `path`, with any line endings.

    Raises `BadInput` if invalid.
    """
    with add_error_context(path):
        text = re.sub(r"\r\n?", "\n", read_text(path, MAX_DATA_MEGABYTES))
        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise BadInput(f"{error}{_describe_invalid_character(text, str(error))}") from None


def _describe_invalid_character(text: str, error_message: str) -> str:
    """Return a hint that names the non-ASCII character at the position in `error_message`.

    A no-break space or a curly quote looks valid in an editor. Returns "" for any other error.
    """
    if position := re.search(r"line (\d+), column (\d+)\)$", error_message):
        character = text.split("\n")[int(position[1]) - 1][int(position[2]) - 1 :][:1]
        if not character.isascii():
            name = unicodedata.name(character, ascii(character)).lower()
            return _("; retype the {character} there", character=name)
    return ""


class DataTree:
    """The merged data files of `registry`. Errors are collected in `errors`, not raised."""

    def __init__(self, registry: Registry) -> None:
        self.errors: list[tuple[str, str]] = []  # (mod name, message)
        self.patches: list[DataPatch] = []
        self._registry = registry
        self._tree: dict[str, Any] = {
            name: {} for name in (*registry.config_schemas, *registry.table_schemas)
        }
        self._origins: dict[KeyPath, list[tuple[str, Path]]] = {}
        self._patched_keys: list[tuple[KeyPath, str]] = []
        for mod, path in registry.data_files:
            try:
                for section, content in read_toml(path).items():
                    self._read_section(mod, path, section, content)
            except BadInput as error:
                self.errors.append((mod, str(error)))

    def add_error(self, key: KeyPath, message: str, origin: tuple[str, Path] | None = None) -> None:
        """Record the error `message` for `key` against `origin`, a mod and one of its files.

        `origin` defaults to the last file that wrote `key`, or else its nearest parent key.
        """
        prefix_origins = (self._origins.get(key[:length]) for length in range(len(key), 0, -1))
        mod, path = (
            origin
            or next(filter(None, prefix_origins), [(get_id_owner(key[0]), Path("*.toml"))])[-1]
        )
        local_key = tuple(segment.removeprefix(f"{mod}:") for segment in key)
        self.errors.append((mod, f"{path}: {format_field_error(local_key, message)}"))

    def _read_section(self, mod: str, path: Path, input_name: str, content: Any) -> None:
        """Merge `content`, the top-level section `input_name` of the file `path` of `mod`."""
        try:
            section = resolve_id(input_name, [mod], self._tree, _("section"))
            _require_table(content)
        except BadInput as error:
            self.add_error((input_name,), str(error), (mod, path))
            return
        if section in self._registry.config_schemas:
            content = dict(self._filter_misplaced_entries(section, content, (mod, path)))
            self._merge_value(self._tree, (section,), content, mod, path)
            return
        for name, entry in content.items():
            try:
                _require_table(entry)
                self._merge_value(
                    self._tree[section],
                    (section, self._resolve_entry_id(mod, section, name)),
                    entry,
                    mod,
                    path,
                )
            except BadInput as error:
                self.add_error((section, name), str(error), (mod, path))

    def _filter_misplaced_entries(
        self, section: str, content: dict[str, Any], origin: tuple[str, Path]
    ) -> Iterator[tuple[str, Any]]:
        """Yield the items of a config `section`, except those that belong in a table.

        `[ghost]` is a config and `[ghosts]` is a table, so `[ghost.wisp]` is a likely typo, and is
        recorded as an error.
        """
        known_fields = self._registry.config_schemas[section].model_fields
        has_plural_table = f"{section}s" in self._registry.table_schemas
        for name, value in content.items():
            if has_plural_table and isinstance(value, dict) and name not in known_fields:
                error = build_unknown_name_error(name, known_fields, _("key"))
                hint = _("; a new entry goes under [{key}]", key=f"{section}s.{name}")
                self.add_error((section, name), f"{error}{hint}", origin)
            else:
                yield name, value

    def _resolve_entry_id(self, mod: str, section: str, name: str) -> str:
        """Return the id of the entry `name` that `mod` adds or patches in the table `section`."""
        qualified_id = qualify_id(mod, normalize_name(name))
        if get_id_owner(qualified_id) != mod:
            return resolve_id(name, [], self._tree[section], _("id to patch"))
        if not re.fullmatch(r"(\w+:)?[a-z0-9_]+", qualified_id):
            raise BadInput(_("an id is made of letters, digits and underscores"))
        if qualified_id not in self._tree[section]:
            self._registry.changes[mod].append(
                _("adds {what} {name}", what=section, name=qualified_id)
            )
        return qualified_id

    def _merge_value(
        self, parent: dict[str, Any], key: KeyPath, value: Any, mod: str, path: Path
    ) -> None:
        """Merge `value` into `parent` at the last segment of `key`, recording its origin.

        Tables merge key by key, and any other value is replaced. A non-finite number, or a key that
        `mod` has already set, is an error.
        """
        origins = self._origins.setdefault(key, [])
        if isinstance(value, dict):
            if not isinstance(parent.get(key[-1]), dict):
                parent[key[-1]] = {}
            for name, child in value.items():
                self._merge_value(parent[key[-1]], (*key, name), child, mod, path)
        elif origins and origins[-1][0] == mod:
            self.add_error(
                key, _("a duplicate: {path} sets it too", path=origins[-1][1].name), (mod, path)
            )
        elif not _is_finite(value):
            self.add_error(key, _("a number cannot be inf or nan"), (mod, path))
        else:
            parent[key[-1]] = value
            if get_id_owner(key[key[0] in self._registry.table_schemas]) != mod:
                self._patched_keys.append((key, mod))
                description = _("patches {key} = {value}", key=".".join(key), value=value)
                self._registry.changes[mod].append(description)
        origins.append((mod, path))

    def get_known_ids(self) -> dict[str, Any]:
        """Return the entries of each table and hook, keyed by the name that `refers_to` takes."""
        return {hook.name: values for hook, values in self._registry.hooks.items()} | self._tree

    def validate(self) -> tuple[dict[type, Any], dict[type, dict[str, Any]]]:
        """Return the validated configs and tables, each by schema, and fill in `patches`."""
        registry = self._registry
        known_ids = self.get_known_ids()
        schemas: dict[KeyPath, type[Data]] = {
            (name,): schema for name, schema in registry.config_schemas.items()
        }
        schemas |= {
            (name, key): schema
            for name, schema in registry.table_schemas.items()
            for key in self._tree[name]
        }
        validated = {
            key: self._validate_entry(key, schema, known_ids) for key, schema in schemas.items()
        }
        for key, mod in self._patched_keys:
            depth = 1 + (key[0] in registry.table_schemas)
            if entry := validated[key[:depth]]:
                self.patches.append(DataPatch(mod, ".".join(key), entry, key[depth]))
        configs = {schema: validated[name,] for name, schema in registry.config_schemas.items()}
        tables = {
            schema: {key: validated[name, key] for key in self._tree[name]}
            for name, schema in registry.table_schemas.items()
        }
        return dict(configs), dict(tables)

    def _validate_entry(
        self, key: KeyPath, schema: type[Data], known_ids: dict[str, Any]
    ) -> Data | None:
        """Return the config or table entry at `key` as a `schema`, or None if validation fails.

        An entry without a `name` gets one from its id.
        """
        content = self._tree[key[0]] if len(key) == 1 else self._tree[key[0]][key[1]]
        scope = ValidationScope(
            known_ids, [mod for mod, _path in reversed(self._origins.get(key, []))]
        )
        entry = None
        if len(key) > 1 and "name" in schema.model_fields and "name" not in content:
            content = {"name": key[1].rpartition(":")[2].replace("_", " ").capitalize(), **content}
        with collect_mod_errors(scope.mods[0] if scope.mods else get_id_owner(key[0]), self.errors):
            try:
                entry = schema.model_validate(content, context=scope)
            except ValidationError as error:
                scope.field_errors += explain_validation_error(error, schema)
        for inner_key, message in scope.field_errors:
            self.add_error((*key, *inner_key), message)
        unprefixed_id = key[-1].rpartition(":")[2]
        if (
            entry is None
            and key[1:]
            and get_id_owner(key[1]) != BASE
            and unprefixed_id in self._tree[key[0]]
        ):
            hint = _(
                'this is a new entry; to patch the old one, write [{section}."base:{name}"]',
                section=key[0],
                name=unprefixed_id,
            )
            self.add_error(key, hint)
        return entry


def _is_finite(value: object) -> bool:
    """Return whether `value` contains no infinity or NaN at any depth."""
    if isinstance(value, dict | list):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or isfinite(value)


def _require_table(content: object) -> None:
    """Raise `BadInput` unless `content` is a TOML table."""
    if not isinstance(content, dict):
        raise BadInput(_("this must be a table, under a [heading]"))
