"""Tests of the Python package. CHOQUE_REFERENCE_RUNS names the output of write_reference_runs."""

import array
import copy
import gc
import math
import os
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import choque
import pygame

SCENE_PATH = Path(__file__).parent / "data" / "properties.json"
ONE_WAY_NAMES: Any = ["none", "up", "down", "left", "right"]
ENUMERATOR_VALUES = {"ok": 0, "pushed_out": 1, "stuck": 2, "gave_up": 3, "crushing": 4,
                     "enter": 0, "exit": 1, "crush": 2}


def create_room() -> tuple[choque.World, choque.BodyId]:
    world = choque.World(choque.TileMap.from_rows(["10001", "10001", "11111"]))
    return world, world.add(choque.Box(16, 0, 16, 15))


def flatten_value(value: Any) -> Iterator[float]:
    if isinstance(value, choque.Target):
        yield from (value.body or 0, *(value.cell or (0, 0)), value.map_index, value.tile)
    elif isinstance(value, list | tuple):
        if isinstance(value, list):
            yield len(value)
        for item in value:
            yield from flatten_value(item)
    elif value is not None:
        yield ENUMERATOR_VALUES.get(value, value)


def flatten_result(result: choque.MoveResult) -> list[float]:
    return list(flatten_value((
        result.position, result.status, result.grounded, result.on_wall, result.on_ceiling,
        result.on_left_wall, result.on_right_wall, result.floor is not None, result.floor,
        result.path, result.contacts, result.events, result.carried, result.bumped_targets)))


def read_polygon(numbers: list[float]) -> choque.Polygon:
    return choque.Polygon(list(zip(numbers[::2], numbers[1::2])))


class ReferenceRunTest(unittest.TestCase):
    def replay_body(self, world: choque.World, numbers: list[Any]) -> None:
        kinds: Any = ["solid", "trigger", "platform"]
        responses: Any = ["slide", "bounce", "touch"]
        shape: Any = (read_polygon(numbers[21:]) if numbers[20] == 2
                      else (choque.Circle if numbers[20] else choque.Box)(*numbers[21:]))
        walker = choque.Walker(numbers[12], numbers[13], numbers[14], numbers[15], numbers[18],
                               numbers[16:18], numbers[19])
        body = world.add(
            shape, kind=kinds[int(numbers[1])], response=responses[int(numbers[2])],
            one_way=ONE_WAY_NAMES[int(numbers[3])], layers=int(numbers[4]), mask=int(numbers[5]),
            overlap_mask=int(numbers[6]), movable=numbers[7], pushable=numbers[8],
            carries_riders=numbers[9], continues_on_crush=numbers[10],
            walker=walker if numbers[11] else None)
        self.assertEqual((body, world.get_shape(body)), (numbers[0], shape))
        world.set_options(body, **world.get_options(body)._asdict())  # Must not change the hash.

    def test_results_hashes_and_batches(self) -> None:
        hash_count = 0
        for line in Path(os.environ["CHOQUE_REFERENCE_RUNS"]).read_text().strip().splitlines():
            keyword, *texts = line.split()
            numbers = [float(text) for text in texts]
            if keyword == "grid":
                tiles = choque.TileMap(numbers[:2], numbers[2:])
            elif keyword == "kind":
                tiles.add_kind(one_way=ONE_WAY_NAMES[int(numbers[0])], trigger=bool(numbers[1]),
                               name="water" if numbers[1] else "",
                               polygons=[read_polygon(numbers[2:])] if numbers[2:] else [])
            elif keyword == "tile":
                tiles.set_tile((int(numbers[0]), int(numbers[1])), int(numbers[2]))
            elif keyword == "world":
                world = choque.World(tiles)
                moves: list[tuple[list[float], choque.MoveResult]] = []
            elif keyword == "body":
                self.replay_body(world, numbers)
                initial_world = copy.copy(world)
            elif keyword == "move":
                moves.append((numbers, world.move(int(numbers[0]), numbers[1:3])))
            else:
                self.assertEqual(list(divmod(world.compute_hash(), 2**32)), numbers)
                self.check_kept_results(moves, initial_world)
                self.assertEqual(initial_world.compute_hash(), world.compute_hash())
                hash_count += 1
        self.assertEqual(hash_count, 4)

    def check_kept_results(self, moves: list[tuple[list[float], choque.MoveResult]],
                           initial_world: choque.World) -> None:
        for numbers, result in moves:
            if numbers[3:]:
                self.assertEqual(flatten_result(result), numbers[3:])
        batch = initial_world.move_many([int(numbers[0]) for numbers, _ in moves],
                                        [numbers[1:3] for numbers, _ in moves])
        self.assertTrue(list(zip(*batch[:5])) == [
            (*result.position, result.grounded, result.on_wall, result.on_ceiling)
            for _, result in moves])
        self.assertTrue(batch.events == [event for _, result in moves for event in result.events])


