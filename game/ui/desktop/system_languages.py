"""Reads the user's preferred languages from the environment and the operating system."""

import os

import pygame


def get_system_languages() -> list[str]:
    """Return the user's locale names, most preferred first.

    gettext's environment variables take precedence over SDL, which queries Windows and macOS and
    otherwise reads `LANG`.
    """
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        if value := os.environ.get(variable):
            return value.split(":")
    return [
        f"{locale['language']}_{locale['country'] or ''}"
        for locale in pygame.system.get_pref_locales()
    ]
