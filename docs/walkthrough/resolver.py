"""A tiny engine with a common bug: choque level.txt --resolver-command "python3 resolver.py" """

import json
import sys


def move(box: list[float], displacement: list[float], solids: list[list[float]]) -> list[float]:
    """Moves, then leaves each solid by the shallower axis. At a join, that can be sideways."""
    x, y, w, h = box[0] + displacement[0], box[1] + displacement[1], box[2], box[3]
    for left, top, solid_w, solid_h in reversed(solids):
        depth_x = min(x + w - left, left + solid_w - x)
        depth_y = min(y + h - top, top + solid_h - y)
        if 0 < depth_x < depth_y:
            print(f"leaving the solid at {left}, {top} sideways by {depth_x}")
            x += -depth_x if x < left else depth_x
        elif 0 < depth_y <= depth_x:
            y += -depth_y if y < top else depth_y
    return [x, y]


for line in sys.stdin:
    request = json.loads(line)
    boxes = [solid["box"] for solid in request["solids"]]
    position = move(request["box"], request["displacement"], boxes)
    print(json.dumps({"position": position}), flush=True)
