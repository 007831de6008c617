// Dear ImGui's side of the devices. It sees only their state at each of its frames.
#pragma once

#include "window/bindings.hpp"

namespace pawl::render {

/// Tells it of the keys and the clipboard.
void connect_interface(GLFWwindow* window);
/// Whether that changed anything.
bool set_interface_button(int code, bool down);
/// Before each frame in which a gamepad may work the menus.
void steer_interface(glm::vec2 stick);

}  // namespace pawl::render
