"""The shipped Tiled maps, installed as `game.maps`."""
