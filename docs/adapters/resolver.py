"""Run with: choque level.tmx --resolver-command "python3 resolver.py" """

import json
import sys


def move(box: list[float], displacement: list[float], solids: list[list[float]]) -> list[float]:
    """Replace this with your own code. It moves along x, then along y, up to the nearest solid."""
    for axis, other in ((0, 1), (1, 0)):
        distance = displacement[axis]
        for solid in solids:
            if -box[other + 2] < box[other] - solid[other] < solid[other + 2]:
                gap_ahead = solid[axis] - (box[axis] + box[axis + 2])
                gap_behind = solid[axis] + solid[axis + 2] - box[axis]
                distance = min(distance, gap_ahead) if gap_ahead >= 0 else distance
                distance = max(distance, gap_behind) if gap_behind <= 0 else distance
        box[axis] += distance
    return box[:2]


for line in sys.stdin:
    request = json.loads(line)
    boxes = [solid["box"] for solid in request["solids"]]
    position = move(request["box"], request["displacement"], boxes)
    print(json.dumps({"position": position}), flush=True)
