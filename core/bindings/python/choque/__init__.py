"""Exact 2D collision among boxes, circles and tile maps."""

from choque._errors import Error, FileError, InvalidArgumentError, StaleHandleError
from choque._native import (
    ALL_LAYERS, EMPTY_TILE, SOLID_TILE, CharacterSettings, CharacterState, Level, MoveResult,
    Recorder, Snapshot, TileMap, World, __version__, load_level, parse_level,
)
from choque._values import (
    BatchResult, BodyId, BodyOptions, Box, CarriedBody, Cell, Circle, Contact, Event, Hit,
    LevelBody, LevelObject, Polygon, Room, Shape, SurfaceContacts, Target, TileData, TileKind, Vec2,
    Walker,
)

__all__ = [
    "ALL_LAYERS", "BatchResult", "BodyId", "BodyOptions", "Box", "CarriedBody", "Cell",
    "CharacterSettings", "CharacterState", "Circle", "Contact", "EMPTY_TILE", "Error", "Event",
    "FileError", "Hit", "InvalidArgumentError", "Level", "LevelBody", "LevelObject", "MoveResult",
    "Polygon", "Recorder", "Room", "SOLID_TILE", "Shape", "Snapshot", "StaleHandleError",
    "SurfaceContacts", "Target", "TileData", "TileKind", "TileMap", "Vec2", "Walker", "World",
    "__version__", "load_level", "parse_level",
]
