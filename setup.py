"""Lists the packages. pyproject.toml cannot combine discovery with directories outside game/."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["game", "game.*"]), "game.assets", "game.maps"])
