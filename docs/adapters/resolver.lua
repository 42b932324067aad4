-- Run with: choque level.tmx --resolver-command "lua resolver.lua"
local json = require("dkjson")

-- Replace this with your own code. It moves along x, then along y, up to the nearest solid.
local function move(box, displacement, solids)
  for axis, other in ipairs({2, 1}) do
    local distance = displacement[axis]
    for _, solid in ipairs(solids) do
      local offset = box[other] - solid.box[other]
      if -box[other + 2] < offset and offset < solid.box[other + 2] then
        local gap_ahead = solid.box[axis] - (box[axis] + box[axis + 2])
        local gap_behind = solid.box[axis] + solid.box[axis + 2] - box[axis]
        if gap_ahead >= 0 then distance = math.min(distance, gap_ahead) end
        if gap_behind <= 0 then distance = math.max(distance, gap_behind) end
      end
    end
    box[axis] = box[axis] + distance
  end
  return {box[1], box[2]}
end

io.stdout:setvbuf("line")
for line in io.lines() do
  local request = json.decode(line)
  print(json.encode({position = move(request.box, request.displacement, request.solids)}))
end
