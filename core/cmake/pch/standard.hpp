#pragma once

// The precompiled header of most targets. See pch.cmake.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <expected>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <print>
#include <random>
#include <ranges>
#include <set>
#include <sstream>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

// Each unit that calls std::format would compile the formatters of all built-in types, which takes
// seconds. libstdc++ 16 makes this declaration for C++20 only. format.cpp holds the definition.
#if _GLIBCXX_RELEASE == 16
extern template std::format_context::iterator
std::__format::__do_vformat_to<char, 1>(std::format_context::iterator, std::string_view,
                                        std::format_context&);
#endif
