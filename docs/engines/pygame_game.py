"""The usual pygame movement, with random input. It prints a trace table of level.txt."""

import random
from pathlib import Path

import pygame

ROWS = Path(__file__).with_name("level.txt").read_text().split()
TILES = [
    pygame.Rect(column * 16, row * 16, 16, 16)
    for row, symbols in enumerate(ROWS)
    for column, symbol in enumerate(symbols)
    if symbol == "1"
]


def move(rect: pygame.Rect, dx: float, dy: float) -> bool:
    """Moves along x and then along y. Returns whether a tile stopped the move along y."""
    rect.x += int(dx)
    for index in rect.collidelistall(TILES):
        rect.x = TILES[index].left - rect.w if dx > 0 else TILES[index].right
    rect.y += int(dy)
    hits = rect.collidelistall(TILES)
    for index in hits:
        rect.y = TILES[index].top - rect.h if dy > 0 else TILES[index].bottom
    return bool(hits)


def main() -> None:
    random.seed(1)
    rect, dx, dy = pygame.Rect(32, 32, 12, 14), 2.0, 0.0
    print("frame,body,x,y,w,h,dx,dy")
    for frame in range(3000):
        if random.random() < 0.02:
            dx = random.uniform(-4, 4)
        dy = min(dy + 0.4, 8)
        is_blocked = move(rect, dx, dy)
        print(frame, "player", rect.x, rect.y, rect.w, rect.h, dx, dy, sep=",", flush=True)
        if is_blocked:
            dy = -7 if dy > 0 and random.random() < 0.2 else 0


if __name__ == "__main__":
    main()
