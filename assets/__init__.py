"""Data, art, sounds and translations, installed as `game.assets`."""
