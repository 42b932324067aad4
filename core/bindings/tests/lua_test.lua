-- Usage: luajit lua_test.lua REFERENCE_RUNS PROPERTIES_SCENE, in a writable directory.
local choque = require("choque")
local jit = require("jit")

local reference_runs_path, scene_path = arg[1], arg[2]
local tests = {}

local function expect_equal(actual, expected, path)
    path = path or "value"
    if type(actual) == "table" and type(expected) == "table" then
        for key, value in pairs(expected) do
            expect_equal(actual[key], value, path .. "." .. key)
        end
        for key, value in pairs(actual) do
            assert(expected[key] ~= nil, ("%s.%s is %s; expected nil"):format(path, key, value))
        end
    else
        assert(actual == expected, ("%s is %s; expected %s"):format(path, actual, expected))
    end
end

local function expect_error(text, action, ...)
    local is_successful, message = pcall(action, ...)
    assert(not is_successful, "no error; expected " .. text)
    assert(message:find(text, 1, true), message .. " lacks " .. text)
end

local function create_room()
    local world = choque.World(choque.TileMap.from_rows({"10001", "10001", "11111"}))
    return world, world:add(choque.Box(16, 0, 16, 15))
end

-- The reference runs

local one_way_names = {[0] = "none", "up", "down", "left", "right"}
local enumerator_values = {
    ok = 0, pushed_out = 1, stuck = 2, gave_up = 3, crushing = 4, enter = 0, exit = 1, crush = 2,
    [false] = 0, [true] = 1,
}