class ErrorTest(unittest.TestCase):
    def test_invalid_arguments_change_nothing(self) -> None:
        world: Any
        world, removed_body = create_room()
        world.remove(removed_body)
        body = world.add((16, 0, 16, 15))
        initial_hash = world.compute_hash()
        self.assertTrue(body in world and removed_body not in world)
        cases: list[tuple[type[Exception], str, Any]] = [
            (choque.StaleHandleError, "body", lambda: world.move(removed_body, (1, 0))),
            (LookupError, "body", lambda: world.remove(body + 2**54)),
            (LookupError, "body", lambda: world.remove(body + 2**64)),
            (ValueError, "nan", lambda: world.move(body, (math.nan, 0))),
            (OverflowError, "", lambda: world.move(body, (10**400, 0))),
            (TypeError, "displacement is 'ab'", lambda: world.move(body, "ab")),
            (TypeError, "displacement is None", lambda: world.move(body, (1, None))),
            (TypeError, "2 numbers", lambda: world.move(body, (1, 2, 3))),
            (TypeError, "3 positional", lambda: world.move(body, 1, 0)),
            (TypeError, "body is 1.5", lambda: world.move(1.5, (1, 0))),
            (TypeError, "drop_trough", lambda: world.move(body, (1, 0), drop_trough=True)),
            (TypeError, "filter is 3", lambda: world.move(body, (1, 0), filter=3)),
            (ValueError, "one of solid, trigger", lambda: world.set_options(body, kind="wall")),
            (TypeError, "choque.Walker", lambda: world.set_options(body, walker={"snap": 4})),
            (TypeError, "shape is", lambda: world.add((1, 2, 3))),
            (TypeError, "cell.column is 0.5", lambda: world.set_tile((0.5, 0), 1)),
            (TypeError, "choque.TileMap", lambda: choque.World(world)),
            (TypeError, "choque.Snapshot", lambda: world.restore_snapshot(None)),
            (TypeError, "list of str", lambda: choque.TileMap.from_rows("101")),
            (ValueError, "run_speed", lambda: choque.CharacterSettings(run_speed=-1)),
            (choque.FileError, "missing.tmx", lambda: choque.load_level("missing.tmx")),
            (LookupError, r"bodies\[1\]", lambda: world.move_many([body, 0], [(1, 0)] * 2)),
            (ValueError, r"displacements\[1\]",
             lambda: world.move_many([body] * 2, [(1, 0), (math.inf, 0)])),
            (ValueError, "len", lambda: world.move_many([body], [])),
            (TypeError, "displacements", lambda: world.move_many([body], array.array("d", [1]))),
        ]
        for error_type, pattern, call in cases:
            with self.subTest(pattern), self.assertRaisesRegex(error_type, pattern):
                call()
        self.assertEqual(world.compute_hash(), initial_hash)

    def test_uninitialized_objects_raise(self) -> None:
        world = choque.World.__new__(choque.World)
        self.assertRaises(TypeError, world.move, 1, (0, 0))
        self.assertRaises(TypeError, world.compute_hash)
        self.assertRaises(TypeError, choque.World, choque.TileMap.__new__(choque.TileMap))
        self.assertRaises(TypeError, choque.World.compute_hash, None)
        self.assertRaises(TypeError, choque.MoveResult)

    def test_objects_outlive_their_world(self) -> None:
        world, body = create_room()
        recorder, snapshot = choque.Recorder(world), world.take_snapshot()
        result = world.move(body, (100, 40))
        del world
        gc.collect()
        self.assertEqual((result.position, result.contacts[1].target.cell), ((48, 15), (3, 2)))
        self.assertIn("position=Vec2(x=48.0, y=15.0)", repr(result))
        self.assertRaises(choque.StaleHandleError, recorder.set_name, body, "hero")
        with tempfile.TemporaryDirectory() as directory, recorder:
            recorder.end_frame()
            recorder.save(Path(directory, "run.choque"))
            self.assertEqual(os.listdir(directory), ["run.choque"])
        self.assertRaisesRegex(choque.Error, "closed", recorder.end_frame)
        next_world = choque.World()
        next_world.restore_snapshot(snapshot)
        self.assertEqual(next_world.get_bounds(body), (16, 0, 16, 15))

    def test_calls_leak_no_objects(self) -> None:
        world, body = create_room()

        def count_blocks_after_calls() -> int:
            for _ in range(1000):
                flatten_result(world.preview(body, (100, 40), filter=bool))
                world.move_many([body], [(0, 0)])
                self.assertRaises(ValueError, world.move, body, (math.nan, 0))
            gc.collect()
            return sys.getallocatedblocks()

        initial_count = count_blocks_after_calls()
        self.assertLess(count_blocks_after_calls() - initial_count, 500)


