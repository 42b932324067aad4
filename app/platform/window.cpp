#include "platform/window.hpp"

#include <choque/error.hpp>

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>
#include <utility>

namespace choque::platform {
namespace {

[[noreturn]] void throw_window_error(std::string_view message) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(std::format("{} ({}).\nThese commands work without a display: simulate, info, "
                            "convert, check, hunt and replay. See choque --help.",
                            message, cause != nullptr ? cause : "no cause given"),
                ErrorCode::unsupported);
}

Window& get_window_owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

GLFWwindow* create_hidden_window(Vec2 size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "choque");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "choque");
    GLFWwindow* handle = glfwCreateWindow(int(size.x), int(size.y), "Choque", nullptr, nullptr);
    if (handle == nullptr) {
        throw_window_error("cannot open a window with OpenGL 3.3");
    }
    return handle;
}

Vec2 clamp_to_monitor(Vec2 size) {
    int width = 0;
    int height = 0;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    }
    return width > 0 ? Vec2{std::min<double>(size.x, width), std::min<double>(size.y, height)}
                     : size;
}

/// Shortcuts use the layout's letter, so that Ctrl+Z is undo on a French or German keyboard.
int get_layout_key(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    const bool is_letter = name != nullptr && name[0] >= 'a' && name[0] <= 'z' && name[1] == '\0';
    if (is_letter) {
        return std::toupper(name[0]);
    }
    // A letter key of the US layout may be punctuation here. A non-Latin letter keeps the US
    // letter.
    const bool is_ascii = name != nullptr && name[0] != '\0' && name[1] == '\0';
    return is_ascii && key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? GLFW_KEY_UNKNOWN : key;
}

/// Some systems report the modifier state from before the event, even when `key` is a modifier.
Modifiers apply_modifier_key(Modifiers reported_modifiers, int key, bool is_down) {
    if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) {
        return reported_modifiers;
    }
    const Modifiers key_modifier = 1 << (key - GLFW_KEY_LEFT_SHIFT) % 4; // Shift, Ctrl, Alt, Super.
    return is_down ? reported_modifiers | key_modifier : reported_modifiers & ~key_modifier;
}

} // namespace

Window::GlfwLibrary::GlfwLibrary() {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE) {
        throw_window_error("there is no display to open a window on");
    }
}

Window::GlfwLibrary::~GlfwLibrary() { glfwTerminate(); }

Window::Window(const WindowOptions& options)
    : handle_(create_hidden_window(options.size.value_or(default_window_size)), glfwDestroyWindow),
      scale_(options.scale) {
    glfwMakeContextCurrent(get_handle());
    if (gladLoadGL(glfwGetProcAddress) == 0) {
        throw_window_error("cannot load OpenGL 3.3");
    }
    glfwSwapInterval(1);
    if (!options.size) {
        const Vec2 size = clamp_to_monitor(default_window_size * get_scale());
        glfwSetWindowSize(get_handle(), int(size.x), int(size.y));
    }
    if (options.is_visible) {
        glfwGetCursorPos(get_handle(), &pointer_position_.x, &pointer_position_.y);
        install_callbacks();
        glfwShowWindow(get_handle());
    }
}

void Window::enqueue_event(Event event) {
    event.position = pointer_position_;
    event.modifiers = modifiers_;
    events_.push(std::move(event));
}

void Window::install_callbacks() {
    using Type = Event::Type;
    glfwSetWindowUserPointer(get_handle(), this);
    glfwSetCursorPosCallback(get_handle(), [](GLFWwindow* window, double x, double y) {
        get_window_owner(window).pointer_position_ = {x, y};
        get_window_owner(window).enqueue_event({Type::pointer_move});
    });
    glfwSetCursorEnterCallback(get_handle(), [](GLFWwindow* window, int has_entered) {
        if (has_entered == GLFW_FALSE) {
            get_window_owner(window).enqueue_event({Type::pointer_leave});
        }
    });
    glfwSetMouseButtonCallback(
        get_handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
            get_window_owner(window).modifiers_ = modifiers;
            get_window_owner(window).enqueue_event(
                {.type = Type::button, .code = button, .is_down = action == GLFW_PRESS});
        });
    glfwSetScrollCallback(get_handle(), [](GLFWwindow* window, double x, double y) {
        get_window_owner(window).enqueue_event({.type = Type::wheel, .wheel_delta = {x, y}});
    });
    glfwSetKeyCallback(
        get_handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
            const bool is_down = action != GLFW_RELEASE;
            get_window_owner(window).modifiers_ = apply_modifier_key(modifiers, key, is_down);
            if (key != GLFW_KEY_UNKNOWN) {
                get_window_owner(window).enqueue_event({.type = Type::key,
                                                        .code = key,
                                                        .layout_key = get_layout_key(key, scancode),
                                                        .is_down = is_down,
                                                        .is_repeat = action == GLFW_REPEAT});
            }
        });
    glfwSetCharCallback(get_handle(), [](GLFWwindow* window, unsigned character) {
        get_window_owner(window).enqueue_event({.type = Type::character, .code = int(character)});
    });
    glfwSetDropCallback(get_handle(), [](GLFWwindow* window, int path_count, const char** paths) {
        for (int i = 0; i < path_count; ++i) {
            get_window_owner(window).enqueue_event({.type = Type::drop, .path = paths[i]});
        }
    });
    glfwSetWindowFocusCallback(get_handle(), [](GLFWwindow* window, int is_focused) {
        if (is_focused == GLFW_FALSE) {
            get_window_owner(window).modifiers_ = 0;
            get_window_owner(window).enqueue_event({Type::focus_loss});
        }
    });
    glfwSetWindowCloseCallback(get_handle(), [](GLFWwindow* window) {
        get_window_owner(window).enqueue_event({Type::close});
    });
    glfwSetWindowRefreshCallback(get_handle(), [](GLFWwindow* window) {
        get_window_owner(window).is_redraw_requested_ = true;
    });
    glfwSetFramebufferSizeCallback(get_handle(), [](GLFWwindow* window, int, int) {
        get_window_owner(window).is_redraw_requested_ = true;
    });
    glfwSetWindowContentScaleCallback(get_handle(), [](GLFWwindow* window, float, float) {
        get_window_owner(window).is_redraw_requested_ = true;
    });
}

Vec2 Window::get_size() const {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(get_handle(), &width, &height);
    return {double(width), double(height)};
}

Vec2 Window::get_framebuffer_size() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(get_handle(), &width, &height);
    return {double(width), double(height)};
}

double Window::get_pixel_density() const {
    const double window_width = get_size().x;
    // Round to 1/8, because the two sizes may be read at different moments of a resize.
    return window_width > 0
               ? std::max(1.0, std::round(get_framebuffer_size().x / window_width * 8) / 8)
               : 1;
}

double Window::get_scale() const {
    float content_scale = 1;
    glfwGetWindowContentScale(get_handle(), &content_scale, nullptr);
    // On macOS and Wayland, window units are already scaled; dividing by the density cancels that.
    return scale_.value_or(
        std::clamp(std::round(content_scale / get_pixel_density() * 4) / 4, 1.0, 4.0));
}

void Window::wait_for_events(double seconds) {
    if (seconds > 0 && events_.empty() && !is_redraw_requested_) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

bool Window::consume_redraw_request() { return std::exchange(is_redraw_requested_, false); }

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(get_handle(), title.c_str());
    }
}

void Window::swap_buffers() { glfwSwapBuffers(get_handle()); }

} // namespace choque::platform
