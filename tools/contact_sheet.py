"""Render the SVG art as one labelled contact sheet, for visual review."""

import argparse
import math
from pathlib import Path

import pygame

ART_DIRECTORY = Path(__file__).resolve().parents[1] / "assets" / "art"
COLUMN_COUNT = 14
CELL_SIZE, LABEL_HEIGHT, MARGIN = 132, 18, 8  # pixels
# The background is a mid-tone, so both dark outlines and pale ghosts are visible on it.
BACKGROUND_COLOR, HEADING_COLOR, TEXT_COLOR = (112, 104, 104), (35, 32, 43), (246, 244, 238)


def render_sheet(image_paths: list[Path]) -> pygame.Surface:
    """Return a surface with `image_paths` in one titled block per directory."""
    pygame.font.init()
    font = pygame.Font(size=LABEL_HEIGHT)
    blocks = [
        _render_block(
            directory.name,
            [image_path for image_path in image_paths if image_path.parent == directory],
            font,
        )
        for directory in sorted({image_path.parent for image_path in image_paths})
    ]
    sheet = pygame.Surface((COLUMN_COUNT * CELL_SIZE, sum(block.height for block in blocks)))
    top = 0
    for block in blocks:
        top = sheet.blit(block, (0, top)).bottom
    return sheet


def _render_block(title: str, image_paths: list[Path], font: pygame.Font) -> pygame.Surface:
    """Return a surface with `title` above a grid of the images, labelled by file stem."""
    row_count = math.ceil(len(image_paths) / COLUMN_COUNT)
    block = pygame.Surface(
        (COLUMN_COUNT * CELL_SIZE, LABEL_HEIGHT + row_count * (CELL_SIZE + LABEL_HEIGHT))
    )
    block.fill(BACKGROUND_COLOR)
    block.fill(HEADING_COLOR, (0, 0, block.width, LABEL_HEIGHT))
    block.blit(font.render(title, True, TEXT_COLOR), (MARGIN, 3))
    for index, image_path in enumerate(image_paths):
        row, column = divmod(index, COLUMN_COUNT)
        cell = pygame.Rect(
            column * CELL_SIZE,
            LABEL_HEIGHT + row * (CELL_SIZE + LABEL_HEIGHT),
            CELL_SIZE,
            CELL_SIZE,
        )
        image = pygame.image.load_sized_svg(
            image_path, (CELL_SIZE - 2 * MARGIN, CELL_SIZE - 2 * MARGIN)
        )
        block.blit(image, image.get_rect(center=cell.center))
        label = font.render(image_path.stem, True, TEXT_COLOR)
        block.blit(label, label.get_rect(midtop=cell.midbottom))
    return block


def main() -> None:
    """Parse the command line and save the contact sheet."""
    parser = argparse.ArgumentParser(prog="python -m tools.contact_sheet", description=__doc__)
    parser.add_argument("image", type=Path, help="the PNG file to write")
    parser.add_argument(
        "pattern", nargs="?", default="*/*", help="which art, such as 'gear/*' (default: all)"
    )
    arguments = parser.parse_args()
    if not (image_paths := sorted(ART_DIRECTORY.glob(f"{arguments.pattern}.svg"))):
        parser.error(f"no art matches {arguments.pattern}")
    arguments.image.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(render_sheet(image_paths), arguments.image)
    print(f"{arguments.image}: {len(image_paths)} drawings")


if __name__ == "__main__":
    main()
