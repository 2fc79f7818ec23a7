"""The settings menu. Each change is stored and applied immediately."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

import pygame

from game.career.preferences import BRIGHTNESS_PERCENTAGES, TEXT_SIZE_PERCENTAGES, RenderScale
from game.engine.languages import find_catalogs, get_native_language_name
from game.engine.text import _, later
from game.ui.desktop.monitors import PRESET_WINDOW_SIZES
from game.ui.render import surfaces, theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.brightness import apply_brightness
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.settings.flashing_dialog import REDUCED_FLASHING_DESCRIPTION
from game.ui.scenes.settings.key_bindings_scene import KeyBindingsScene
from game.ui.widgets.list_menu import ListMenu, MenuRow, cycle_option
from game.ui.window import Window

_VOLUME_STEPS = range(0, 101, 10)
_RECORDING_LIMIT_STEPS = (1, 5, 10, 20, 50, 100, 200, 500, 1000)
_HINT_MODE_LABELS = {"guided": later("Guided"), "brief": later("Brief"), "off": later("Off")}
_RENDERER_LABELS = {"auto": later("Automatic"), "gpu": later("GPU"), "software": later("Software")}
# The image id and light color of each brightness calibration sample.
_BRIGHTNESS_SAMPLES = (("objects/armchair", (27, 34, 76)), ("objects/chess_table", (52, 64, 122)))
_SAMPLE_GROUND_COLOR, _SAMPLE_SIZE = (150, 116, 84), 96


def _format_percent(value: int) -> str:
    """Return `value` as a translated percentage."""
    return _("{percent}%", percent=value)


def _find_adjacent_step(steps: Sequence[Any], current: Any, delta: int) -> Any:
    """Return the nearest of `steps` above `current` if `delta` is positive, else below it.

    Returns `current` if there is none. `current` may lie between two steps.
    """
    candidates = [step for step in steps if (step > current if delta > 0 else step < current)]
    return (min if delta > 0 else max)(candidates, default=current)


class SettingsScene(ListMenu):
    """Edits the language, keys, graphics, audio, hints and recording limit."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, "")
        self._languages = ["", *find_catalogs(window.rules.asset_directories.values())]

    def _build_choice_row(
        self,
        label: str,
        field_name: str,
        options: Sequence[Any],
        format_value: Callable[[Any], str],
        description: str,
    ) -> MenuRow:
        """Return a row that cycles the preference `field_name` through `options`."""
        current = getattr(self.window.preferences.value, field_name)

        def adjust_value(delta: int) -> None:
            """Store the option `delta` steps away."""
            self.window.update_preferences(**{field_name: cycle_option(options, current, delta)})

        return MenuRow(label, format_value(current), None, adjust_value, description)

    def _build_toggle_row(self, label: str, field_name: str, description: str) -> MenuRow:
        """Return a row that toggles the boolean preference `field_name`."""
        return self._build_choice_row(
            label,
            field_name,
            (False, True),
            lambda is_enabled: _("On") if is_enabled else _("Off"),
            description,
        )

    def _build_range_row(
        self,
        label: str,
        field_name: str,
        steps: Sequence[Any],
        description: str,
        format_value: Callable[[Any], str] = _format_percent,
    ) -> MenuRow:
        """Return a row that moves the preference `field_name` along `steps`, without wrapping."""
        current = getattr(self.window.preferences.value, field_name)

        def adjust_value(delta: int) -> None:
            """Store the adjacent step in the direction of `delta`."""
            self.window.update_preferences(
                **{field_name: _find_adjacent_step(steps, current, delta)}
            )

        return MenuRow(label, format_value(current), None, adjust_value, description)

    def _get_language_label(self, language_code: str) -> str:
        """Return the language's native name. An empty `language_code` is the system language."""
        return get_native_language_name(language_code) if language_code else _("The system's")

    def get_rows(self) -> list[MenuRow]:
        """Return the rows, and translate the title again, since the language can change here."""
        self.title = _("Settings")
        return [
            self._build_choice_row(
                _("Language"),
                "language",
                self._languages,
                self._get_language_label,
                _("A mod can add a language."),
            ),
            MenuRow(
                _("Keys"),
                on_press=lambda: self.push_scene(KeyBindingsScene(self.window)),
                description=_("Change any key. A gamepad works as soon as it is plugged in."),
            ),
            *self._build_graphics_rows(),
            *self._build_backend_rows(),
            *self._build_audio_rows(),
            self._build_choice_row(
                _("Hints"),
                "hints",
                list(_HINT_MODE_LABELS),
                lambda mode: _(_HINT_MODE_LABELS[mode]),
                _(
                    "Guided: step by step through your first contract, and brief after that.\n\n"
                    "Brief: one line on what to do next."
                ),
            ),
            self._build_range_row(
                _("Recordings kept"),
                "recordings",
                _RECORDING_LIMIT_STEPS,
                _("The oldest go when a contract ends. Those that you chose to keep never do."),
                str,
            ),
            MenuRow(_("Back"), on_press=self.go_back),
        ]

    def _build_graphics_rows(self) -> list[MenuRow]:
        """Return the rows for flashing, text size, brightness and the window."""
        display = self.window.display
        brightness_description = _(
            "You should just make out the armchair. Brightness does not protect your sanity."
        )
        return [
            self._build_toggle_row(_("Reduce flashing"), "calm", _(REDUCED_FLASHING_DESCRIPTION)),
            self._build_range_row(
                _("Text size"),
                "text_size",
                TEXT_SIZE_PERCENTAGES,
                _("For menus, the journal and the HUD."),
            ),
            self._build_range_row(
                _("Brightness"), "brightness", BRIGHTNESS_PERCENTAGES, brightness_description
            ),
            self._build_toggle_row(
                _("Full screen"), "full_screen", _("At the desktop's own resolution.")
            ),
            self._build_range_row(
                _("Window size"),
                "window",
                display.monitor.list_window_sizes() if display else PRESET_WINDOW_SIZES,
                _("You can also drag the window's edge."),
                lambda size: f"{size[0]} × {size[1]}",
            ),
        ]

    def _build_backend_rows(self) -> list[MenuRow]:
        """Return the rows for the renderer and the render scale."""
        description = _("Automatic uses the GPU if there is one. Software works everywhere.")
        if display := self.window.display:
            width, height = display.get_frame_size()
            description += "\n\n" + _(
                "In use: {renderer}, at {width} × {height}.",
                renderer=display.output.device_name or _("Software"),
                width=width,
                height=height,
            )
        return [
            self._build_choice_row(
                _("Renderer"),
                "renderer",
                list(_RENDERER_LABELS),
                lambda renderer: _(_RENDERER_LABELS[renderer]),
                description,
            ),
            self._build_choice_row(
                _("Render scale"),
                "render_scale",
                get_args(RenderScale),
                lambda scale: _("Automatic") if scale == "auto" else _format_percent(scale),
                _(
                    "For the software renderer: a lower scale is faster, and less sharp. "
                    "Automatic lowers it on very large screens."
                ),
            ),
        ]

    def _build_audio_rows(self) -> list[MenuRow]:
        """Return the rows for the volumes, mono output and captions."""
        build_volume_row = partial(self._build_range_row, steps=_VOLUME_STEPS)
        return [
            build_volume_row(_("Volume"), "volume", description=_("Everything that you hear.")),
            build_volume_row(
                _("Effects"), "effects", description=_("The ghost, your tools and your steps.")
            ),
            build_volume_row(
                _("Ambience"), "ambience", description=_("The weather, and the hum of the rooms.")
            ),
            self._build_toggle_row(_("Mono"), "mono", _("Both ears hear the same.")),
            self._build_toggle_row(
                _("Captions"),
                "captions",
                _("Sounds are named and pointed to, so that you can play muted."),
            ),
        ]

    def update(self, dt: float) -> None:
        """Play the night ambience as a reference for the volume settings."""
        self.window.audio.update_ambience({"night": 1}, dt)

    def draw_footer(self, painter: UiPainter, area: pygame.FRect) -> None:
        """Draw the calibration samples while the brightness row has the focus."""
        if self.buttons[self.focused_index].label != _("Brightness"):
            return
        for index, (image_id, light_color) in enumerate(_BRIGHTNESS_SAMPLES):
            sample = _render_brightness_sample(
                painter.art_library,
                image_id,
                light_color,
                self.window.preferences.value.brightness,
                painter.to_pixels(_SAMPLE_SIZE),
                painter.to_pixels(_SAMPLE_SIZE + 32),
            )
            sample_rect = painter.draw_surface(
                sample, (area.x + (_SAMPLE_SIZE + 44) * index, area.bottom), "bottomleft"
            )
            painter.draw_box(sample_rect, (0, 0, 0, 0), theme.BORDER, 2)


@cache_per_library(len(_BRIGHTNESS_SAMPLES))
def _render_brightness_sample(
    art_library: ArtLibrary,
    image_id: str,
    light_color: theme.Color,
    brightness_percent: int,
    image_pixels: int,
    side_pixels: int,
) -> pygame.Surface:
    """Render `image_id` on the ground under `light_color`, at `brightness_percent`."""
    light = pygame.Surface((side_pixels, side_pixels)).convert()
    light.fill(light_color)
    apply_brightness(light, brightness_percent)
    sample = light.copy()
    sample.fill(_SAMPLE_GROUND_COLOR)
    image = art_library.get_image(image_id, (image_pixels, image_pixels))
    surfaces.blit_centered(sample, image, sample.get_rect().center)
    sample.blit(light, special_flags=pygame.BLEND_RGB_MULT)
    return sample
