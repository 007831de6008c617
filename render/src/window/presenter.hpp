// Draws into a window's swapchain. It never calls GLFW after it is made, so any one thread may use it.
#pragma once

#include "interface/interface_pass.hpp"
#include "passes/renderer.hpp"

struct GLFWwindow;

namespace pawl::render {

class Presenter {
 public:
  Presenter(GLFWwindow* window, const GraphicsOptions& options);
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter();

  void set_quality(Quality quality);
  /// The picture is dropped if the window is hidden or changes size meanwhile. Otherwise a copy is returned if one is
  /// wanted, which has no pixels if the display allows none.
  std::optional<Picture> show(const Frame& frame, const Shot& shot, const InterfaceList& interface,
                              PictureSize window_size, bool copy_wanted);

 private:
  struct Slot {
    Owned<VkImageView> view;
    Owned<VkSemaphore> drawn;
    Target target;
  };

  /// False if the window has no area.
  bool make_swapchain(PictureSize window_size);
  /// Whether the result lets the picture go on.
  bool accept(VkResult result);

  Instance instance_;
  Owned<VkSurfaceKHR> surface_;
  Device device_;
  VkSurfaceFormatKHR format_;
  Quality quality_;
  std::unique_ptr<Renderer> renderer_;
  InterfacePass interface_pass_;
  Owned<VkSemaphore> acquired_;
  Owned<VkSwapchainKHR> swapchain_;
  std::vector<Slot> slots_;
  bool can_copy_ = false;
  /// The window size that the swapchain was made for, or none if it is out of date.
  std::optional<PictureSize> made_for_;
};

}  // namespace pawl::render
