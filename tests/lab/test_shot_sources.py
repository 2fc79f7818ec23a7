"""`shot` never replaces an image that the contract is drawn from."""

from tests.modding.mod_files import write_mod
from tests.site.tile_maps import build_tile_layer, write_map, write_sheet


def test_shot_does_not_replace_a_tile_image_of_the_map(coldspot, tmp_path):
    write_map(tmp_path / "shed.tmx", build_tile_layer(1))
    original = (tmp_path / "dots.png").read_bytes()
    script = "start map=shed.tmx\nrepeat 2 shot frame.png\nshot dots.png"
    status, _output, errors = coldspot("run", "-", stdin=script)
    assert (status, (tmp_path / "dots.png").read_bytes()) == (2, original)
    assert "<stdin>:3: dots.png: the map or a mod uses this image" in errors


def test_shot_does_not_replace_the_art_of_a_loaded_mod(coldspot, tmp_path):
    image_path = write_mod(tmp_path, "bog") / "art" / "slime.png"
    image_path.parent.mkdir()
    write_sheet(image_path)
    original = image_path.read_bytes()
    status, *_streams = coldspot("run", "-", "--mod", "bog", stdin="start\nshot bog/art/slime.png")
    assert (status, image_path.read_bytes()) == (2, original)
