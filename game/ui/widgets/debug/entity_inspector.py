"""Steps through entities and shows their current components, of any class."""

from dataclasses import fields, is_dataclass
from typing import Any

from game.contract.event_log import get_entity_field_names
from game.engine.text import _
from game.engine.world import ROOT, Entity, World
from game.systems.queries import name_of
from game.ui.hud.text_panels import TextPanel

_MAX_VALUE_LENGTH = 70


def _format_value(value: object) -> str:
    """Format `value`, limited to 20 items per collection and `_MAX_VALUE_LENGTH` characters."""
    if isinstance(value, list | tuple):
        text = f"[{', '.join(map(_format_value, value[:20]))}]"
    elif isinstance(value, dict):
        members = (f"{key}: {_format_value(item)}" for key, item in list(value.items())[:20])
        text = f"{{{', '.join(members)}}}"
    else:
        text = f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{text[:_MAX_VALUE_LENGTH]}..."


def format_component(world: World, component: Any) -> str:
    """Return the class name and fields of `component`, with entity ids replaced by names."""
    component_type: type = type(component)
    if is_dataclass(component):
        values = {field.name: getattr(component, field.name) for field in fields(component)}
        entity_keys = (
            key
            for key in get_entity_field_names(component_type)
            if isinstance(values.get(key), int)
        )
        values |= {key: name_of(world, values[key]) for key in entity_keys}
    elif hasattr(component, "__dict__"):
        values = vars(component)
    else:
        return f"{component_type.__name__}: {_format_value(repr(component))}"
    details = ", ".join(f"{key}={_format_value(value)}" for key, value in values.items())
    return f"{component_type.__name__}: {details}" if details else component_type.__name__


class EntityInspector:
    """Holds the selected `entity` and builds a panel of its components."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity

    def select_adjacent(self, world: World, direction: int) -> None:
        """Select the next (`direction` 1) or previous (-1) entity, wrapping around."""
        entities = world.list_entities()[::direction]
        following = [entity for entity in entities if (entity - self.entity) * direction > 0]
        self.entity = (following or entities)[0]

    def select_adjacent_archetype(self, world: World, direction: int) -> None:
        """Select the nearest entity in `direction` that has a different set of component types."""

        def get_component_types() -> set[type]:
            """Return the component types of the selected entity."""
            return set(map(type, self._get_components(world)))

        initial_types = get_component_types()
        for _entity in world.list_entities():
            self.select_adjacent(world, direction)
            if get_component_types() != initial_types:
                return

    def build_panel(self, world: World) -> TextPanel:
        """Return a panel with one line per component of the selected entity."""
        lines = sorted(
            format_component(world, component) for component in self._get_components(world)
        )
        name = _("the contract") if self.entity == ROOT else name_of(world, self.entity)
        return TextPanel(
            _("Entity {id}: {name}", id=self.entity, name=name), lines or [_("It is gone.")]
        )

    def _get_components(self, world: World) -> tuple[Any, ...]:
        """Return the selected entity's components, or none if it has been deleted."""
        return world.get_components(self.entity) if self.entity in world.list_entities() else ()
