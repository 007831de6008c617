// Dear ImGui's context. One lives at a time, on the main thread.
#pragma once

#include <chrono>
#include <functional>

#include "interface/interface_list.hpp"

struct ImGuiContext;

namespace pawl::render {

class Interface {
 public:
  Interface();

  /// One frame of Dear ImGui, in pixels. At `scale` 1, text is 17 pixels high.
  void run(PictureSize size, float scale, const std::function<void()>& panels);
  /// What the last frame drew.
  [[nodiscard]] InterfaceList list() const;

 private:
  void rescale(float scale);

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  std::shared_ptr<const Atlas> atlas_;
  float scale_ = 0;
  std::chrono::steady_clock::time_point last_run_ = std::chrono::steady_clock::now();
};

}  // namespace pawl::render
