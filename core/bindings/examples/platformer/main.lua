-- A platformer for LÖVE. Copy choque.lua and libchoque.so into this directory, then:
--
--     love . [RECORDING]
local choque = require("choque")

local frame_seconds, zoom = 1 / 60, 2

local level = choque.parse_level(love.filesystem.read("level.tmx"), "level.tmx")
local world, player = level:create_world(), level.player
local settings, state = choque.CharacterSettings({jump_speed = 5.75}), choque.CharacterState()
world:set_options(player, {walker = choque.make_character_walker(settings)})

local lifts, coins, score = {}, {}, 0
for _, object in ipairs(level.objects) do
    if object.class_name == "LiftStart" then
        local shape = choque.Box(object.position.x, object.position.y, 32, 4)
        lifts[world:add(shape, {kind = "platform", one_way = "up"})] = object.properties.rise
    end
end
for _, entry in ipairs(level.bodies) do
    if entry.object and entry.object.class_name == "Coin" then
        coins[entry.body] = entry.object.bounds
    end
end

-- These tables are reused, so that a frame makes no garbage.
local input, player_options, lift_options = {}, {result = {}}, {result = {}}
local frame, pending_seconds = 0, 0
local recorder, terrain

local function advance_frame()
    for lift, rise in pairs(lifts) do -- Move platforms before their riders.
        world:move(lift, 0, frame % (2 * rise) < rise and -1 or 1, lift_options)
    end
    local is_down = love.keyboard.isDown
    input.direction_x = (is_down("right") and 1 or 0) - (is_down("left") and 1 or 0)
    input.is_jump_held, input.should_drop = is_down("space", "up"), is_down("down")
    local result = world:move_character(player, settings, state, input, player_options)
    for _, event in ipairs(result.events) do
        if event.type == "enter" and coins[event.other.body] then
            world:remove(event.other.body)
            coins[event.other.body], score = nil, score + 1
            print("score " .. score)
            io.stdout:flush()
        end
    end
    if recorder then
        recorder:end_frame()
    end
    frame = frame + 1
end

local function draw_tile_shape(shape, is_one_way)
    if shape.type == "box" then
        love.graphics.rectangle("fill", shape.x, shape.y, shape.w, is_one_way and 4 or shape.h)
        return
    end
    local coordinates = {}
    for index, point in ipairs(shape.points) do
        coordinates[2 * index - 1], coordinates[2 * index] = point.x, point.y
    end
    love.graphics.polygon("fill", coordinates)
end

local function draw_terrain()
    love.graphics.clear(0.1, 0.11, 0.15)
    love.graphics.setColor(0.35, 0.43, 0.55)
    local tiles = world:copy_tiles()
    local info = tiles:get_info()
    for row = info.first_row, info.last_row do
        for column = info.first_column, info.last_column do
            local kind = tiles:get_kind(tiles:get_tile(column, row))
            for _, shape in ipairs(tiles:get_shapes(column, row)) do
                draw_tile_shape(shape, kind.one_way ~= "none")
            end
        end
    end
end

function love.load(arguments)
    terrain = love.graphics.newCanvas(level.bounds.w, level.bounds.h)
    terrain:setFilter("nearest")
    terrain:renderTo(draw_terrain)
    if arguments[1] then
        recorder = choque.Recorder(world, arguments[1])
        recorder:set_name(player, "hero")
    end
end

function love.update(elapsed_seconds)
    pending_seconds = math.min(pending_seconds + elapsed_seconds, 0.25)
    while pending_seconds >= frame_seconds do
        pending_seconds = pending_seconds - frame_seconds
        advance_frame()
    end
end

function love.draw()
    love.graphics.scale(zoom)
    love.graphics.setColor(1, 1, 1)
    love.graphics.draw(terrain)
    for lift in pairs(lifts) do
        love.graphics.rectangle("fill", world:get_bounds(lift))
    end
    love.graphics.setColor(1, 0.8, 0.25)
    for _, bounds in pairs(coins) do
        love.graphics.circle("fill", bounds.x + bounds.w / 2, bounds.y + bounds.h / 2, bounds.w / 2)
    end
    love.graphics.setColor(0.35, 0.8, 0.6)
    love.graphics.rectangle("fill", world:get_bounds(player))
    love.graphics.origin()
    love.graphics.print(("Arrows run, Space jumps, Escape quits. Score: %d"):format(score), 44, 12)
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end
