-- Choque for LuaJIT and LÖVE, over the C interface. docs/lua.md is its manual.
--
-- It is one file so that a game can copy it. CMake fills in the placeholders between at signs.

local bit = require("bit")
local ffi = require("ffi")
local jit = require("jit")

-- The compiler treats these locals as constants, whereas each global costs it several guards.
local band, bor, lshift, cast, floor = bit.band, bit.bor, bit.lshift, ffi.cast, math.floor
local getmetatable, setmetatable, type = getmetatable, setmetatable, type

local choque = {version = "@PROJECT_VERSION@"}

-- Loading the library ----------------------------------------------------------------------------

-- A game that reloads its modules must not declare the types again.
if not pcall(ffi.typeof, "choque_vec2") then
    ffi.cdef([==[@choque_declarations@]==])
end

local module_source = debug.getinfo(1, "S").source

local function list_library_paths()
    local file_name = "@choque_library_file_name@"
    local module_path = module_source:sub(2)
    local directory = module_path:match("^.*[/\\]") or "./"
    local paths = {}
    local filesystem = love and love.filesystem
    local game_directory = filesystem and filesystem.getRealDirectory(module_path)
    if game_directory then
        -- A library cannot be loaded from within a .love archive, so also look beside it.
        paths[1] = game_directory .. "/" .. directory .. file_name
        paths[2] = filesystem.getSourceBaseDirectory() .. "/" .. file_name
    else
        paths[1] = directory .. file_name
        paths[2] = directory .. "@choque_library_directory@/" .. file_name
    end
    paths[3] = file_name
    return paths
end

