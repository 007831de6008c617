// GLFW itself, and its one window.
#pragma once

#include <string>

#include "pawl/render/graphics.hpp"

struct GLFWwindow;

namespace pawl::render {

class Desktop {
 public:
  /// The window starts hidden. Throws InputError for a size past the limit, and GraphicsError.
  Desktop(const std::string& title, PictureSize size);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  [[nodiscard]] GLFWwindow* window() const { return window_; }
  [[nodiscard]] PictureSize size() const;
  [[nodiscard]] bool visible() const;
  /// 1 on an ordinary screen, and 2 on one with twice as many pixels to the inch.
  [[nodiscard]] float density() const;

 private:
  static inline bool in_use = false;
  GLFWwindow* window_ = nullptr;
};

}  // namespace pawl::render
