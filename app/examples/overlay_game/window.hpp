#pragma once

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <stdexcept>

/// The window and Dear ImGui setup that a game typically has. Independent of Choque.
class GameWindow {
public:
    explicit GameWindow(const char* title) {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window_ = glfwCreateWindow(1120, 600, title, nullptr, nullptr);
        if (window_ == nullptr) {
            throw std::runtime_error("cannot open a window with OpenGL 3.3");
        }
        glfwMakeContextCurrent(window_);
        glfwSwapInterval(1);
        gladLoadGL(glfwGetProcAddress);
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    GameWindow(const GameWindow&) = delete;
    GameWindow& operator=(const GameWindow&) = delete;
    ~GameWindow() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
        glfwTerminate();
    }

    /// Starts a frame. Returns false once the window is closed or Escape is pressed.
    bool begin_frame() {
        glfwPollEvents();
        if (glfwWindowShouldClose(window_) != 0 || is_key_down(GLFW_KEY_ESCAPE)) {
            return false;
        }
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        return true;
    }

    /// Renders and presents the frame.
    void end_frame() {
        ImGui::Render();
        glClearColor(0.07F, 0.1F, 0.17F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window_);
    }

    /// Returns true if the GLFW key `key` is down.
    [[nodiscard]] bool is_key_down(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

private:
    GLFWwindow* window_;
};
