#include "window/desktop.hpp"

#include "window/glfw.hpp"

namespace pawl::render {
namespace {

std::string glfw_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no cause given";
}

}  // namespace

Desktop::Desktop(const std::string& title, PictureSize size) {
  check_size(size);
  if (in_use) {
    throw GraphicsError("only one window can be open at a time");
  }
  if (glfwInit() == GLFW_FALSE) {
    throw GraphicsError("no display (" + glfw_error() +
                        "). A window needs a desktop session, or a virtual one from the package xvfb");
  }
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  window_ =
      glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), title.c_str(), nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string cause = glfw_error();
    glfwTerminate();
    throw GraphicsError("the display refused a window: " + cause);
  }
  in_use = true;
}

Desktop::~Desktop() {
  glfwTerminate();
  in_use = false;
}

PictureSize Desktop::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

bool Desktop::visible() const {
  const PictureSize area = size();
  return area.width > 0 && area.height > 0 && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE;
}

float Desktop::density() const {
  float density = 1;
  glfwGetWindowContentScale(window_, &density, nullptr);
  return density;
}

}  // namespace pawl::render
