#pragma once

// Umbrella header for the core library.
#include <choque/character.hpp>
#include <choque/error.hpp>
#include <choque/geometry.hpp>
#include <choque/hunt.hpp>
#include <choque/limits.hpp>
#include <choque/move_test_case.hpp>
#include <choque/names.hpp>
#include <choque/resolver.hpp>
#include <choque/trace.hpp>
#include <choque/validation.hpp>
#include <choque/world.hpp>