local function load_library()
    local messages = {"choque: cannot load the library; copy it beside choque.lua"}
    for _, path in ipairs(list_library_paths()) do
        local is_loaded, library = pcall(ffi.load, path)
        if is_loaded then
            local version = ffi.string(library.choque_get_version())
            if version == choque.version then
                return library
            end
            library = ("%s has version %s; expected %s"):format(path, version, choque.version)
        end
        messages[#messages + 1] = library
    end
    error(table.concat(messages, "\n\t"), 0)
end

local C = load_library()

-- Errors and argument checks ---------------------------------------------------------------------

local error_names = {
    "invalid_argument", "stale_handle", "invalid_operation", "limit_exceeded", "file_access",
    "file_exists", "invalid_file", "unsupported", "ambiguous_level", "canceled", "out_of_memory",
    "internal",
}

-- Raises an error at the line of the game that called this module.
local function raise_error(code_name, message)
    local level = 2
    while (debug.getinfo(level, "S") or {}).source == module_source do
        level = level + 1
    end
    error(("choque: %s: %s"):format(code_name, message), level)
end

local function raise_argument_error(name, value, expected)
    local text = type(value) == "string" and ("%q"):format(value) or tostring(value)
    raise_error("invalid_argument", ("%s is %s; expected %s"):format(name, text, expected))
end

local function check_status(code)
    if code ~= 0 then
        raise_error(error_names[code], ffi.string(C.choque_get_error_message()))
    end
end

-- Each of these checks returns the value to pass to C, which would otherwise convert it silently.

local function make_type_check(type_name)
    local expected = "a " .. type_name
    return function(value, name)
        if type(value) ~= type_name then
            raise_argument_error(name, value, expected)
        end
        return value
    end
end

-- This and check_body() are on the path of every move, where a closure would add guards.
local function check_number(value, name)
    if type(value) ~= "number" then
        raise_argument_error(name, value, "a number")
    end
    return value
end

local function check_body(value, name)
    if type(value) ~= "number" or floor(value) ~= value then
        raise_argument_error(name, value, "a handle from World:add")
    end
    return value
end

local check_boolean = make_type_check("boolean")
local check_table = make_type_check("table")
local check_function = make_type_check("function")

local function check_string(value, name)
    if type(value) ~= "string" or value:find("\0", 1, true) then
        raise_argument_error(name, value, "a string with no zero byte")
    end
    return value
end

local function make_integer_check(min, max)
    local expected = ("an integer in [%.0f, %.0f]"):format(min, max)
    return function(value, name)
        if type(value) ~= "number" or floor(value) ~= value or value < min or value > max then
            raise_argument_error(name, value, expected)
        end
        return value
    end
end

local check_int32 = make_integer_check(-2 ^ 31, 2 ^ 31 - 1)
local check_uint16 = make_integer_check(0, 2 ^ 16 - 1)
local check_uint53 = make_integer_check(0, 2 ^ 53)
local check_bits = make_integer_check(-2 ^ 31, 2 ^ 32 - 1)

-- The bit module returns signed values.
local function check_layers(value, name)
    return check_bits(value, name) % 2 ^ 32
end

-- `names` are in the order of the C enumerators.
local function make_enum_check(names)
    local values = {}
    for index, name in ipairs(names) do
        values[name] = index - 1
    end
    local expected = "one of " .. table.concat(names, ", ")
    return function(value, name)
        return values[value] or raise_argument_error(name, value, expected)
    end
end

local kind_names = {"solid", "trigger", "platform"}
local response_names = {"slide", "bounce", "touch"}
local one_way_names = {"none", "up", "down", "left", "right"}
local status_names = {"ok", "pushed_out", "stuck", "gave_up", "crushing"}
local event_names = {"enter", "exit", "crush"}
local check_one_way = make_enum_check(one_way_names)
local check_anchor = make_enum_check({"feet", "center", "head", "top_left"})
local check_role = make_enum_check({"ignore", "solid", "one-way", "trigger"})

-- Accepts {x = 1, y = 2} and {1, 2}.
local function unpack_vector(value, name)
    check_table(value, name)
    return check_number(value.x or value[1], name), check_number(value.y or value[2], name)
end

local function check_vector(value, name)
    return {unpack_vector(value, name)}
end

local function raise_key_error(key, checks)
    local keys = {}
    for valid_key in pairs(checks) do
        keys[#keys + 1] = valid_key
    end
    table.sort(keys)
    raise_argument_error("an option's key", key, "one of " .. table.concat(keys, ", "))
end

-- Assigns `checks[key](value)` to `destination[key]` for each entry of `options`, which may be nil.
local function write_options(destination, options, checks)
    if options ~= nil then
        for key, value in pairs(check_table(options, "options")) do
            destination[key] = (checks[key] or raise_key_error(key, checks))(value, key)
        end
    end
    return destination
end

-- Objects that own a C handle --------------------------------------------------------------------

-- An object's `_lifetime` is a separate table, because a finalizer must not refer to its object. It
-- matters after collection too: a finalizer of the game can still reach the object.
local function end_lifetime(lifetime)
    lifetime.is_destroyed = true
    if lifetime.on_destroyed then
        lifetime.on_destroyed()
    end
end

local function get_handle(object, class)
    if getmetatable(object) ~= class then
        raise_argument_error("an object (call methods with a colon)", object, class.description)
    elseif object._lifetime.is_destroyed then
        raise_error("invalid_operation", "the object was destroyed; expected " .. class.description)
    end
    return object._handle
end

local function define_class(name, c_name)
    local class = {description = "a live choque." .. name}
    local output = ffi.new(c_name .. "*[1]")
    local destroy_handle = C[c_name .. "_destroy"]
    class.__index = class

    function class.destroy(object)
        if getmetatable(object) ~= class or not object._lifetime.is_destroyed then
            check_status(destroy_handle(get_handle(object, class)) or 0)
            ffi.gc(object._handle, nil)
            end_lifetime(object._lifetime)
        end
    end

    -- `create(output)` calls a C function that writes a new handle.
    local function create_object(create)
        check_status(create(output))
        local lifetime = {is_destroyed = false}
        local handle = ffi.gc(output[0], function(finalized_handle)
            end_lifetime(lifetime)
            destroy_handle(finalized_handle)
        end)
        return setmetatable({_handle = handle, _lifetime = lifetime}, class)
    end

    return class, create_object
end

local TileMap, create_tile_map = define_class("TileMap", "choque_tile_map")
local World, create_world_object = define_class("World", "choque_world")
local Snapshot, create_snapshot = define_class("Snapshot", "choque_snapshot")
local Level, create_level = define_class("Level", "choque_level")
local Recorder, create_recorder = define_class("Recorder", "choque_recorder")

-- Shapes -----------------------------------------------------------------------------------------

function choque.Box(x, y, w, h)
    return {type = "box", x = check_number(x, "x"), y = check_number(y, "y"),
            w = check_number(w, "w"), h = check_number(h, "h")}
end

function choque.Circle(x, y, r)
    return {type = "circle", x = check_number(x, "x"), y = check_number(y, "y"),
            r = check_number(r, "r")}
end

function choque.Polygon(points)
    local copies = {}
    for index, point in ipairs(check_table(points, "points")) do
        local x, y = unpack_vector(point, "a point")
        copies[index] = {x = x, y = y}
    end
    return {type = "polygon", points = copies}
end

local check_shape_type = make_enum_check({"box", "circle", "polygon"})
local check_point_count = make_integer_check(0, C.CHOQUE_MAX_POLYGON_POINT_COUNT)

local function write_polygon(destination, points)
    destination.type = C.CHOQUE_SHAPE_POLYGON
    destination.point_count = check_point_count(#check_table(points, "points"), "#points")
    for index = 1, #points do
        local point = destination.points[index - 1]
        point.x, point.y = unpack_vector(points[index], "a point")
    end
end

local shape_buffer = ffi.new("choque_shape")

-- A table with no `type` is a box, so a game can pass its own {x, y, w, h} entities.
local function write_shape(shape)
    local shape_type = check_shape_type(check_table(shape, "shape").type or "box", "shape.type")
    if shape_type == C.CHOQUE_SHAPE_POLYGON then
        write_polygon(shape_buffer, shape.points)
        return shape_buffer
    end
    shape_buffer.type = shape_type
    shape_buffer.x = check_number(shape.x, "shape.x")
    shape_buffer.y = check_number(shape.y, "shape.y")
    if shape_type == C.CHOQUE_SHAPE_CIRCLE then
        shape_buffer.r = check_number(shape.r, "shape.r")
    else
        shape_buffer.w = check_number(shape.w, "shape.w")
        shape_buffer.h = check_number(shape.h, "shape.h")
    end
    return shape_buffer
end

-- Returns a list of `convert(items[index])` for a C array.
local function convert_array(items, count, convert)
    local list = {}
    for index = 1, count do
        list[index] = convert(items[index - 1])
    end
    return list
end

local function convert_vector(vector)
    return {x = vector.x, y = vector.y}
end

local function convert_box(box)
    return choque.Box(box.x, box.y, box.w, box.h)
end

local function convert_shape(shape)
    if shape.type == C.CHOQUE_SHAPE_POLYGON then
        local points = convert_array(shape.points, shape.point_count, convert_vector)
        return {type = "polygon", points = points}
    elseif shape.type == C.CHOQUE_SHAPE_CIRCLE then
        return choque.Circle(shape.x, shape.y, shape.r)
    end
    return convert_box(shape)
end

-- Reading results into tables --------------------------------------------------------------------

-- The interpreter allocates whenever it reads a nested struct, a pointer or a 64-bit integer. So
-- each bind function does that once, and returns `read(destination)`, which allocates only the
-- tables that `destination` lacks.

local function bind_uint64(struct, field)
    local halves = ffi.cast("const uint32_t*", struct) + ffi.offsetof(ffi.typeof(struct), field) / 4
    return function()
        return halves[0] + halves[1] * 2 ^ 32
    end
end

local function bind_vector(vector)
    return function(destination)
        destination = destination or {}
        destination.x, destination.y = vector.x, vector.y
        return destination
    end
end

local function write_target(destination, body, column, row, map_index, tile)
    if body ~= 0 then
        column, row, map_index, tile = nil, nil, nil, nil
    else
        body = nil
    end
    destination.body, destination.column, destination.row = body, column, row
    destination.map_index, destination.tile = map_index, tile
    return destination
end

local function make_target_table()
    return {body = false, column = false, row = false, map_index = false, tile = false}
end

local function bind_target(target)
    local read_body = bind_uint64(target, "body")
    return function(destination)
        return write_target(destination or make_target_table(), read_body(), target.column,
                            target.row, target.map_index, target.tile)
    end
end

local function bind_contact(contact)
    local read_normal, read_point = bind_vector(contact.normal), bind_vector(contact.point)
    local read_target = bind_target(contact.target)
    return function(destination)
        destination = destination or {}
        destination.normal = read_normal(destination.normal)
        destination.point = read_point(destination.point)
        destination.target = read_target(destination.target)
        return destination
    end
end

local function bind_hit(hit)
    local read_contact, read_position = bind_contact(hit), bind_vector(hit.position)
    return function(destination)
        destination = read_contact(destination)
        destination.fraction = hit.fraction
        destination.position = read_position(destination.position)
        return destination
    end
end

local function bind_event(event)
    local read_body, read_other = bind_uint64(event, "body"), bind_target(event.other)
    return function(destination)
        destination = destination or {}
        destination.type, destination.body = event_names[event.type + 1], read_body()
        destination.other = read_other(destination.other)
        return destination
    end
end

local function bind_carried_body(carried)
    local read_body = bind_uint64(carried, "body")
    local read_from, read_to = bind_vector(carried.from), bind_vector(carried.to)
    return function(destination)
        destination = destination or {}
        destination.body = read_body()
        destination.from, destination.to = read_from(destination.from), read_to(destination.to)
        return destination
    end
end

local function bind_pair(pair)
    local read_a, read_b = bind_uint64(pair, "a"), bind_uint64(pair, "b")
    return function(destination)
        destination = destination or {}
        destination.a, destination.b = read_a(), read_b()
        return destination
    end
end

-- For each reused table, the tables that it held before and may need again, by key.
local spare_tables = setmetatable({}, {__mode = "k"})

-- Sets `destination[key]` to what `read` returns, or to nil if `read` is false.
local function read_optional(destination, key, read)
    local value = destination[key]
    if read then
        local spares = not value and spare_tables[destination]
        destination[key] = read(value or (spares and spares[key]) or nil)
    elseif value then
        spare_tables[destination] = spare_tables[destination] or {}
        spare_tables[destination][key], destination[key] = value, nil
    end
end

local function bind_array(result, array_field, count_field, bind_element)
    local read_address, readers, bound_address = bind_uint64(result[0], array_field), nil, nil
    return function(destination)
        local count = result[count_field]
        if read_address() ~= bound_address then -- The array was reallocated.
            readers, bound_address = {}, read_address()
        end
        destination = destination or {}
        for index = 1, count do
            readers[index] = readers[index] or bind_element(result[array_field][index - 1])
            read_optional(destination, index, readers[index])
        end
        for index = #destination, count + 1, -1 do
            read_optional(destination, index, false)
        end
        return destination
    end
end

local function create_result(c_name)
    local output = ffi.new(c_name .. "*[1]")
    check_status(C[c_name .. "_create"](output))
    return output[0]
end

local function bind_move_result(source)
    local read_position, read_floor = bind_vector(source.position), bind_contact(source.floor)
    local read_path = bind_array(source, "path", "path_count", bind_vector)
    local read_contacts = bind_array(source, "contacts", "contact_count", bind_contact)
    local read_events = bind_array(source, "events", "event_count", bind_event)
    local read_carried = bind_array(source, "carried", "carried_count", bind_carried_body)
    local read_bumped = bind_array(source, "bumped_targets", "bumped_target_count", bind_target)
    return function(result)
        check_status(C.choque_move_result_complete(source))
        result.position = read_position(result.position)
        result.status = status_names[source.status + 1]
        result.grounded, result.on_ceiling = source.grounded, source.on_ceiling
        result.on_wall, result.on_left_wall = source.on_wall, source.on_left_wall
        result.on_right_wall = source.on_right_wall
        read_optional(result, "floor", source.has_floor and read_floor)
        result.path, result.contacts = read_path(result.path), read_contacts(result.contacts)
        result.events, result.carried = read_events(result.events), read_carried(result.carried)
        result.bumped_targets = read_bumped(result.bumped_targets)
        return result
    end
end

-- These are copied to tables before the call that wrote them returns.
local move_result = create_result("choque_move_result")
local query_result = create_result("choque_query_result")

local read_move_result = bind_move_result(move_result)
local read_targets = bind_array(query_result, "targets", "target_count", bind_target)
local read_hits = bind_array(query_result, "hits", "hit_count", bind_hit)
local read_pairs = bind_array(query_result, "pairs", "pair_count", bind_pair)

-- Lazy move results ------------------------------------------------------------------------------

-- The JIT compiler removes the allocation of a table that the game does not keep, but only if the
-- table is flat and its values fit in registers. So a move's default result is {x, y, flags, index,
-- move_count, world}. For each body index, the world has a slot: the C result of the last move,
-- with the floor and the lists, in `_sources`, and the number of moves in `_move_counts`.

local body_index_mask = 2 ^ 22 - 1 -- See common/body_handle.hpp.
local flags_offset = ffi.offsetof("choque_move_result", "grounded")
local byte_pointer_type = ffi.typeof("const uint8_t*")
local lazy_field_getters = {}
local LazyMoveResult = {}

-- Slots are created in blocks, so that the compiler sees a move that already has one as typical.
local slot_block_size = 32

local function create_result_slots(world, index)
    get_handle(world, World)
    local first_index = index - (index - 1) % slot_block_size
    for block_index = first_index, first_index + slot_block_size - 1 do
        world._sources[block_index] = create_result("choque_move_result")
        world._move_counts[block_index] = 0
    end
    return world._sources[index]
end

-- Returns the slot's index, C result and new move count. Raises an error unless `world` is live.
local function acquire_result_slot(world, body)
    local sources = world._sources or get_handle(world, World)
    local index = band(check_body(body, "body"), body_index_mask) + 1
    local source = sources[index] or create_result_slots(world, index)
    local move_count = world._move_counts[index] + 1
    world._move_counts[index] = move_count
    return index, source, move_count
end

local function create_world(create)
    local world, sources = create_world_object(create), {}
    world._sources, world._move_counts, world._readers = sources, {}, {}
    function world._lifetime.on_destroyed()
        for index, source in pairs(sources) do
            C.choque_move_result_destroy(source)
            sources[index] = nil
        end
    end
    return world
end

local function read_result_slot(world, index)
    world._readers[index] = world._readers[index] or bind_move_result(world._sources[index])
    return world._readers[index]({})
end

-- Call it after a move has written to the slot.
local function make_default_result(world, index, source, move_count)
    if bor(source.event_count, source.bumped_target_count) ~= 0 then
        return read_result_slot(world, index)
    end
    -- Reading a C bool is a branch, and each branch would become a side trace.
    local bytes = cast(byte_pointer_type, source) + flags_offset
    local flags = bor(bytes[0], lshift(bytes[1], 1), lshift(bytes[2], 2), lshift(bytes[3], 3),
                      lshift(bytes[4], 4), lshift(source.status, 5))
    return setmetatable({source.position.x, source.position.y, flags, index, move_count, world},
                        LazyMoveResult)
end

function LazyMoveResult.__index(result, key)
    local get_field = lazy_field_getters[key]
    if get_field then
        return get_field(result, key)
    end
    return nil
end

function lazy_field_getters.position(result) return {x = result[1], y = result[2]} end
function lazy_field_getters.grounded(result) return band(result[3], 1) ~= 0 end
function lazy_field_getters.on_wall(result) return band(result[3], 2) ~= 0 end
function lazy_field_getters.on_ceiling(result) return band(result[3], 4) ~= 0 end
function lazy_field_getters.on_left_wall(result) return band(result[3], 8) ~= 0 end
function lazy_field_getters.on_right_wall(result) return band(result[3], 16) ~= 0 end
function lazy_field_getters.status(result) return status_names[bit.rshift(result[3], 5) + 1] end

local empty_list = setmetatable({}, {__newindex = function()
    raise_error("invalid_operation", "this list of a move's result is read-only")
end})

function lazy_field_getters.events() return empty_list end
function lazy_field_getters.bumped_targets() return empty_list end

-- Turns `result` into a plain table, which no longer needs its slot.
local function load_result_field(result, key)
    local slot_index, move_count, world = result[4], result[5], result[6]
    get_handle(world, World)
    if world._move_counts[slot_index] ~= move_count then
        raise_error("invalid_operation", ("result.%s is first read after the body's next move; "
            .. "read it earlier, or pass the option {result = {}} to keep all of it"):format(key))
    end
    local fields = read_result_slot(world, slot_index)
    setmetatable(result, nil)
    for index = #result, 1, -1 do
        result[index] = nil
    end
    for name, value in pairs(fields) do
        result[name] = value
    end
    return result[key]
end

for _, key in ipairs({"floor", "path", "contacts", "carried"}) do
    lazy_field_getters[key] = load_result_field
end

-- Options of moves and queries, and filters ------------------------------------------------------

local active_filter, filter_error
local filter_target = ffi.new("choque_target")
local read_filter_target = bind_target(filter_target)

local function apply_active_filter(target)
    ffi.copy(filter_target, target, ffi.sizeof(filter_target))
    return active_filter(read_filter_target())
end

-- A Lua error must not unwind through the library, so it cancels the call and is raised afterwards.
local filter_callback = ffi.cast("choque_filter", function(target)
    local is_successful, value = pcall(apply_active_filter, target)
    if not is_successful then
        filter_error = value
        return C.CHOQUE_FILTER_CANCEL
    end
    return value and C.CHOQUE_FILTER_ACCEPT or C.CHOQUE_FILTER_REJECT
end)

local function call_with_filter(filter, c_function, ...)
    local outer_filter = active_filter
    active_filter = filter
    local code = c_function(...)
    active_filter = outer_filter
    if code == C.CHOQUE_ERROR_CANCELED then
        local value = filter_error
        filter_error = nil
        error(value, 0)
    end
    check_status(code)
end
jit.off(call_with_filter) -- Compiled code must not call a C function that calls back into Lua.

local no_options = {}

local function call_with_options(options, c_function, ...)
    if options.filter ~= nil then
        call_with_filter(options.filter, c_function, ...)
    else
        check_status(c_function(...))
    end
end

local function check_destination(value, name)
    if getmetatable(check_table(value, name)) == LazyMoveResult then
        raise_argument_error(name, "the result of another move", "a table of your own, such as {}")
    end
end

local function validate_options(options, checks)
    if options == nil then
        return no_options
    end
    for key, value in pairs(check_table(options, "options")) do
        (checks[key] or raise_key_error(key, checks))(value, key)
    end
    return options
end

local result_checks = {result = check_destination}
local move_checks = {
    result = check_destination, filter = check_function, drop_through = check_boolean,
}
local query_checks = {
    result = check_destination, filter = check_function, mask = check_layers,
    triggers = check_boolean, ignore = check_body,
}
local move_options = ffi.new("choque_move_options")
local query_options = ffi.new("choque_query_options")

choque.all_layers = C.choque_get_default_query_options().mask

local function write_move_options(options)
    options = validate_options(options, move_checks)
    move_options.drop_through = options.drop_through or false
    move_options.filter = options.filter and filter_callback
    return options
end

local function write_query_options(options)
    options = validate_options(options, query_checks)
    query_options.mask = check_layers(options.mask or choque.all_layers)
    query_options.triggers, query_options.ignore = options.triggers or false, options.ignore or 0
    query_options.filter = options.filter and filter_callback
    return options
end

-- Tile maps --------------------------------------------------------------------------------------

choque.empty_tile, choque.solid_tile = C.CHOQUE_TILE_EMPTY, C.CHOQUE_TILE_SOLID

local tile_output = ffi.new("uint16_t[1]")
local column_output, row_output = ffi.new("int32_t[1]"), ffi.new("int32_t[1]")
local grid_checks = {tile_size = check_vector, origin = check_vector}
local tile_kind_checks = {
    name = check_string, polygons = check_table, one_way = check_one_way, trigger = check_boolean,
    layers = check_layers, user_data = check_uint53,
}

local function make_tile_map(rows, options)
    local grid = write_options(C.choque_get_default_grid(), options, grid_checks)
    local row_pointers = ffi.new("const char*[?]", #check_table(rows, "rows"))
    for index = 1, #rows do
        row_pointers[index - 1] = check_string(rows[index], "a row")
    end
    return create_tile_map(function(output)
        return C.choque_tile_map_create(row_pointers, #rows, grid, output)
    end)
end

choque.TileMap = setmetatable({from_rows = make_tile_map}, {
    __call = function(_, options)
        return make_tile_map({}, options)
    end,
})

function TileMap:get_info()
    local info = ffi.new("choque_tile_map_info")
    check_status(C.choque_tile_map_get_info(get_handle(self, TileMap), info))
    return {
        tile_size = convert_vector(info.grid.tile_size), origin = convert_vector(info.grid.origin),
        kind_count = info.kind_count, first_column = info.first_column, first_row = info.first_row,
        last_column = info.last_column, last_row = info.last_row,
    }
end

-- C structs do not keep the Lua values that they point to alive during a call.
local argument_anchors = {} -- luacheck: ignore 241

function TileMap:add_kind(options)
    local fields = write_options({}, options, tile_kind_checks)
    local kind, polygons = C.choque_get_default_tile_kind(), fields.polygons or {}
    local shapes = ffi.new("choque_shape[?]", #polygons)
    for index, polygon in ipairs(polygons) do
        write_polygon(shapes[index - 1], check_table(polygon, "a polygon").points or polygon)
    end
    fields.polygons, fields.polygon_count = shapes, #polygons
    argument_anchors[1] = fields
    for key, value in pairs(fields) do
        kind[key] = value
    end
    check_status(C.choque_tile_map_add_kind(get_handle(self, TileMap), kind, tile_output))
    return tile_output[0]
end

function TileMap:get_kind(tile)
    local kind = ffi.new("choque_tile_kind")
    argument_anchors[1] = self
    check_status(C.choque_tile_map_get_kind(get_handle(self, TileMap), check_uint16(tile, "tile"),
                                            kind))
    return {
        name = ffi.string(kind.name), one_way = one_way_names[kind.one_way + 1],
        polygons = convert_array(kind.polygons, kind.polygon_count, convert_shape),
        trigger = kind.trigger, layers = kind.layers, user_data = tonumber(kind.user_data),
    }
end

function TileMap:get_tile(column, row)
    check_status(C.choque_tile_map_get_tile(get_handle(self, TileMap),
        check_int32(column, "column"), check_int32(row, "row"), tile_output))
    return tile_output[0]
end

function TileMap:set_tile(column, row, tile)
    check_status(C.choque_tile_map_set_tile(get_handle(self, TileMap),
        check_int32(column, "column"), check_int32(row, "row"), check_uint16(tile, "tile")))
end

function TileMap:find_cell(x, y)
    check_status(C.choque_tile_map_find_cell(get_handle(self, TileMap), check_number(x, "x"),
                                             check_number(y, "y"), column_output, row_output))
    return column_output[0], row_output[0]
end

function TileMap:get_shapes(column, row)
    check_status(C.choque_tile_map_get_shapes(get_handle(self, TileMap),
        check_int32(column, "column"), check_int32(row, "row"), query_result))
    return convert_array(query_result.shapes, query_result.shape_count, convert_shape)
end

-- The world --------------------------------------------------------------------------------------

local uint64_output, bool_output = ffi.new("uint64_t[1]"), ffi.new("bool[1]")
local vector_output, box_output = ffi.new("choque_vec2"), ffi.new("choque_box")
local default_body_options = C.choque_get_default_body_options()
local walker_checks = {
    max_slope = check_number, snap = check_number, step_up = check_number, corner = check_number,
    up_direction = check_vector, top_down = check_boolean, stops_at_ceilings = check_boolean,
}
local body_checks = {
    kind = make_enum_check(kind_names), response = make_enum_check(response_names),
    one_way = check_one_way, layers = check_layers, mask = check_layers,
    overlap_mask = check_layers, movable = check_boolean, pushable = check_boolean,
    carries_riders = check_boolean, continues_on_crush = check_boolean, user_data = check_uint53,
    walker = function(value)
        local walker = ffi.new("choque_walker", default_body_options.walker)
        return value and write_options(walker, value, walker_checks) or walker
    end,
}

local function write_body_options(destination, options)
    write_options(destination, options, body_checks)
    if options ~= nil and options.walker ~= nil then
        destination.is_walker = options.walker ~= false
    end
    return destination
end

-- Returns a table of the members of `struct` that `checks` names.
local function convert_fields(struct, checks)
    local fields = {}
    for key in pairs(checks) do
        fields[key] = struct[key]
    end
    return fields
end

local function convert_walker(walker)
    local fields = convert_fields(walker, walker_checks)
    fields.up_direction = convert_vector(walker.up_direction)
    return fields
end

local function load_body_options(world, body)
    local options = ffi.new("choque_body_options")
    check_status(C.choque_world_get_options(get_handle(world, World), check_body(body, "body"),
                                            options))
    return options
end

function choque.World(tiles)
    local handle = tiles ~= nil and get_handle(tiles, TileMap) or nil
    return create_world(function(output)
        return C.choque_world_create(handle, output)
    end)
end

function World:add(shape, options)
    local body_options = write_body_options(ffi.new("choque_body_options", default_body_options),
                                            options)
    check_status(C.choque_world_add(get_handle(self, World), write_shape(shape), body_options,
                                    uint64_output))
    return tonumber(uint64_output[0])
end

function World:remove(body)
    check_status(C.choque_world_remove(get_handle(self, World), check_body(body, "body")))
end

function World:contains(body)
    return C.choque_world_contains(get_handle(self, World), check_body(body, "body"))
end

function World:get_bodies()
    check_status(C.choque_world_get_bodies(get_handle(self, World), query_result))
    return convert_array(query_result.bodies, query_result.body_count, tonumber)
end

function World:get_position(body)
    check_status(C.choque_world_get_position(get_handle(self, World), check_body(body, "body"),
                                             vector_output))
    return vector_output.x, vector_output.y
end

function World:get_bounds(body)
    check_status(C.choque_world_get_bounds(get_handle(self, World), check_body(body, "body"),
                                           box_output))
    return box_output.x, box_output.y, box_output.w, box_output.h
end

function World:get_shape(body)
    check_status(C.choque_world_get_shape(get_handle(self, World), check_body(body, "body"),
                                          shape_buffer))
    return convert_shape(shape_buffer)
end

function World:get_options(body)
    local options = load_body_options(self, body)
    local fields = convert_fields(options, body_checks)
    fields.kind = kind_names[options.kind + 1]
    fields.response = response_names[options.response + 1]
    fields.one_way = one_way_names[options.one_way + 1]
    fields.user_data = tonumber(options.user_data)
    fields.walker = options.is_walker and convert_walker(options.walker)
    return fields
end

function World:set_position(body, x, y)
    check_status(C.choque_world_set_position(get_handle(self, World), check_body(body, "body"),
                                             check_number(x, "x"), check_number(y, "y")))
end

function World:set_shape(body, shape)
    check_status(C.choque_world_set_shape(get_handle(self, World), check_body(body, "body"),
                                          write_shape(shape)))
end

function World:set_options(body, changes)
    local options = write_body_options(load_body_options(self, body), changes)
    check_status(C.choque_world_set_options(get_handle(self, World), body, options))
end

function World:try_resize(body, w, h, anchor)
    check_status(C.choque_world_try_resize(get_handle(self, World), check_body(body, "body"),
        check_number(w, "w"), check_number(h, "h"), check_anchor(anchor or "feet", "anchor"),
        bool_output))
    return bool_output[0]
end

local function check_map_index(map_index)
    return map_index == nil and 0 or check_uint16(map_index, "map_index")
end

function World:get_tile_map_count()
    local count_output = ffi.new("uint32_t[1]")
    check_status(C.choque_world_get_tile_map_count(get_handle(self, World), count_output))
    return count_output[0]
end

function World:copy_tiles(map_index)
    return create_tile_map(function(output)
        return C.choque_world_copy_tiles(get_handle(self, World), check_map_index(map_index),
                                         output)
    end)
end

function World:set_tiles(tiles, map_index)
    check_status(C.choque_world_set_tiles(get_handle(self, World), get_handle(tiles, TileMap),
                                          check_map_index(map_index)))
end

function World:get_tile(column, row, map_index)
    check_status(C.choque_world_get_tile(get_handle(self, World), check_int32(column, "column"),
        check_int32(row, "row"), check_map_index(map_index), tile_output))
    return tile_output[0]
end

function World:set_tile(column, row, tile, map_index)
    check_status(C.choque_world_set_tile(get_handle(self, World), check_int32(column, "column"),
        check_int32(row, "row"), check_uint16(tile, "tile"), check_map_index(map_index)))
end

-- Moves ------------------------------------------------------------------------------------------

local function call_move(world, body, dx, dy, options, output)
    -- LuaJIT stops compiling calls of a C function once that has run a filter.
    if options == nil or (options.filter == nil and not options.drop_through) then
        check_status(C.choque_world_move_deferred(world, body, dx, dy, output))
    else
        call_with_options(options, C.choque_world_move_with_options, world, body, dx, dy,
                          move_options, output)
    end
end

function World:move(body, dx, dy, options)
    if type(self) ~= "table" then -- A call with a dot shifts the arguments, so report that first.
        get_handle(self, World)
    end
    check_number(dx, "dx")
    check_number(dy, "dy")
    if options ~= nil and write_move_options(options).result ~= nil then
        call_move(get_handle(self, World), check_body(body, "body"), dx, dy, options, move_result)
        return read_move_result(options.result)
    end
    local index, source, move_count = acquire_result_slot(self, body)
    call_move(self._handle, body, dx, dy, options, source)
    return make_default_result(self, index, source, move_count)
end

function World:preview(body, dx, dy, options)
    options = write_move_options(options)
    call_with_options(options, C.choque_world_preview, get_handle(self, World),
        check_body(body, "body"), check_number(dx, "dx"), check_number(dy, "dy"), move_options,
        move_result)
    return read_move_result(options.result or {})
end

local surfaces = ffi.new("choque_surface_contacts")
local surface_readers = {}
for _, side in ipairs({"floor", "ceiling", "left", "right"}) do
    surface_readers[side] = bind_contact(surfaces[side])
end

function World:get_surface_contacts(body, options)
    local result = validate_options(options, result_checks).result or {}
    check_status(C.choque_world_get_surface_contacts(get_handle(self, World),
                                                     check_body(body, "body"), surfaces))
    read_optional(result, "floor", surfaces.has_floor and surface_readers.floor)
    read_optional(result, "ceiling", surfaces.has_ceiling and surface_readers.ceiling)
    read_optional(result, "left", surfaces.has_left and surface_readers.left)
    read_optional(result, "right", surfaces.has_right and surface_readers.right)
    return result
end

-- Queries ----------------------------------------------------------------------------------------

function World:query_point(x, y, options)
    options = write_query_options(options)
    call_with_options(options, C.choque_world_query_point, get_handle(self, World),
                      check_number(x, "x"), check_number(y, "y"), query_options, query_result)
    return read_targets(options.result)
end

function World:query_shape(shape, options)
    options = write_query_options(options)
    call_with_options(options, C.choque_world_query_shape, get_handle(self, World),
                      write_shape(shape), query_options, query_result)
    return read_targets(options.result)
end

function World:query_triggers(body, options)
    options = validate_options(options, result_checks)
    check_status(C.choque_world_query_triggers(get_handle(self, World), check_body(body, "body"),
                                               query_result))
    return read_targets(options.result)
end

function World:can_fit(shape, options)
    call_with_options(write_query_options(options), C.choque_world_can_fit, get_handle(self, World),
                      write_shape(shape), query_options, bool_output)
    return bool_output[0]
end

local function call_ray_function(c_function, world, x, y, dx, dy, options)
    options = write_query_options(options)
    call_with_options(options, c_function, get_handle(world, World), check_number(x, "x"),
        check_number(y, "y"), check_number(dx, "dx"), check_number(dy, "dy"), query_options,
        query_result)
    return options.result
end

local single_hit_list = {}

local function read_single_hit(destination)
    if query_result.hit_count == 0 then
        return nil
    end
    single_hit_list[1] = destination or {}
    return read_hits(single_hit_list)[1]
end

function World:cast_ray(x, y, dx, dy, options)
    return read_single_hit(call_ray_function(C.choque_world_cast_ray, self, x, y, dx, dy, options))
end

function World:cast_ray_all(x, y, dx, dy, options)
    return read_hits(call_ray_function(C.choque_world_cast_ray_all, self, x, y, dx, dy, options))
end

function World:cast_shape(shape, dx, dy, options)
    options = write_query_options(options)
    call_with_options(options, C.choque_world_cast_shape, get_handle(self, World),
        write_shape(shape), check_number(dx, "dx"), check_number(dy, "dy"), query_options,
        query_result)
    return read_single_hit(options.result)
end

function World:find_overlapping_pairs(options)
    options = validate_options(options, result_checks)
    check_status(C.choque_world_find_overlapping_pairs(get_handle(self, World), query_result))
    return read_pairs(options.result)
end

-- Rollback ---------------------------------------------------------------------------------------

function World:take_snapshot(snapshot)
    snapshot = snapshot or create_snapshot(C.choque_snapshot_create)
    check_status(C.choque_world_take_snapshot(get_handle(self, World),
                                              get_handle(snapshot, Snapshot)))
    return snapshot
end

function World:restore_snapshot(snapshot)
    check_status(C.choque_world_restore_snapshot(get_handle(self, World),
                                                 get_handle(snapshot, Snapshot)))
end

function World:compute_hash()
    check_status(C.choque_world_compute_hash(get_handle(self, World), uint64_output))
    return bit.tohex(uint64_output[0], 16)
end

-- The platformer controller ----------------------------------------------------------------------

local settings_type = ffi.typeof("choque_character_settings")
local state_type = ffi.typeof("choque_character_state")
local character_input = ffi.new("choque_character_input")
local settings_checks = {
    run_speed = check_number, acceleration = check_number, air_control = check_number,
    gravity = check_number, jump_speed = check_number, jump_cut = check_number,
    max_fall_speed = check_number, coyote_frames = check_int32, jump_buffer_frames = check_int32,
    air_jumps = check_int32, wall_slide_speed = check_number, wall_jump_speed = check_number,
    wall_jump_frames = check_int32, climb_speed = check_number,
}
local input_checks = {
    direction_x = check_number, direction_y = check_number, is_jump_held = check_boolean,
    should_drop = check_boolean, can_climb = check_boolean,
}

local function check_settings(value)
    if not ffi.istype(settings_type, value) then
        raise_argument_error("settings", value, "a choque.CharacterSettings")
    end
    return value
end

local function check_state(value)
    if not ffi.istype(state_type, value) then
        raise_argument_error("state", value, "a choque.CharacterState")
    end
    return value
end

function choque.CharacterSettings(options)
    return write_options(C.choque_get_default_character_settings(), options, settings_checks)
end

function choque.CharacterState(source)
    return source == nil and state_type() or state_type(check_state(source))
end

function choque.make_character_walker(settings)
    local walker = ffi.new("choque_walker")
    check_status(C.choque_make_character_walker(check_settings(settings), walker))
    return convert_walker(walker)
end

function choque.set_jump_metrics(settings, height, apex_frames)
    check_status(C.choque_set_jump_metrics(check_settings(settings), check_number(height, "height"),
                                           check_int32(apex_frames, "apex_frames")))
end

function World:move_character(body, settings, state, input, options)
    input = validate_options(input, input_checks)
    character_input.direction_x = input.direction_x or 0
    character_input.direction_y = input.direction_y or 0
    character_input.is_jump_held = input.is_jump_held or false
    character_input.should_drop = input.should_drop or false
    character_input.can_climb = input.can_climb or false
    options = write_move_options(options)
    local world = get_handle(self, World)
    local index, source, move_count = acquire_result_slot(self, body)
    call_with_options(options, C.choque_world_move_character, world, body, check_settings(settings),
        check_state(state), character_input, move_options, options.result and move_result or source)
    return options.result and read_move_result(options.result)
        or make_default_result(self, index, source, move_count)
end

-- Levels -----------------------------------------------------------------------------------------

local function convert_strings(strings)
    return convert_array(strings.items, strings.count, ffi.string)
end

local function convert_optional_integer(value)
    return value >= 0 and tonumber(value) or nil
end

-- The keys are the names, or the indices if `is_list`.
local function convert_properties(properties, is_list)
    local values = {}
    for index = 1, properties.count do
        local property = properties.items[index - 1]
        local key = is_list and index or ffi.string(property.name)
        if property.type == C.CHOQUE_PROPERTY_BOOL then
            values[key] = property.integer ~= 0
        elseif property.type == C.CHOQUE_PROPERTY_INTEGER
            or property.type == C.CHOQUE_PROPERTY_NUMBER then
            values[key] = property.number
        elseif property.type == C.CHOQUE_PROPERTY_TEXT then
            values[key] = ffi.string(property.text)
        elseif property.type == C.CHOQUE_PROPERTY_POINT then
            values[key] = convert_vector(property.point)
        elseif property.type ~= C.CHOQUE_PROPERTY_NULL then
            values[key] = convert_properties(property.children,
                                             property.type == C.CHOQUE_PROPERTY_LIST)
        elseif is_list then
            values[key] = false -- A nil would end the list.
        end
    end
    return values
end

local function convert_object(object)
    return {
        id = ffi.string(object.id), name = ffi.string(object.name),
        class_name = ffi.string(object.class_name), layer = ffi.string(object.layer),
        room = ffi.string(object.room), tags = convert_strings(object.tags),
        shape = ffi.string(object.shape), position = convert_vector(object.position),
        bounds = convert_box(object.bounds), rotation = object.rotation,
        points = convert_array(object.points, object.point_count, convert_vector),
        tileset = ffi.string(object.tileset), tile_id = convert_optional_integer(object.tile_id),
        is_visible = object.is_visible, properties = convert_properties(object.properties),
    }
end

local function convert_room(room)
    return {
        name = ffi.string(room.name), class_name = ffi.string(room.class_name),
        bounds = convert_box(room.bounds), properties = convert_properties(room.properties),
    }
end

local function convert_tile_data(data)
    return {
        name = ffi.string(data.name), class_name = ffi.string(data.class_name),
        layer = ffi.string(data.layer), tags = convert_strings(data.tags),
        value = convert_optional_integer(data.value),
        properties = convert_properties(data.properties),
    }
end

-- Returns the one table for the element of `level` at `pointer`, or nil for NULL.
local function get_level_table(level, pointer, convert)
    if pointer == nil then
        return nil
    end
    local address = tonumber(ffi.cast("uintptr_t", ffi.cast("const void*", pointer)))
    level._tables[address] = level._tables[address] or convert(pointer)
    return level._tables[address]
end

local level_checks = {
    level = check_string, choices = check_table, default_rules = check_boolean,
    add_player = check_boolean, whole_world = check_boolean, tile_size = check_vector,
}

-- `load(c_options, output)` calls one of the C functions that load a level.
local function make_level(options, load)
    local fields = write_options({}, options, level_checks)
    local choices = fields.choices or {}
    local c_choices = ffi.new("choque_role_override[?]", #choices)
    if #choices == 0 and next(choices) ~= nil then
        raise_argument_error("choices", choices, 'a list such as {{"Walls", "solid"}}')
    end
    for index, choice in ipairs(choices) do
        c_choices[index - 1].part_id = check_string(check_table(choice, "a choice")[1], "a part")
        c_choices[index - 1].role = check_role(choice[2], "a role")
    end
    fields.choices, fields.choice_count = c_choices, #choices
    argument_anchors[1], argument_anchors[2] = fields, choices
    local c_options = C.choque_get_default_level_options()
    for key, value in pairs(fields) do
        c_options[key] = value
    end
    local level = create_level(function(output)
        return load(c_options, output)
    end)

    local data = level._handle
    level._tables = {}
    level.player = data.player ~= 0 and tonumber(data.player) or nil
    level.bounds = data.has_bounds and convert_box(data.bounds) or nil
    level.character = data.has_character and settings_type(data.character) or nil
    level.report, level.warnings = convert_strings(data.report), convert_strings(data.warnings)
    level.objects = convert_array(data.objects, data.object_count, function(object)
        return get_level_table(level, object, convert_object)
    end)
    level.rooms = convert_array(data.rooms, data.room_count, function(room)
        return get_level_table(level, room, convert_room)
    end)
    level.bodies = convert_array(data.bodies, data.body_count, function(body)
        return {body = tonumber(body.body), name = ffi.string(body.name),
                tag = ffi.string(body.tag),
                object = get_level_table(level, body.object, convert_object)}
    end)
    return level
end

function choque.load_level(path, options)
    return make_level(options, function(c_options, output)
        return C.choque_level_load(check_string(path, "path"), c_options, output)
    end)
end

local check_bytes = make_type_check("string")

function choque.parse_level(text, path, options)
    return make_level(options, function(c_options, output)
        return C.choque_level_parse(check_bytes(text, "text"), #text, check_string(path, "path"),
                                    c_options, output)
    end)
end

function Level:create_world()
    return create_world(function(output)
        return C.choque_level_create_world(get_handle(self, Level), output)
    end)
end

function Level:find_object(body)
    local object = C.choque_level_find_object(get_handle(self, Level),
                                              check_body(body or 0, "body"))
    return get_level_table(self, object, convert_object)
end

local target_buffer = ffi.new("choque_target")

function Level:find_tile_data(target)
    target_buffer.body = check_body(check_table(target, "target").body or 0, "target.body")
    target_buffer.column = check_int32(target.column or 0, "target.column")
    target_buffer.row = check_int32(target.row or 0, "target.row")
    target_buffer.map_index = check_map_index(target.map_index)
    target_buffer.tile = check_uint16(target.tile or 0, "target.tile")
    local data = C.choque_level_find_tile_data(get_handle(self, Level), target_buffer)
    return get_level_table(self, data, convert_tile_data)
end

function Level:find_tile_data_at(x, y)
    local data = C.choque_level_find_tile_data_at(get_handle(self, Level), check_number(x, "x"),
                                                  check_number(y, "y"))
    return get_level_table(self, data, convert_tile_data)
end

function Level:find_room_at(x, y)
    local room = C.choque_level_find_room_at(get_handle(self, Level), check_number(x, "x"),
                                             check_number(y, "y"))
    return get_level_table(self, room, convert_room)
end

-- Recording --------------------------------------------------------------------------------------

local recorder_checks = {max_byte_count = check_uint53, backup_count = check_uint16}

function choque.Recorder(world, path, options)
    local c_options = write_options(C.choque_get_default_recorder_options(), options,
                                    recorder_checks)
    return create_recorder(function(output)
        return C.choque_recorder_create(get_handle(world, World),
                                        path ~= nil and check_string(path, "path") or nil,
                                        c_options, output)
    end)
end

function Recorder:set_name(body, name)
    check_status(C.choque_recorder_set_name(get_handle(self, Recorder), check_body(body, "body"),
                                            check_string(name, "name")))
end

function Recorder:end_frame()
    check_status(C.choque_recorder_end_frame(get_handle(self, Recorder)))
end

function Recorder:save(path)
    check_status(C.choque_recorder_save(get_handle(self, Recorder), check_string(path, "path")))
end

return choque
