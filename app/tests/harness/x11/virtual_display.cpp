#include "tests/harness/virtual_display.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>

// Xlib's macros (Status, None) conflict with other headers, so this file has its own directory and
// unity build unit.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace choque::test {

struct VirtualDisplay::Connection {
    Display* display = nullptr;

    [[nodiscard]] Atom intern_atom(const char* name) const {
        return XInternAtom(display, name, False);
    }

    [[nodiscard]] std::string get_title(Window window) const {
        XWindowAttributes attributes;
        XTextProperty name;
        if (XGetWindowAttributes(display, window, &attributes) == 0 ||
            attributes.map_state != IsViewable ||
            XGetTextProperty(display, window, &name, intern_atom("_NET_WM_NAME")) == 0) {
            return "";
        }
        std::string title(reinterpret_cast<const char*>(name.value), name.nitems);
        XFree(name.value);
        return title;
    }

    [[nodiscard]] Window find_application_window() const {
        Window root = 0;
        Window parent = 0;
        Window* children = nullptr;
        unsigned child_count = 0;
        XQueryTree(display, XDefaultRootWindow(display), &root, &parent, &children, &child_count);
        const Window* match = std::find_if(children, children + child_count, [this](Window child) {
            return !get_title(child).empty();
        });
        const Window window = match != children + child_count ? *match : 0;
        XFree(children);
        return window;
    }

    void send_client_message(const char* type, const std::array<unsigned long, 5>& data) const {
        XEvent event{};
        event.xclient.type = ClientMessage;
        event.xclient.window = find_application_window();
        event.xclient.message_type = intern_atom(type);
        event.xclient.format = 32;
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(display, event.xclient.window, False, 0, &event);
        XSync(display, False);
    }

    /// Waits for a SelectionRequest event and replies with `text`.
    void reply_to_selection_request(const std::string& text) const {
        XEvent request_event{};
        if (!wait_until(
                [&] { return XCheckTypedEvent(display, SelectionRequest, &request_event) != 0; })) {
            throw std::runtime_error("the window did not take the drop");
        }
        const XSelectionRequestEvent& request = request_event.xselectionrequest;
        XChangeProperty(display, request.requestor, request.property, request.target, 8,
                        PropModeReplace, reinterpret_cast<const unsigned char*>(text.data()),
                        int(text.size()));
        XEvent reply_event{};
        reply_event.xselection = {SelectionNotify,
                                  0,
                                  True,
                                  display,
                                  request.requestor,
                                  request.selection,
                                  request.target,
                                  request.property,
                                  request.time};
        XSendEvent(display, request.requestor, False, 0, &reply_event);
        XSync(display, False);
    }
};

int Screenshot::count_pixels(std::uint32_t color, int tolerance) const {
    return int(std::ranges::count_if(pixels, [=](std::uint32_t pixel) {
        const auto is_channel_within_tolerance = [=](unsigned shift) {
            return std::abs(int(pixel >> shift & 0xFFU) - int(color >> shift & 0xFFU)) <= tolerance;
        };
        return is_channel_within_tolerance(0) && is_channel_within_tolerance(8) &&
               is_channel_within_tolerance(16);
    }));
}

VirtualDisplay& VirtualDisplay::get_instance() {
    static VirtualDisplay instance;
    return instance;
}

VirtualDisplay::VirtualDisplay() : connection_(std::make_unique<Connection>()) {
    std::array<int, 2> pipe_descriptors{};
    if (pipe(pipe_descriptors.data()) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    // Xvfb selects an unused display and writes its number to the pipe when it is ready.
    server_ = std::make_unique<Process>(
        ProcessOptions{.arguments = {"Xvfb", "-displayfd", std::to_string(pipe_descriptors[1]),
                                     "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"},
                       .log_path = temp_directory_ / "xvfb.log"});
    close(pipe_descriptors[1]);
    for (char digit = 0; read(pipe_descriptors[0], &digit, 1) == 1 && digit != '\n';) {
        display_number_ += digit;
    }
    close(pipe_descriptors[0]);
    connection_->display =
        display_number_.empty() ? nullptr : XOpenDisplay((":" + display_number_).c_str());
    if (connection_->display == nullptr) {
        throw std::runtime_error("cannot start Xvfb: is it installed?");
    }
    XAutoRepeatOff(
        connection_->display); // Under load, a key press could last long enough to repeat.
    XSetErrorHandler(
        [](Display*, XErrorEvent*) { return 0; }); // A window may be destroyed at any time.
}

VirtualDisplay::~VirtualDisplay() { XCloseDisplay(connection_->display); }

std::vector<std::string> VirtualDisplay::get_environment() const {
    // All processes share one driver shader cache.
    return {"DISPLAY=:" + display_number_, "WAYLAND_DISPLAY", "XDG_SESSION_TYPE=x11", "XMODIFIERS",
            "XDG_CACHE_HOME=" + temp_directory_.get_path().string()};
}

void VirtualDisplay::spawn_xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    if (Process({arguments, get_environment()}).wait_for_exit() != 0) {
        throw std::runtime_error("xdotool failed at " + arguments.at(1));
    }
}

void VirtualDisplay::run_xdotool(const std::string& commands) const {
    std::istringstream argument_stream(commands);
    spawn_xdotool({std::istream_iterator<std::string>(argument_stream), {}});
}

void VirtualDisplay::type_text(const std::string& text) const {
    spawn_xdotool({"type", "--delay", "4", "--", text});
}

Screenshot VirtualDisplay::capture_screenshot(const Box& area) const {
    Display* display = connection_->display;
    XImage* image = XGetImage(display, XDefaultRootWindow(display), int(area.x), int(area.y),
                              unsigned(area.w), unsigned(area.h), XAllPlanes(), ZPixmap);
    if (image == nullptr) {
        throw std::runtime_error("the area is not on the screen");
    }
    Screenshot screenshot{image->width, {}};
    for (int y = 0; y < image->height; ++y) {
        for (int x = 0; x < image->width; ++x) {
            screenshot.pixels.push_back(std::uint32_t(XGetPixel(image, x, y)) & 0xFFFFFFU);
        }
    }
    XDestroyImage(image);
    return screenshot;
}

std::string VirtualDisplay::get_window_title() const {
    return connection_->get_title(connection_->find_application_window());
}

void VirtualDisplay::resize_window(Vec2 size) const {
    XResizeWindow(connection_->display, connection_->find_application_window(), unsigned(size.x),
                  unsigned(size.y));
    XSync(connection_->display, False);
}

void VirtualDisplay::request_close() const {
    connection_->send_client_message("WM_PROTOCOLS",
                                     {connection_->intern_atom("WM_DELETE_WINDOW")});
}

void VirtualDisplay::drop_file(const std::filesystem::path& file) const {
    constexpr unsigned long xdnd_version = 5UL << 24U;
    Display* display = connection_->display;
    const Window source =
        XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, connection_->intern_atom("XdndSelection"), source, CurrentTime);
    connection_->send_client_message(
        "XdndEnter", {source, xdnd_version, connection_->intern_atom("text/uri-list")});
    connection_->send_client_message("XdndDrop", {source});
    connection_->reply_to_selection_request("file://" + file.string() + "\r\n");
}

} // namespace choque::test