class FeatureTest(unittest.TestCase):
    def test_pygame_types_and_buffers(self) -> None:
        world, _ = create_room()
        body = world.add(pygame.Rect(40, 0, 8, 8), walker=choque.Walker())
        position = world.move(body, pygame.Vector2(100, 40)).position
        self.assertEqual(pygame.Vector2(position), pygame.Vector2(56, 22))
        self.assertEqual(pygame.Rect(world.get_bounds(body)), pygame.Rect(56, 22, 8, 8))
        self.assertEqual(2 * position - (2, 4) + pygame.Vector2(1, 1), (111, 41))
        batch = world.move_many(array.array("q", [body] * 2), array.array("d", [-1, 1, -2, -3]))
        self.assertEqual((list(batch.x), list(batch.y), list(batch.grounded)),
                         ([55, 53], [22, 19], [True, False]))
        self.assertEqual(len(world.move_many([], []).x), 0)

    def test_walker_defaults_match_the_library(self) -> None:
        level = choque.load_level(SCENE_PATH)
        assert level.player is not None
        self.assertEqual(level.create_world().get_options(level.player).walker, choque.Walker())

    def test_filters(self) -> None:
        world, body = create_room()
        door = world.add((40, 0, 4, 30))
        initial_hash = world.compute_hash()
        with self.assertRaisesRegex(choque.Error, "read-only"):
            world.move(body, (100, 0), filter=lambda _: world.move(door, (1, 0)))
        with self.assertRaises(ZeroDivisionError):
            world.move(body, (100, 0), filter=lambda _: 1 / 0)
        self.assertEqual(world.compute_hash(), initial_hash)
        self.assertEqual(world.preview(body, (100, 0)).position.x, 24)
        result = world.move(body, (100, 0), filter=lambda target: target.body != door)
        self.assertEqual(result.position.x, 48)
        self.assertEqual(world.query_point((41, 1), filter=lambda target: target.cell), [])

    def test_queries(self) -> None:
        world, body = create_room()
        coin = world.add(choque.Circle(30, 8, 4), kind="trigger", user_data=2**64 - 1)
        wall = choque.Target(None, choque.Cell(4, 0), 0, choque.SOLID_TILE)
        self.assertEqual(world.cast_ray((44, 4), (40, 0)), (0.5, (64, 4), (64, 4), (-1, 0), wall))
        self.assertIsNone(world.cast_ray((44, 4), (40, 0), mask=~1))
        self.assertEqual(len(world.cast_ray_all((60, 6), (-100, 0), triggers=True)), 3)
        hit = world.cast_shape(world.get_shape(body), (99, 0), ignore=body)
        self.assertEqual(hit and hit.position, (48, 0))
        self.assertEqual(world.query_point((70, 4)), [wall])
        self.assertEqual(len(world.query_shape((0, 0, 80, 45))), 10)
        self.assertEqual([target.body for target in world.query_triggers(body)], [coin])
        self.assertEqual(world.find_overlapping_pairs(), [(body, coin)])
        self.assertEqual(world.get_options(coin).user_data, 2**64 - 1)
        self.assertTrue(world.can_fit((40, 1, 2, 2)) and not world.can_fit((17, 1, 2, 2)))
        self.assertEqual([bool(contact) for contact in world.get_surface_contacts(body)],
                         [False, False, True, False])
        self.assertTrue(world.try_resize(body, (8, 8), "top_left"))
        self.assertFalse(world.try_resize(body, (80, 8)))

    def test_tiles_and_one_way_surfaces(self) -> None:
        tiles = choque.TileMap((16, 16))
        points = [(0, 0), (16, 0), (16, 4), (0, 4)]
        ledge = tiles.add_kind(name="ledge", one_way="up", polygons=[points])
        world = choque.World()
        world.set_tiles(tiles, 1)
        world.set_tile((0, 1), ledge, 1)
        body = world.add((0, 0, 8, 8))
        self.assertEqual(world.move(body, (0, 20)).position.y, 8)
        self.assertEqual(world.move(body, (0, 20), drop_through=True).position.y, 28)
        self.assertEqual((world.tile_map_count, world.get_tile((0, 1), 1)), (2, ledge))
        self.assertEqual((tiles.extent, tiles.find_cell((-1, 17))), (None, (-1, 1)))
        self.assertEqual(tiles.get_kind(ledge).polygons, [choque.Polygon(points)])
        self.assertEqual(world.copy_tiles(1).extent, ((0, 1), (0, 1)))

    def test_character_rollback(self) -> None:
        world, body = create_room()
        settings, initial_state = choque.CharacterSettings(), choque.CharacterState()
        settings.set_jump_metrics(10, 4)
        world.set_options(body, walker=settings.make_walker())
        snapshot = world.take_snapshot()
        for _ in range(2):
            world.restore_snapshot(snapshot)
            state = copy.deepcopy(initial_state)
            for frame in range(14):
                world.move_character(body, settings, state, (1, 0), is_jump_held=frame >= 10)
            self.assertEqual((state.velocity_y, world.get_position(body)), (-1, (44, 5)))

    def test_level_data(self) -> None:
        level = choque.load_level(SCENE_PATH)
        assert level.player is not None and level.character is not None
        result = level.create_world().move(level.player, (14, 1))
        coin = level.find_object(result.events[0].other.body)
        assert coin is not None and result.floor is not None
        self.assertIs(coin, level.objects[0])
        self.assertEqual(level.bodies[0], (result.events[0].other.body, "coin", "loot", coin))
        self.assertEqual((coin.id, coin.name, coin.class_name, coin.tags, coin.points[2]),
                         ("7", "gold", "Coin", ["shiny"], (48, 28)))
        self.assertEqual(coin.properties, {
            "value": 5, "weight": 0.5, "is_rare": True, "label": "oro ñ", "unset": None,
            "tint": "#ff8000", "keys": "red,blue", "owner": "7", "goal": (24, 8),
            "sound": str(SCENE_PATH.with_name("coin.ogg")), "stats": {"health": 3},
            "steps": [1, None, 2]})
        ice = choque.TileData("", "ice", [], 4, "", {"friction": 0.1})
        self.assertEqual(level.find_tile_data(result.floor.target), ice)
        self.assertEqual(level.find_tile_data_at((1, 1)), ice)
        self.assertEqual(level.find_room_at((1, 1)), ("cellar", "Cave", level.bounds, {"depth": 2}))
        self.assertEqual(level.character.run_speed, 3)

        grid = choque.parse_level("0,0,0\n1,2,1\n", "a.csv", tile_size=(8, 8), add_player=False,
                                  choices={"2": "one-way"})
        tiles = grid.create_world().copy_tiles()
        self.assertEqual((grid.bounds, grid.player), ((0, 0, 24, 16), None))
        self.assertEqual(tiles.get_kind(tiles.get_tile((1, 1))).one_way, "up")


if __name__ == "__main__":
    unittest.main()
