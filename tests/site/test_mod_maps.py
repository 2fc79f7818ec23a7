"""Which files of a mod's `maps` directory are registered."""

from game.testing import load_mods
from tests.site.tile_maps import write_map


def test_a_json_map_is_registered_but_neither_an_export_nor_a_tileset(tmp_path):
    map_directory = tmp_path / "bog" / "maps"
    for name in ("Shed.json", "hut.tmx", "hut.json"):
        write_map(map_directory / name)
    (map_directory / "tiles.json").write_text('{"type": "tileset"}')
    (tmp_path / "bog" / "mod.toml").write_text('name = "bog"\nversion = "1.0"')
    maps = load_mods(tmp_path / "bog").maps
    actual = {map_id: path.name for map_id, path in maps.items() if map_id.startswith("bog:")}
    assert actual == {"bog:shed": "Shed.json", "bog:hut": "hut.tmx"}
