// Rapier's character controller, with random input. It prints a trace table of level.txt, in
// Rapier's conventions: metres of 16 px, y up, and positions at the collider's center.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier2d-compat";

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: 0 });
const rows = readFileSync(new URL("level.txt", import.meta.url), "utf8").trim().split("\n");
/** @type {(column: number, row: number, width: number, height: number) => void} */
const addSolid = (column, row, width, height) => {
  const cuboid = RAPIER.ColliderDesc.cuboid(width / 2, height / 2);
  world.createCollider(cuboid.setTranslation(column + width / 2, rows.length - row - height / 2));
};
// Each side wall is one collider, since the controller snags at a join between two.
addSolid(0, 0, 1, rows.length);
addSolid(rows[0].length - 1, 0, 1, rows.length);
for (const [row, text] of rows.entries()) {
  for (const run of text.slice(1, -1).matchAll(/1+/g)) addSolid(run.index + 1, row, run[0].length, 1);
}
const [w, h] = [0.75, 0.875];
const collider = world.createCollider(RAPIER.ColliderDesc.cuboid(w / 2, h / 2).setTranslation(2.5, 6));
const controller = world.createCharacterController(0.01);

let seed = 1;
const generateRandom = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const desired = { x: 0.1, y: 0 };
console.log("frame,body,x,y,w,h,dx,dy");
for (let frame = 0; frame < 3000; ++frame) {
  world.step();
  if (generateRandom() < 0.02) desired.x = generateRandom() * 0.4 - 0.2;
  desired.y = Math.max(desired.y - 0.025, -0.5);
  controller.computeColliderMovement(collider, desired);
  const movement = controller.computedMovement();
  const x = collider.translation().x + movement.x;
  const y = collider.translation().y + movement.y;
  collider.setTranslation({ x, y });
  console.log([frame, "player", x, y, w, h, desired.x, desired.y].join(","));
  if (Math.abs(movement.x) < Math.abs(desired.x) / 2) desired.x = -desired.x;
  if (controller.computedGrounded() && desired.y < 0) desired.y = generateRandom() < 0.2 ? 0.45 : 0;
}