local function flatten_result(result)
    local numbers = {}
    local function append(...)
        for _, value in ipairs({...}) do
            numbers[#numbers + 1] = enumerator_values[value] or value
        end
    end
    local function append_vector(vector) append(vector.x, vector.y) end
    local function append_target(target)
        append(target.body or 0, target.column or 0, target.row or 0, target.map_index or 0,
               target.tile or 0)
    end
    local function append_contact(contact)
        append(contact.normal.x, contact.normal.y, contact.point.x, contact.point.y)
        append_target(contact.target)
    end
    local function append_list(list, append_item)
        append(#list)
        for _, item in ipairs(list) do
            append_item(item)
        end
    end
    append(result.position.x, result.position.y, result.status, result.grounded, result.on_wall,
           result.on_ceiling, result.on_left_wall, result.on_right_wall, result.floor ~= nil)
    if result.floor then
        append_contact(result.floor)
    end
    append_list(result.path, append_vector)
    append_list(result.contacts, append_contact)
    append_list(result.events, function(event)
        append(event.type, event.body)
        append_target(event.other)
    end)
    append_list(result.carried, function(carried)
        append(carried.body, carried.from.x, carried.from.y, carried.to.x, carried.to.y)
    end)
    append_list(result.bumped_targets, append_target)
    return numbers
end

local function read_polygon(numbers, first_index)
    local points = {}
    for index = first_index, #numbers, 2 do
        points[#points + 1] = {numbers[index], numbers[index + 1]}
    end
    return choque.Polygon(points)
end

local function replay_body(world, numbers)
    local options = {
        kind = ({"solid", "trigger", "platform"})[numbers[2] + 1],
        response = ({"slide", "bounce", "touch"})[numbers[3] + 1],
        one_way = one_way_names[numbers[4]], layers = numbers[5], mask = numbers[6],
        overlap_mask = numbers[7], movable = numbers[8] == 1, pushable = numbers[9] == 1,
        carries_riders = numbers[10] == 1, continues_on_crush = numbers[11] == 1,
        walker = numbers[12] == 1 and {
            max_slope = numbers[13], snap = numbers[14], step_up = numbers[15],
            corner = numbers[16], up_direction = {numbers[17], numbers[18]},
            top_down = numbers[19] == 1, stops_at_ceilings = numbers[20] == 1,
        },
    }
    local shape = numbers[21] == 2 and read_polygon(numbers, 22)
        or (numbers[21] == 1 and choque.Circle or choque.Box)(unpack(numbers, 22))
    local body = world:add(shape, options)
    expect_equal({body, world:get_shape(body)}, {numbers[1], shape})
    world:set_options(body, world:get_options(body)) -- This must not change the hash.
end

-- Default results are compared only after the run, which shows that a kept result stays right once
-- a list has been read.
local function replay_reference_runs(options)
    local tiles, world
    local kept_results, hash_count = {}, 0
    for line in io.lines(reference_runs_path) do
        local keyword, numbers = line:match("^%a*"), {}
        for text in line:gmatch(" (%S+)") do
            numbers[#numbers + 1] = tonumber(text)
        end
        if keyword == "grid" then
            tiles = choque.TileMap({tile_size = numbers, origin = {numbers[3], numbers[4]}})
        elseif keyword == "kind" then
            tiles:add_kind({one_way = one_way_names[numbers[1]], trigger = numbers[2] == 1,
                            name = numbers[2] == 1 and "water" or "",
                            polygons = {numbers[3] and read_polygon(numbers, 3)}})
        elseif keyword == "tile" then
            tiles:set_tile(unpack(numbers))
        elseif keyword == "world" then
            world = choque.World(tiles)
        elseif keyword == "body" then
            replay_body(world, numbers)
        elseif keyword == "move" then
            local result = world:move(numbers[1], numbers[2], numbers[3], options)
            local expected = table.move(numbers, 4, #numbers, 1, {})
            if #expected > 0 and options then
                expect_equal(flatten_result(result), expected)
            elseif #expected > 0 then
                local position = result.position
                expect_equal({position.x, position.y, enumerator_values[result.status],
                    result.grounded, result.on_wall, result.on_ceiling, result.on_left_wall,
                    result.on_right_wall}, {expected[1], expected[2], expected[3], expected[4] == 1,
                    expected[5] == 1, expected[6] == 1, expected[7] == 1, expected[8] == 1})
                kept_results[result] = result.path and expected
            end
        elseif keyword == "hash" then
            expect_equal(world:compute_hash(), ("%08x%08x"):format(unpack(numbers)))
            world:destroy()
            hash_count = hash_count + 1
        end
    end
    expect_equal(hash_count, 4)
    for result, expected in pairs(kept_results) do
        expect_equal(flatten_result(result), expected)
    end
end

function tests.reference_runs_with_kept_results() replay_reference_runs(nil) end
function tests.reference_runs_with_a_reused_result() replay_reference_runs({result = {}}) end

-- Errors and lifetimes

function tests.invalid_arguments_change_nothing()
    local world, removed_body = create_room()
    world:remove(removed_body)
    local body = world:add({x = 16, y = 0, w = 16, h = 15})
    local hash, other_world, other_body = world:compute_hash(), create_room()
    assert(world:contains(body) and not world:contains(removed_body))
    expect_error("stale_handle", world.move, world, removed_body, 1, 0)
    expect_error("nan", world.move, world, body, 0 / 0, 0)
    expect_error('dx is "1"; expected a number', world.move, world, body, "1", 0)
    expect_error("dy is true", world.move, world, body, 1, true)
    expect_error("expected a handle", world.move, world, body + 0.5, 1, 0)
    expect_error("colon", world.move, body, 1, 0)
    expect_error('"drop_trough"; expected one of drop_through', world.move, world, body, 1, 0,
                 {drop_trough = true})
    expect_error("a table of your own", world.move, world, body, 1, 0,
                 {result = other_world:move(other_body, 1, 0)})
    expect_error("one of solid, trigger, platform", world.set_options, world, body, {kind = "wall"})
    expect_error("snap is", world.set_options, world, body, {walker = {snap = "far"}})
    expect_error("shape.w is nil", world.add, world, {x = 1, y = 2})
    expect_error("#points is 33", world.add, world,
                 {type = "polygon", points = {("a"):rep(33):byte(1, -1)}})
    expect_error("column is 0.5", world.set_tile, world, 0.5, 0, 1)
    expect_error("choque.TileMap", choque.World, world)
    expect_error("choque.Snapshot", world.restore_snapshot, world, world)
    expect_error("choque.CharacterSettings", world.move_character, world, body, {}, {})
    expect_error("a row is 1", choque.TileMap.from_rows, {1})
    expect_error("file_access", choque.load_level, "missing.tmx")
    expect_error("lua_test.lua:", function() return (world:get_position(removed_body)) end)
    expect_equal(world:compute_hash(), hash)
end

function tests.objects_outlive_their_world()
    local world, body = create_room()
    local recorder, snapshot = choque.Recorder(world), world:take_snapshot()
    local tiles, position = world:copy_tiles(), world:move(body, 100, 40).position
    world:destroy()
    world:destroy()
    collectgarbage()
    expect_error("destroyed", world.move, world, body, 1, 0)
    expect_equal({position, tiles:get_tile(0, 0)}, {{x = 48, y = 15}, choque.solid_tile})
    expect_error("stale_handle", recorder.set_name, recorder, body, "hero")
    recorder:end_frame()
    recorder:save("lua_test.choque")
    assert(os.remove("lua_test.choque"))
    local next_world = choque.World()
    next_world:restore_snapshot(snapshot)
    expect_equal({next_world:get_bounds(body)}, {16, 0, 16, 15})
end

function tests.a_kept_result_is_right_or_raises()
    local world, body = create_room()
    local other_body = world:add(choque.Box(16, 20, 4, 4))
    local first = world:move(body, 100, 40)
    local second = world:move(body, 0, -1)
    local third = world:move(other_body, -9, 9)
    collectgarbage()
    expect_equal({first.position, first.grounded, #first.events}, {{x = 48, y = 15}, true, 0})
    expect_error("result.contacts is first read after", function() return first.contacts end)
    expect_equal({second.path, second.contacts}, {{{x = 48, y = 15}, {x = 48, y = 14}}, {}})
    world:destroy()
    expect_equal({#second.path, third.position.y}, {2, 26})
    expect_error("destroyed", function() return third.floor end)

    local orphan = create_room():move(body, 100, 40)
    collectgarbage()
    collectgarbage()
    expect_equal(#orphan.contacts, 2)
end

function tests.a_finalizer_can_reach_a_collected_world()
    local resurrected_world
    local function create_garbage()
        local world = create_room()
        getmetatable(newproxy(true)).__gc = function() resurrected_world = world end
    end
    create_garbage()
    collectgarbage()
    collectgarbage()
    -- The order of finalizers decides whether the world is still live.
    local is_live, value = pcall(resurrected_world.get_bodies, resurrected_world)
    assert(is_live and #value == 1 or value:find("destroyed"))
end

-- Features

function tests.filters()
    local world, body = create_room()
    local door = world:add(choque.Box(40, 0, 4, 30))
    local hash = world:compute_hash()
    expect_error("read-only", world.move, world, body, 100, 0,
                 {filter = function() world:remove(door) end})
    expect_error("read-only", world.preview, world, body, 100, 0,
                 {filter = function() world:destroy() end})
    local error_value = {}
    local _, raised_value = pcall(world.move, world, body, 100, 0,
                                  {filter = function() error(error_value) end})
    assert(raised_value == error_value and world:compute_hash() == hash)
    local options = {filter = function(target)
        assert(#world:query_point(1, 1, {filter = function() return false end}) == 0)
        return target.body ~= door
    end}
    for _ = 1, 200 do -- Enough for the loop to be compiled.
        expect_equal(world:preview(body, 100, 0, options).position.x, 48)
        expect_equal(world:preview(body, 100, 0).position.x, 24)
    end
end

function tests.queries()
    local world, body = create_room()
    local coin = world:add(choque.Circle(30, 8, 4), {kind = "trigger", user_data = 7})
    local wall = {column = 4, row = 0, map_index = 0, tile = 1}
    expect_equal(world:cast_ray(44, 4, 40, 0), {fraction = 0.5, position = {x = 64, y = 4},
        point = {x = 64, y = 4}, normal = {x = -1, y = 0}, target = wall})
    expect_equal(world:cast_ray(44, 4, 1, 0), nil)
    expect_equal(world:cast_ray(44, 4, 40, 0, {mask = bit.bnot(1)}), nil)
    expect_equal(#world:cast_ray_all(60, 6, -100, 0, {triggers = true}), 3)
    expect_equal(world:cast_shape(world:get_shape(body), 99, 0, {ignore = body}).position.x, 48)
    expect_equal(world:query_point(70, 4), {wall})
    expect_equal(#world:query_shape(choque.Box(0, 0, 80, 45)), 10)
    expect_equal(world:query_triggers(body), {{body = coin}})
    expect_equal(world:find_overlapping_pairs(), {{a = body, b = coin}})
    expect_equal({world:get_bodies(), world:get_options(coin).user_data}, {{body, coin}, 7})
    assert(not world:can_fit(choque.Box(17, 1, 2, 2)) and world:can_fit(choque.Box(40, 1, 2, 2)))
    local surfaces = world:get_surface_contacts(body)
    assert(surfaces.left.normal.x == 1 and surfaces.floor == nil)
    assert(world:try_resize(body, 8, 8, "top_left") and not world:try_resize(body, 80, 8))
end

function tests.tiles_and_one_way_surfaces()
    local tiles = choque.TileMap({tile_size = {16, 16}})
    local ledge = tiles:add_kind({name = "ledge", one_way = "up",
                                  polygons = {{{0, 0}, {16, 0}, {16, 4}, {0, 4}}}})
    local world = choque.World()
    world:set_tiles(tiles, 1)
    world:set_tile(0, 1, ledge, 1)
    local body = world:add(choque.Box(0, 0, 8, 8))
    expect_equal(world:move(body, 0, 20).position.y, 8)
    expect_equal(world:move(body, 0, 20, {drop_through = true}).position.y, 28)
    expect_equal({world:get_tile_map_count(), world:get_tile(0, 1, 1), tiles:get_tile(0, 1)},
                 {2, ledge, choque.empty_tile})
    expect_equal({tiles:get_kind(ledge).name, tiles:find_cell(-1, 17)}, {"ledge", -1, 1})
    expect_equal(world:copy_tiles(1):get_shapes(0, 1), {choque.Box(0, 16, 16, 4)})
end

function tests.character_rollback()
    local world, body = create_room()
    local settings, initial_state = choque.CharacterSettings(), choque.CharacterState()
    choque.set_jump_metrics(settings, 10, 4)
    world:set_options(body, {walker = choque.make_character_walker(settings)})
    local snapshot = world:take_snapshot()
    for _ = 1, 2 do
        world:restore_snapshot(snapshot)
        local state = choque.CharacterState(initial_state)
        for frame = 1, 14 do
            local input = {direction_x = 1, is_jump_held = frame > 10}
            world:move_character(body, settings, state, input)
        end
        expect_equal({state.velocity_y, world:get_position(body)}, {-1, 44, 5})
    end
end

function tests.level_data()
    local level = choque.load_level(scene_path)
    local result = level:create_world():move(level.player, 14, 1)
    local coin = level:find_object(result.events[1].other.body)
    assert(coin == level.objects[1] and coin == level.bodies[1].object)
    expect_equal({coin.id, coin.class_name, coin.tags, coin.points[3], level.bodies[1].tag},
                 {"7", "Coin", {"shiny"}, {x = 48, y = 28}, "loot"})
    expect_equal(coin.properties, {
        value = 5, weight = 0.5, is_rare = true, label = "oro ñ", tint = "#ff8000",
        keys = "red,blue", owner = "7", sound = scene_path:gsub("properties.json", "coin.ogg"),
        goal = {x = 24, y = 8}, stats = {health = 3}, steps = {1, false, 2},
    })
    local ice = level:find_tile_data(result.floor.target)
    assert(ice.properties.friction == 0.1 and ice == level:find_tile_data_at(1, 1))
    assert(level:find_room_at(1, 1).properties.depth == 2 and level:find_room_at(-1, 1) == nil)
    assert(level.character.run_speed == 3 and level:find_object(result.floor.target.body) == nil)

    local grid = choque.parse_level("0,0,0\n1,2,1\n", "a.csv",
        {tile_size = {8, 8}, add_player = false, choices = {{"2", "one-way"}}})
    local tiles = grid:create_world():copy_tiles()
    expect_equal({grid.bounds.w, tiles:get_kind(tiles:get_tile(1, 1)).one_way, grid.player},
                 {24, "up"})
end

-- Garbage

-- The compiler allocates its traces on the Lua heap, so this waits for a round that compiles none.
local function expect_no_garbage(run_frame)
    local kilobyte_count
    collectgarbage("stop")
    for _ = 1, 20 do
        local initial_count = collectgarbage("count")
        for frame = 1, 2000 do
            run_frame(frame)
        end
        kilobyte_count = collectgarbage("count") - initial_count
        if kilobyte_count == 0 then
            break
        end
    end
    collectgarbage("restart")
    expect_equal(kilobyte_count, 0, "the garbage of 2,000 frames, in KB,")
end

function tests.a_compiled_default_move_makes_no_garbage()
    local world, body = create_room()
    world:set_options(body, {walker = {snap = 4, step_up = 4}})
    local totals = {x = 0, grounded_count = 0}
    jit.flush()
    expect_no_garbage(function(frame)
        local dx, dy = frame % 100 < 50 and 1.3 or -1.3, frame % 40 < 5 and -2 or 1
        local result = world:move(body, dx, dy)
        totals.x = totals.x + result.position.x
        if result.grounded and not result.on_wall then
            totals.grounded_count = totals.grounded_count + 1 + #result.events
        end
    end)
    assert(totals.grounded_count > 1000)
end

function tests.reused_results_make_no_garbage_without_the_compiler()
    local level = choque.load_level(scene_path)
    local world, body = level:create_world(), level.player
    local lift = world:add(choque.Box(100, 100, 32, 4), {kind = "platform"})
    world:add(choque.Box(100, 92, 8, 8), {movable = true})
    local settings, state, input = choque.CharacterSettings(), choque.CharacterState(), {}
    local area, snapshot, options = choque.Box(0, 0, 64, 48), world:take_snapshot(), {}
    for index = 1, 7 do
        options[index] = {result = {}}
    end
    local event_count = 0
    jit.off()
    jit.flush()
    expect_no_garbage(function(frame)
        assert(#world:move(lift, frame % 2 * 2 - 1, 0, options[1]).carried == 1)
        input.direction_x, input.is_jump_held = frame % 20 < 10 and 1 or -1, frame % 200 == 0
        local result = world:move_character(body, settings, state, input, options[2])
        event_count = event_count + #result.events
        world:query_shape(area, options[3])
        world:cast_ray(world:get_position(body), 0, 0, 99, options[4])
        world:cast_ray_all(20, 0, 0, 99, options[5])
        world:find_overlapping_pairs(options[6])
        world:get_surface_contacts(body, options[7])
        world:restore_snapshot(world:take_snapshot(snapshot))
    end)
    jit.on()
    assert(event_count > 100)
end

local names = {}
for name in pairs(tests) do
    names[#names + 1] = name
end
table.sort(names)
local failure_count = 0
for _, name in ipairs(names) do
    local is_successful, message = xpcall(tests[name], debug.traceback)
    if not is_successful then
        print(("%s failed: %s"):format(name, message))
        failure_count = failure_count + 1
    end
end
os.exit(failure_count, true) -- Closing the state runs the finalizers, which must not crash.
