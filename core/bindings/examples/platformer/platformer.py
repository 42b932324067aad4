"""A platformer for pygame: python3 platformer.py [RECORDING]"""

import sys
from pathlib import Path

import choque
import pygame

FRAMES_PER_SECOND = 60
ZOOM = 2
TERRAIN_COLOR = (89, 110, 140)


def to_rect(box: choque.Box) -> pygame.Rect:
    return pygame.Rect(round(box.x), round(box.y), box.w, box.h)


class Game:
    def __init__(self, level: choque.Level) -> None:
        assert level.player is not None
        self.world = level.create_world()
        self.player = level.player
        self.settings = choque.CharacterSettings(jump_speed=5.75)
        self.state = choque.CharacterState()
        self.world.set_options(self.player, walker=self.settings.make_walker())
        self.lift_rises = {
            self.world.add((*entity.position, 32, 4), kind="platform", one_way="up"):
                entity.properties["rise"]
            for entity in level.objects if entity.class_name == "LiftStart"
        }
        self.coins = {entry.body for entry in level.bodies
                      if entry.object and entry.object.class_name == "Coin"}
        self.score = 0
        self.frame = 0

    def advance_frame(self) -> None:
        for lift, rise in self.lift_rises.items():  # Move platforms before their riders.
            self.world.move(lift, (0, -1 if self.frame % (2 * rise) < rise else 1))
        keys = pygame.key.get_pressed()
        result = self.world.move_character(
            self.player, self.settings, self.state,
            (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], 0),
            is_jump_held=keys[pygame.K_SPACE] or keys[pygame.K_UP], should_drop=keys[pygame.K_DOWN])
        for event in result.events:
            coin = event.other.body
            if event.type == "enter" and coin is not None and coin in self.coins:
                self.world.remove(coin)
                self.coins.remove(coin)
                self.score += 1
                print("score", self.score, flush=True)
        self.frame += 1

    def draw_bodies(self, canvas: pygame.surface.Surface) -> None:
        for lift in self.lift_rises:
            pygame.draw.rect(canvas, (255, 255, 255), to_rect(self.world.get_bounds(lift)))
        for coin in self.coins:
            pygame.draw.ellipse(canvas, (255, 204, 64), to_rect(self.world.get_bounds(coin)))
        pygame.draw.rect(canvas, (89, 204, 153), to_rect(self.world.get_bounds(self.player)))


def draw_terrain(canvas: pygame.surface.Surface, tiles: choque.TileMap) -> None:
    canvas.fill((26, 28, 38))
    assert tiles.extent is not None
    first, last = tiles.extent
    for row in range(first.row, last.row + 1):
        for column in range(first.column, last.column + 1):
            is_one_way = tiles.get_kind(tiles.get_tile((column, row))).one_way != "none"
            for shape in tiles.get_shapes((column, row)):
                if isinstance(shape, choque.Polygon):
                    pygame.draw.polygon(canvas, TERRAIN_COLOR, shape.points)
                elif isinstance(shape, choque.Box):
                    rectangle = shape._replace(h=4) if is_one_way else shape
                    pygame.draw.rect(canvas, TERRAIN_COLOR, to_rect(rectangle))


def should_quit() -> bool:
    return any(event.type == pygame.QUIT
               or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE)
               for event in pygame.event.get())


def main() -> None:
    level = choque.load_level(Path(__file__).with_name("level.tmx"))
    game = Game(level)
    recorder = choque.Recorder(game.world, sys.argv[1]) if len(sys.argv) > 1 else None
    if recorder:
        recorder.set_name(game.player, "hero")

    assert level.bounds is not None
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Choque platformer")
    screen = pygame.display.set_mode((int(level.bounds.w * ZOOM), int(level.bounds.h * ZOOM)))
    font = pygame.font.Font(None, 20)
    terrain = pygame.Surface((level.bounds.w, level.bounds.h))
    draw_terrain(terrain, game.world.copy_tiles())

    clock = pygame.time.Clock()
    while not should_quit():
        game.advance_frame()
        if recorder:
            recorder.end_frame()
        canvas = terrain.copy()
        game.draw_bodies(canvas)
        pygame.transform.scale(canvas, screen.get_size(), screen)
        caption = f"Arrows run, Space jumps, Escape quits. Score: {game.score}"
        screen.blit(font.render(caption, True, (89, 204, 153)), (44, 12))
        pygame.display.flip()
        clock.tick(FRAMES_PER_SECOND)


if __name__ == "__main__":
    main()
