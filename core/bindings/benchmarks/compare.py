"""Times a grounded walker's move through each language: compare.py BUILD_DIRECTORY [--quick]

Every implementation makes the same moves, and sums the x of each grounded result as its checksum.
"""

import array
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import choque
import pygame

WALKER_COUNT = 256
TURN_PERIOD = 100
TILE_SIZE = 16
ROWS = ["1" + "0" * 78 + "1"] * 2 + ["1" * 80]
BOXES = [(32 + index * 4, 18, 12, 14) for index in range(WALKER_COUNT)]
NEIGHBOR_OFFSETS = [(column, row) for row in (-1, 0, 1) for column in (-1, 0, 1)]
# Whole periods, so that the checksum per frame does not depend on the count.
FRAME_COUNT = 10_000
SLOW_FRAME_COUNT = 400

Measurement = tuple[float, float]  # Nanoseconds per move, and the checksum per frame.


def run_program(command: list[str | Path]) -> Measurement:
    arguments = [*command, str(WALKER_COUNT), str(FRAME_COUNT), str(TURN_PERIOD), *ROWS]
    nanoseconds, checksum = subprocess.check_output(arguments).split()
    return float(nanoseconds), float(checksum) / FRAME_COUNT


def time_frames(frame_count: int, run_frame: Callable[[float], float]) -> Measurement:
    checksum = 0.0
    start_time = time.process_time_ns()
    for frame in range(frame_count):
        checksum += run_frame(1.3 if frame % (2 * TURN_PERIOD) < TURN_PERIOD else -1.3)
    nanoseconds = time.process_time_ns() - start_time
    return nanoseconds / frame_count / WALKER_COUNT, checksum / frame_count


def create_walkers() -> tuple[choque.World, list[choque.BodyId]]:
    world = choque.World(choque.TileMap.from_rows(ROWS, (TILE_SIZE, TILE_SIZE)))
    walker = choque.Walker(snap=4, step_up=4)
    return world, [world.add(box, layers=2, mask=1, walker=walker) for box in BOXES]


def run_python() -> Measurement:
    world, bodies = create_walkers()

    def run_frame(dx: float) -> float:
        checksum = 0.0
        for body in bodies:
            result = world.move(body, (dx, 0.25))
            if result.grounded:
                checksum += result.position.x
        return checksum

    return time_frames(SLOW_FRAME_COUNT, run_frame)


def run_python_batch(uses_buffers: bool) -> Measurement:
    world, bodies = create_walkers()
    body_batch = array.array("q", bodies) if uses_buffers else bodies
    displacements: dict[float, Any] = {
        dx: array.array("d", [dx, 0.25] * WALKER_COUNT) if uses_buffers
        else [(dx, 0.25) for _ in bodies]
        for dx in (1.3, -1.3)
    }

    # A loop over the results would time Python instead. Every walker has the same path.
    def run_frame(dx: float) -> float:
        result = world.move_many(body_batch, displacements[dx])
        return result.grounded[0] * (result.x[0] + result.x[-1]) * WALKER_COUNT / 2

    return time_frames(FRAME_COUNT, run_frame)


def run_pygame_loop() -> Measurement:
    """What pygame games write by hand: x and then y, against the 3 x 3 nearby tiles."""
    tiles = {(column, row): pygame.Rect(column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)
             for row, text in enumerate(ROWS) for column, mark in enumerate(text) if mark == "1"}
    walkers = [([float(box[0]), float(box[1])], pygame.Rect(box)) for box in BOXES]

    def move_walker(position: list[float], rect: pygame.Rect, dx: float, dy: float) -> bool:
        column, row = rect.centerx // TILE_SIZE, rect.centery // TILE_SIZE
        neighbors = [tile for offset_x, offset_y in NEIGHBOR_OFFSETS
                     if (tile := tiles.get((column + offset_x, row + offset_y)))]
        position[0] += dx
        rect.x = int(position[0])
        for tile in neighbors:
            if rect.colliderect(tile):
                position[0] = rect.x = tile.left - rect.w if dx > 0 else tile.right
        position[1] += dy
        rect.y = -int(-position[1] // 1)  # Round up, so that any fall reaches the floor.
        is_grounded = False
        for tile in neighbors:
            if rect.colliderect(tile):
                position[1] = rect.y = tile.top - rect.h if dy > 0 else tile.bottom
                is_grounded = dy > 0
        return is_grounded

    def run_frame(dx: float) -> float:
        checksum = 0.0
        for position, rect in walkers:
            if move_walker(position, rect, dx, 0.25):
                checksum += position[0]
        return checksum

    return time_frames(SLOW_FRAME_COUNT, run_frame)


def main() -> None:
    build_directory = Path(sys.argv[1])
    os.environ["LUA_PATH"] = str(build_directory / "bindings" / "?.lua")
    native_program = build_directory / "choque_bindings_bench"
    lua_script = Path(__file__).with_name("walkers.lua")
    # The function of each implementation, and its reference.
    implementations: dict[str, tuple[Callable[[], Measurement], str]] = {
        "cpp": (partial(run_program, [native_program, "cpp"]), ""),
        "pygame-loop": (run_pygame_loop, ""),
        "c": (partial(run_program, [native_program, "c"]), "cpp"),
        "lua": (partial(run_program, ["luajit", lua_script, "default"]), "cpp"),
        "lua-reused-result": (partial(run_program, ["luajit", lua_script, "reused"]), "cpp"),
        "python": (run_python, "pygame-loop"),
        "python-batch": (partial(run_python_batch, True), "cpp"),
        "python-batch-lists": (partial(run_python_batch, False), "cpp"),
    }
    rounds = [{name: run() for name, (run, _) in implementations.items()}
              for _ in range(3 if "--quick" in sys.argv else 15)]

    expected_checksum = rounds[0]["cpp"][1]
    times = {name: statistics.median(results[name][0] for results in rounds)
             for name in implementations}
    for name, (_, reference) in implementations.items():
        checksum = rounds[0][name][1]
        # The pygame loop does not round to subpixels.
        if abs(checksum - expected_checksum) > (1 if name == "pygame-loop" else 1e-6):
            sys.exit(f"{name}: the checksum is {checksum}; expected {expected_checksum}")
        if reference:
            print(name, f"{times[name]:.1f} ns", reference, f"{times[reference]:.1f} ns",
                  f"{times[reference] / times[name]:.2f}", sep="\t")


if __name__ == "__main__":
    main()
