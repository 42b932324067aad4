"""Immutable value types. The native module builds the tuples by position, so field order matters.

Lengths are pixels, and y points down.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

BodyId: TypeAlias = int
Kind: TypeAlias = Literal["solid", "trigger", "platform"]
Response: TypeAlias = Literal["slide", "bounce", "touch"]
OneWay: TypeAlias = Literal["none", "up", "down", "left", "right"]
Anchor: TypeAlias = Literal["feet", "center", "head", "top_left"]
Status: TypeAlias = Literal["ok", "pushed_out", "stuck", "gave_up", "crushing"]
Role: TypeAlias = Literal["ignore", "solid", "one-way", "trigger"]
Properties: TypeAlias = dict[str, Any]


class Numbers(Protocol):
    """A tuple, a list, or pygame's Vector2 or Rect."""

    def __getitem__(self, index: int, /) -> float:
        ...


class Vec2(NamedTuple):
    """A point or a displacement. Its operators are those of a vector."""

    x: float
    y: float

    def __add__(self, other: Numbers) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: Numbers) -> "Vec2":
        return self + other

    def __sub__(self, other: Numbers) -> "Vec2":
        return Vec2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Numbers) -> "Vec2":
        return -self + other

    def __mul__(self, scale: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * scale, self.y * scale)

    def __rmul__(self, scale: float) -> "Vec2":  # type: ignore[override]
        return self * scale

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)


class Box(NamedTuple):
    """An axis-aligned box, from its top-left corner."""

    x: float
    y: float
    w: float
    h: float


class Circle(NamedTuple):
    """A center and a radius."""

    x: float
    y: float
    r: float


class Polygon(NamedTuple):
    """A convex polygon in either winding. Two points make a segment."""

    points: list[Any] | tuple[Any, ...]


Shape: TypeAlias = Box | Circle | Polygon


class Cell(NamedTuple):
    column: int
    row: int


class TileKind(NamedTuple):
    name: str
    polygons: list[Polygon]
    one_way: OneWay
    trigger: bool
    layers: int
    user_data: int


class Walker(NamedTuple):
    """The settings of character movement."""

    max_slope: float = 50
    snap: float = 0
    step_up: float = 0
    corner: float = 0
    top_down: bool = False
    up_direction: Numbers = Vec2(0, -1)
    stops_at_ceilings: bool = False


class BodyOptions(NamedTuple):
    kind: Kind
    response: Response
    one_way: OneWay
    layers: int
    mask: int
    walker: Walker | None
    movable: bool
    user_data: int
    pushable: bool
    carries_riders: bool
    overlap_mask: int
    continues_on_crush: bool


class Target(NamedTuple):
    """A body, whose `cell` is None, or a tile, whose `body` is None."""

    body: BodyId | None
    cell: Cell | None
    map_index: int
    tile: int


Filter: TypeAlias = Callable[[Target], object]


class Contact(NamedTuple):
    normal: Vec2
    point: Vec2
    target: Target


class SurfaceContacts(NamedTuple):
    floor: Contact | None
    ceiling: Contact | None
    left: Contact | None
    right: Contact | None


class Event(NamedTuple):
    type: Literal["enter", "exit", "crush"]
    body: BodyId
    other: Target


class CarriedBody(NamedTuple):
    body: BodyId
    start: Vec2
    end: Vec2


class Hit(NamedTuple):
    fraction: float
    position: Vec2
    point: Vec2
    normal: Vec2
    target: Target


class BatchResult(NamedTuple):
    """The result of World.move_many. All but `events` have one element for each move."""

    x: memoryview
    y: memoryview
    grounded: bytes
    on_wall: bytes
    on_ceiling: bytes
    events: list[Event]


class LevelObject(NamedTuple):
    """A Tiled object or an LDtk entity, whether or not it collides."""

    id: str
    name: str
    class_name: str
    tags: list[str]
    layer: str
    room: str
    shape: Literal["point", "rectangle", "ellipse", "capsule", "polygon", "polyline"]
    position: Vec2
    bounds: Box
    rotation: float
    points: list[Vec2]
    tileset: str
    tile_id: int | None
    is_visible: bool
    properties: Properties


class TileData(NamedTuple):
    name: str
    class_name: str
    tags: list[str]
    value: int | None
    layer: str
    properties: Properties


class Room(NamedTuple):
    name: str
    class_name: str
    bounds: Box
    properties: Properties


class LevelBody(NamedTuple):
    """A body of each world that Level.create_world returns."""

    body: BodyId
    name: str
    tag: str
    object: LevelObject | None
