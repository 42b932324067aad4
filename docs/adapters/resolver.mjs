// Run with: choque level.tmx --resolver-command "node resolver.mjs"
import { createInterface } from "node:readline";

/**
 * Replace this with your own code. It moves along x, then along y, up to the nearest solid.
 * @type {(box: number[], displacement: number[], solids: {box: number[]}[]) => number[]}
 */
const move = (box, displacement, solids) => {
  for (const [axis, other] of [[0, 1], [1, 0]]) {
    let distance = displacement[axis];
    for (const { box: solid } of solids) {
      const offset = box[other] - solid[other];
      if (offset <= -box[other + 2] || offset >= solid[other + 2]) continue;
      const gapAhead = solid[axis] - (box[axis] + box[axis + 2]);
      const gapBehind = solid[axis] + solid[axis + 2] - box[axis];
      if (gapAhead >= 0) distance = Math.min(distance, gapAhead);
      if (gapBehind <= 0) distance = Math.max(distance, gapBehind);
    }
    box[axis] += distance;
  }
  return box.slice(0, 2);
};

for await (const line of createInterface({ input: process.stdin })) {
  const { box, displacement, solids } = JSON.parse(line);
  console.log(JSON.stringify({ position: move(box, displacement, solids) }));
}
