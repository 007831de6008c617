#include "window/presenter.hpp"

#include "window/glfw.hpp"

#include <algorithm>

#include "window/screenshot.hpp"

namespace pawl::render {
namespace {

/// A hidden window may never get an image back.
constexpr std::uint64_t acquire_nanoseconds = 100'000'000;

std::span<const char* const> window_extensions() {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  if (names == nullptr) {
    fail_for_lack_of_driver("no driver can draw to a window");
  }
  return {names, count};
}

Owned<VkSurfaceKHR> make_surface(const Instance& instance, GLFWwindow* window) {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  check(glfwCreateWindowSurface(instance.handle(), window, nullptr, &surface), "reach the window");
  return {surface,
          [&instance](VkSurfaceKHR owned) { instance->vkDestroySurfaceKHR(instance.handle(), owned, nullptr); }};
}

VkSurfaceFormatKHR choose_format(const Device& device, VkSurfaceKHR surface) {
  const auto offered =
      list<VkSurfaceFormatKHR>(device->vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical(), surface);
  for (const VkFormat wanted : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
    for (const VkSurfaceFormatKHR& format : offered) {
      if (format.format == wanted && format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
        return format;
      }
    }
  }
  throw GraphicsError("the display has no colour format that Pawl can draw in: it needs 24-bit or 30-bit colour");
}

Owned<VkSemaphore> make_semaphore(const Device& device) {
  return device.make(device->vkCreateSemaphore, device->vkDestroySemaphore,
                     VkSemaphoreCreateInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

/// Some systems dictate the size, and others leave it to the program.
VkExtent2D extent_for(const VkSurfaceCapabilitiesKHR& surface, PictureSize window) {
  if (surface.currentExtent.width != UINT32_MAX) {
    return surface.currentExtent;
  }
  return {std::clamp(window.width, surface.minImageExtent.width, surface.maxImageExtent.width),
          std::clamp(window.height, surface.minImageExtent.height, surface.maxImageExtent.height)};
}

}  // namespace

Presenter::Presenter(GLFWwindow* window, const GraphicsOptions& options)
    : instance_(options, window_extensions()),
      surface_(make_surface(instance_, window)),
      device_(instance_, *surface_),
      format_(choose_format(device_, *surface_)),
      quality_(options.quality),
      renderer_(std::make_unique<Renderer>(device_, format_.format, quality_, Pace::live)),
      interface_pass_(device_, format_.format),
      acquired_(make_semaphore(device_)) {}

Presenter::~Presenter() { device_->vkDeviceWaitIdle(device_.handle()); }

void Presenter::set_quality(Quality quality) {
  if (std::exchange(quality_, quality) != quality) {
    renderer_ = std::make_unique<Renderer>(device_, format_.format, quality_, Pace::live);
  }
}

std::optional<Picture> Presenter::show(const Frame& frame, const Shot& shot, const InterfaceList& interface,
                                       PictureSize window_size, bool copy_wanted) {
  if (made_for_ != window_size && !make_swapchain(window_size)) {
    return std::nullopt;
  }
  std::uint32_t index = 0;
  if (!accept(device_->vkAcquireNextImageKHR(device_.handle(), *swapchain_, acquire_nanoseconds, *acquired_,
                                             VK_NULL_HANDLE, &index))) {
    return std::nullopt;
  }
  const Slot& slot = slots_[index];
  device_.begin();
  renderer_->record(frame, shot, slot.target);
  interface_pass_.record(interface, slot.target);
  std::optional<Screenshot> copy;
  if (copy_wanted && can_copy_) {
    copy.emplace(device_, slot.target, format_.format);
  }
  hand_over(device_, slot.target, copy ? Use::copied : Use::colour, Use::presented);
  device_.run(*acquired_, *slot.drawn);
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &*slot.drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &*swapchain_,
                              .pImageIndices = &index};
  accept(device_->vkQueuePresentKHR(device_.queue(), &info));
  return copy_wanted ? std::optional(copy ? copy->picture() : Picture{}) : std::nullopt;
}

bool Presenter::make_swapchain(PictureSize window_size) {
  check(device_->vkDeviceWaitIdle(device_.handle()), "finish a picture");
  VkSurfaceCapabilitiesKHR surface{};
  check(device_->vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), *surface_, &surface),
        "measure the window");
  const VkExtent2D extent = extent_for(surface, window_size);
  if (extent.width == 0 || extent.height == 0) {
    return false;
  }
  // The lowest bit is the opaque mode, where there is one.
  const VkCompositeAlphaFlagsKHR alpha = surface.supportedCompositeAlpha & (0U - surface.supportedCompositeAlpha);
  const VkImageUsageFlags transfers =
      surface.supportedUsageFlags & (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  can_copy_ = (transfers & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) != 0;
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = *surface_,
                                      .minImageCount = surface.minImageCount,
                                      .imageFormat = format_.format,
                                      .imageColorSpace = format_.colorSpace,
                                      .imageExtent = extent,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | transfers,
                                      .preTransform = surface.currentTransform,
                                      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alpha),
                                      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                      .clipped = VK_TRUE,
                                      .oldSwapchain = *swapchain_};
  made_for_.reset();
  slots_.clear();
  swapchain_ = device_.make(device_->vkCreateSwapchainKHR, device_->vkDestroySwapchainKHR, info);
  for (VkImage image : list<VkImage>(device_->vkGetSwapchainImagesKHR, device_.handle(), *swapchain_)) {
    Owned<VkImageView> view = make_view(device_, image, format_.format, VK_IMAGE_ASPECT_COLOR_BIT);
    const Target target{.image = image, .view = *view, .size = {extent.width, extent.height}};
    slots_.push_back({std::move(view), make_semaphore(device_), target});
  }
  made_for_ = window_size;
  return true;
}

bool Presenter::accept(VkResult result) {
  if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
    made_for_.reset();
  } else {
    check(result, "show a picture");
  }
  return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

}  // namespace pawl::render
