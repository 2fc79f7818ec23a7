"""Composes the heads-up display from its widgets, and turns events into toast messages."""

from collections.abc import Callable

import pygame

from game.components.bots import Bot, CalledOut
from game.components.cursed import Revived, WishDefinition, Wished
from game.components.gear import GearGiven, WatchingCamera
from game.components.investigator import Alive, Death, Legs, Refused
from game.components.light import PowerChanged
from game.components.reward import ObjectiveDefinition, ObjectiveMet, PhotoDefinition, Photographed
from game.components.speech import Spoke
from game.engine.events import Event
from game.engine.geometry import Vec
from game.engine.text import _
from game.systems.evidence.stopwatch import get_stopwatch_seconds
from game.systems.gear.hands import get_gear_definition
from game.systems.investigator.movement import is_crouching
from game.systems.investigator.players import is_shared
from game.systems.queries import name_of, place_of, room_at, room_of
from game.systems.rooms.closets import is_closet_open
from game.ui.hud.advice import get_advice_text
from game.ui.hud.captions import Captions
from game.ui.hud.interaction_prompt import draw_interaction_prompt
from game.ui.hud.inventory_bar import draw_inventory_bar
from game.ui.hud.name_tags import draw_name_tags
from game.ui.hud.ouija_board import draw_ouija_board
from game.ui.hud.ping_markers import draw_ping_markers
from game.ui.hud.player_labels import get_call_sign
from game.ui.hud.radio import Radio
from game.ui.hud.tarot_card import TarotCardAnimation
from game.ui.hud.text_panels import PANEL_WIDTH, TextPanel, draw_text_panels
from game.ui.hud.truck_monitors import draw_truck_monitors
from game.ui.hud.truck_panels import build_truck_panels
from game.ui.hud.tutorial_guide import TutorialGuide
from game.ui.hud.voodoo_doll import draw_voodoo_doll
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.post_process import is_hunted
from game.ui.render.ui_painter import (
    UiPainter,
    create_measuring_painter,
    create_offscreen_painter,
    render_key_prompts,
)
from game.ui.render.world_view import WorldView

_TOAST_SECONDS = 3.5
_HEADING_WIDTH = 300
COMPACT_LAYOUT_HEIGHT = 620  # At or below this, the truck's panels displace the held tool's panel


@cache_per_library(8)
def _render_heading(
    art_library: ArtLibrary, scale: float, location_text: str, advice_text: str, is_alarm: bool
) -> pygame.Surface:
    """Render `location_text` above `advice_text`, in the danger color if `is_alarm`."""
    measurer = create_measuring_painter(art_library, scale)
    title_size = measurer.measure_text(location_text, 22, "bold", _HEADING_WIDTH)
    advice_size = (
        measurer.measure_text(advice_text, wrap_width=_HEADING_WIDTH) if advice_text else (0, 0)
    )
    painter = create_offscreen_painter(
        art_library,
        scale,
        (max(title_size[0], advice_size[0]) + 28, title_size[1] + advice_size[1] + 20),
    )
    painter.draw_box(
        (0, 0, painter.width, painter.height), border_color=theme.DANGER if is_alarm else None
    )
    painter.draw_text(
        location_text,
        (14, 8),
        22,
        theme.DANGER if is_alarm else theme.TEXT,
        "bold",
        wrap_width=_HEADING_WIDTH,
    )
    painter.draw_text(
        advice_text,
        (14, 10 + title_size[1]),
        color=theme.TEXT if is_alarm else theme.MUTED,
        wrap_width=_HEADING_WIDTH,
    )
    return painter.surface


