"""Validation errors have the same format wherever they are reported."""

import pytest
from pydantic import ValidationError, model_validator

from game.engine.errors import BadInput, add_error_context
from game.engine.rules import Data
from game.engine.validation import explain_validation_error


class Interval(Data):
    """A schema with a required field and a model validator."""

    minimum: int
    maximum: int = 10

    @model_validator(mode="after")
    def _validate_order(self):
        if self.minimum > self.maximum:
            raise ValueError("minimum exceeds maximum")
        return self


class Schedule(Data):
    """A schema with a nested model."""

    interval: Interval


@pytest.mark.parametrize(
    ("schema", "content", "expected_message"),
    [
        (Interval, {"minimum": 11}, "minimum exceeds maximum"),
        (Schedule, {"interval": {"minimum": 11}}, "interval: minimum exceeds maximum"),
        (Schedule, {"interval": {}}, "interval.minimum: this key is missing"),
    ],
)
def test_error_names_the_source_and_the_key_path(schema, content, expected_message):
    with pytest.raises(BadInput) as raised, add_error_context("file.json"):
        schema.model_validate(content)
    assert str(raised.value) == f"file.json: {expected_message}"


def test_misspelled_nested_key_gets_a_suggestion():
    with pytest.raises(ValidationError) as raised:
        Schedule.model_validate({"interval": {"minimum": 1, "maximun": 2}})
    assert list(explain_validation_error(raised.value, Schedule)) == [
        (("interval", "maximun"), 'unknown key "maximun"; did you mean "maximum"?')
    ]
