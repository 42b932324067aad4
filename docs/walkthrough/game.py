"""A tiny engine with a common bug. It prints a trace: python3 game.py > trace.csv"""

from pathlib import Path

TILE = 16
W, H = 12, 14
ROWS = Path(__file__).with_name("level.txt").read_text().split()
SOLIDS = [
    (column * TILE, row * TILE)
    for row, marks in enumerate(ROWS)
    for column, mark in enumerate(marks)
    if mark == "1"
]


def move(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """Moves, then leaves each tile by the shallower axis. At a join, that can be sideways."""
    x, y = x + dx, y + dy
    for left, top in reversed(SOLIDS):
        depth_x = min(x + W - left, left + TILE - x)
        depth_y = min(y + H - top, top + TILE - y)
        if 0 < depth_x < depth_y:
            x += -depth_x if x < left else depth_x
        elif 0 < depth_y <= depth_x:
            y += -depth_y if y < top else depth_y
    return x, y


def main() -> None:
    x, y, dx, dy = 37.0, 20.0, 1.5, 0.0
    print("frame,body,x,y,w,h,dx,dy")
    for frame in range(1, 31):
        dy = min(dy + 0.5, 3)
        x, y = move(x, y, dx, dy)
        print(frame, "hero", x, y, W, H, dx, dy, sep=",")


if __name__ == "__main__":
    main()
