-- The workload of compare.py, through Lua.
-- Usage: luajit walkers.lua default|reused WALKER_COUNT FRAME_COUNT TURN_PERIOD ROW...
local choque = require("choque")

local options = arg[1] == "reused" and {result = {}} or nil
local walker_count, frame_count, turn_period = tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4])
local world = choque.World(choque.TileMap.from_rows({unpack(arg, 5)}, {tile_size = {16, 16}}))
local bodies = {}
for index = 1, walker_count do
    bodies[index] = world:add(choque.Box(28 + index * 4, 18, 12, 14),
                              {layers = 2, mask = 1, walker = {snap = 4, step_up = 4}})
end

local checksum = 0
local start_time = os.clock()
for frame = 0, frame_count - 1 do
    local dx = frame % (2 * turn_period) < turn_period and 1.3 or -1.3
    for index = 1, walker_count do
        local result = world:move(bodies[index], dx, 0.25, options)
        if result.grounded then
            checksum = checksum + result.position.x
        end
    end
end
local seconds = os.clock() - start_time
print(("%f %.17g"):format(seconds * 1e9 / frame_count / walker_count, checksum))