class Hud:
    """The heads-up display of the viewed investigator."""

    def __init__(self, key_bindings: KeyBindings) -> None:
        self._key_bindings = key_bindings
        self.captions, self._tarot_card = Captions(), TarotCardAnimation()
        self.radio = Radio()
        self.shows_advice = True
        self.shows_action_prompts = True  # False in a replay
        self.is_spectating = False  # a dead player is watching the viewer
        # Set in a shared contract. It takes the left column's bottom, the right limit and `dt`.
        self.draw_group_feed: Callable[[UiPainter, float, float, float], None] | None = None
        self.guide: TutorialGuide | None = None  # Replaces the advice line
        # Replaces the default key prompts at the top right.
        self.key_prompts_override: tuple[tuple[str, str], ...] | None = None
        self._toast_text, self._toast_remaining_seconds = "", 0.0
        self.column_bottoms = (0.0, 0.0)  # Bottom y of the left and right columns

    def show_toast(self, text: str) -> None:
        """Show `text` as a toast, for a duration that grows with its length."""
        self._toast_text, self._toast_remaining_seconds = text, _TOAST_SECONDS + len(text) / 40

    def clear_messages(self) -> None:
        """Discard the toast and the captions, whose text is already translated."""
        self._toast_remaining_seconds = 0.0
        self.captions.clear()

    def handle_event(self, view: WorldView, event: Event) -> None:
        """Pass `event` to the tarot card and the radio, or show its toast if it has one."""
        world = view.world
        self._tarot_card.handle_event(view.viewer, event)
        if isinstance(event, ObjectiveMet):
            self.show_toast(
                _("Done: {text}", text=_(world.table(ObjectiveDefinition)[event.objective].text))
            )
        elif isinstance(event, Photographed) and event.who == view.viewer:
            subject = _(world.table(PhotoDefinition)[event.kind].name)
            self.show_toast(
                _("Photo: {subject}, {stars} of 3 stars", subject=subject, stars=event.stars)
            )
        elif isinstance(event, CalledOut):
            self.radio.add_callout(world, event)
        elif isinstance(event, Wished):
            self.show_toast(_(world.table(WishDefinition)[event.wish].summary))
        elif isinstance(event, Death) and event.who != view.viewer:
            self.show_toast(_("{who} is dead.", who=get_call_sign(world, event.who)))
        elif isinstance(event, GearGiven) and view.viewer in (event.who, event.recipient):
            item = _(get_gear_definition(world, event.item).name)
            self.show_toast(
                _("You gave {who}: {item}", who=get_call_sign(world, event.recipient), item=item)
                if event.who == view.viewer
                else _("{who} gave you: {item}", who=get_call_sign(world, event.who), item=item)
            )
        elif isinstance(event, Revived):
            self.show_toast(_("A death is undone."))
        elif isinstance(event, Refused) and event.who == view.viewer:
            self.show_toast(_(event.why))
        elif isinstance(event, Spoke) and event.who == view.viewer:
            self.show_toast(_('"{words}"', words=_(event.words)))
        elif isinstance(event, PowerChanged) and event.overload:
            self.show_toast(_("Too many lights: the breaker has tripped."))

    def draw(self, painter: UiPainter, view: WorldView, dt: float) -> None:
        """Draw every HUD widget and advance its timers by `dt` seconds."""
        world, investigator, key_bindings = view.world, view.viewer, self._key_bindings
        x, y = view.camera.to_screen(*view.get_eye_position()[:2])
        player_position = x / painter.scale, y / painter.scale
        is_in_truck = view.site.truck.contains_point(place_of(world, investigator))
        can_act = self.shows_action_prompts and not self.is_spectating
        is_compact = is_in_truck and painter.height <= COMPACT_LAYOUT_HEIGHT
        if not view.get_accessibility().shows_captions:
            self.captions.clear()
        self.captions.draw(painter, view.camera, player_position, dt)
        board_left = painter.width
        if not view.is_remote_view:
            board_left = draw_ouija_board(painter, world, investigator, key_bindings)
            draw_voodoo_doll(painter, world, investigator)
        self._tarot_card.draw(painter, world, dt)
        if world.has(investigator, Alive) and not world.has(investigator, WatchingCamera):
            self._draw_stamina(painter, world.get(investigator, Legs), player_position)
            draw_inventory_bar(
                painter,
                world,
                investigator,
                key_bindings,
                show_reading=not is_compact,
                show_actions=can_act,
            )
        right_column_bottom = draw_truck_monitors(painter, world) + 6 if is_in_truck else 62
        panels = [
            *(build_truck_panels(world) if is_in_truck else ()),
            *(TextPanel(*panel) for panel in view.panels),
        ]
        panels += self.radio.build_panels(world)
        is_guided = world.has(investigator, Alive) and not (
            view.is_remote_view or self.is_spectating
        )
        guide = self.guide if is_guided else None
        left_column_bottom = (
            self._draw_heading(painter, view, is_in_truck, self.shows_advice and not guide) + 6
        )
        if guide:
            left_column_bottom = (
                guide.draw(painter, world, investigator, key_bindings, left_column_bottom, dt) + 6
            )
        # Omit the briefing and objectives first, since the journal also shows them.
        if is_compact:
            panels.reverse()
        self.column_bottoms = (
            draw_text_panels(
                painter, panels, left_column_bottom, right_column_bottom, sides_only=is_compact
            ),
            right_column_bottom,
        )
        if can_act and not view.is_remote_view:
            draw_interaction_prompt(
                painter,
                view,
                key_bindings,
                player_position,
                ((PANEL_WIDTH + 20) * is_in_truck, board_left),
            )
        self._draw_top_prompts(painter, view)
        self._toast_remaining_seconds -= dt
        if self._toast_remaining_seconds > 0:
            toast_position = painter.width / 2, painter.height - 170
            painter.draw_prompt([("", self._toast_text)], toast_position, "midbottom", theme.ACCENT)
        if self.draw_group_feed:
            self.draw_group_feed(painter, self.column_bottoms[0], board_left, dt)
        draw_ping_markers(painter, view)
        if is_shared(world):
            can_give = can_act and not view.is_remote_view
            draw_name_tags(painter, view, key_bindings.get_label("give") if can_give else None)

    def _draw_top_prompts(self, painter: UiPainter, view: WorldView) -> None:
        """Draw the stopwatch at the top center, and the keys of the menus at the top right."""
        world = view.world
        if (seconds := get_stopwatch_seconds(world, view.viewer)) is not None:
            text = _("Stopwatch {seconds:.1f} s", seconds=seconds)
            stopwatch_prompts = ((self._key_bindings.get_label("stopwatch"), text),)
            painter.draw_surface(
                render_key_prompts(painter.art_library, painter.scale, stopwatch_prompts),
                (painter.width / 2, 16),
                "midtop",
            )
        if not self.draw_group_feed:
            team_prompts = [("orders", _("Orders")), ("swap", _("Swap"))] * bool(world.each(Bot))
        elif self.is_spectating or not world.has(view.viewer, Alive):
            team_prompts = [("swap", _("Next view")), ("chat", _("Chat"))]
        else:
            team_prompts = [("chat", _("Chat")), ("ping", _("Marker"))]
        prompts = (
            *team_prompts[: 2 if seconds is None else 1],  # The stopwatch takes the space of one.
            ("journal", _("Journal")),
            ("pause", _("Menu") if self.draw_group_feed else _("Pause and keys")),
        )
        labeled_prompts = self.key_prompts_override or tuple(
            (self._key_bindings.get_label(binding), text) for binding, text in prompts
        )
        painter.draw_surface(
            render_key_prompts(painter.art_library, painter.scale, labeled_prompts),
            (painter.width - 16, 16),
            "topright",
        )

    def _draw_heading(
        self, painter: UiPainter, view: WorldView, is_in_truck: bool, show_advice: bool
    ) -> float:
        """Draw the location and status, with advice if `show_advice`. Return the bottom y."""
        world, investigator = view.world, view.viewer
        room, position = room_of(world, investigator), place_of(world, investigator)
        location_text = (
            _(name_of(world, room))
            if room
            else _("The truck")
            if is_in_truck
            else _(view.site.plan.name)
        )
        if world.has(investigator, WatchingCamera) and (
            camera_room := room_at(world, view.get_eye_position())
        ):
            location_text = _("Camera: {room}", room=_(name_of(world, camera_room)))
        elif is_closet_open(world, position):
            location_text = _("{room}, closet open", room=location_text)
        elif view.site.floors[position.floor].find_hiding_area(position.x, position.y):
            location_text = _("{room}, hiding", room=location_text)
        elif is_crouching(world, investigator):
            location_text = _("{room}, crouching", room=location_text)
        if is_alarm := is_hunted(world, investigator):
            location_text = _("HUNT! {room}", room=location_text)
        advice_text = (
            get_advice_text(world, investigator, self._key_bindings) if show_advice else ""
        )
        if self.is_spectating:
            advice_text = _(
                "You are dead, and watching {who}.", who=get_call_sign(world, investigator)
            )
        return painter.draw_surface(
            _render_heading(
                painter.art_library, painter.scale, location_text, advice_text, is_alarm
            ),
            (16, 16),
        ).bottom

    def _draw_stamina(self, painter: UiPainter, legs: Legs, player_position: Vec) -> None:
        """Draw the stamina bar below `player_position`, unless stamina is full."""
        if legs.stamina < 1:
            left, y = player_position[0] - 22, player_position[1] + 36
            painter.draw_polyline([(left, y), (left + 44, y)], theme.BACKGROUND, 5)
            color = theme.DANGER if legs.winded else theme.TEXT
            painter.draw_polyline([(left, y), (left + 44 * legs.stamina, y)], color, 3)
