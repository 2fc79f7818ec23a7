"""A stored format may change only together with its version and a migration."""

import json
from pathlib import Path

import pytest

from game.base import load_rules
from game.engine.component import get_stored_name
from tools.schemas import DOCUMENT_TYPES, build_schema

FIXTURES = Path(__file__).parents[1] / "fixtures"
ALL_FORMATS = pytest.mark.parametrize(("name", "document_type"), DOCUMENT_TYPES.items())


def get_version(document_type):
    """Return the current format version of `document_type`."""
    return document_type.model_fields["version"].default


@ALL_FORMATS
def test_schema_matches_the_recorded_schema_of_its_version(name, document_type):
    path = FIXTURES / "schemas" / f"{name}-{get_version(document_type)}.json"
    assert build_schema(document_type) == json.loads(path.read_bytes()), (
        f"the schema of {name} differs from {path.name}: increase `version`, append a function to "
        "`MIGRATIONS`, then run `python -m tools.fixtures`"
    )


@ALL_FORMATS
def test_each_version_has_a_migration_and_a_sample_that_opens(name, document_type):
    current_version = get_version(document_type)
    assert len(document_type.MIGRATIONS) == current_version - 1
    for version in range(1, current_version + 1):
        assert document_type.read(FIXTURES / f"{name}-{version}.json").version == current_version


def test_no_base_component_is_stored_under_its_class_name():
    components = load_rules().components.values()
    assert [
        component_type
        for component_type in components
        if get_stored_name(component_type) == component_type.__name__
    ] == []
