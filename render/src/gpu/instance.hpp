// The way into Vulkan, whose loader is opened at run time.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "pawl/render/graphics.hpp"

namespace pawl::render {

// clang-format off
#define PAWL_VULKAN_FUNCTIONS(X) \
  X(vkAcquireNextImageKHR) X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory) \
  X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdBeginRendering) X(vkCmdBindDescriptorSets) \
  X(vkCmdBindIndexBuffer) X(vkCmdBindPipeline) X(vkCmdBindVertexBuffers) X(vkCmdBlitImage) X(vkCmdCopyImageToBuffer) \
  X(vkCmdDraw) X(vkCmdDrawIndexed) X(vkCmdEndRendering) X(vkCmdPipelineBarrier2) X(vkCmdPushConstants) \
  X(vkCmdClearAttachments) X(vkCmdCopyBufferToImage) X(vkCmdDrawIndexedIndirect) X(vkCmdSetCullMode) X(vkCmdSetScissor) \
  X(vkCmdSetViewport) X(vkCreateBuffer) X(vkCreateCommandPool) X(vkCreateDebugUtilsMessengerEXT) \
  X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) X(vkCreateDevice) X(vkCreateFence) \
  X(vkCreateGraphicsPipelines) X(vkCreateImage) X(vkCreateImageView) X(vkCreatePipelineLayout) X(vkCreateSampler) \
  X(vkCreateSemaphore) X(vkCreateShaderModule) X(vkCreateSwapchainKHR) X(vkDestroyBuffer) X(vkDestroyCommandPool) \
  X(vkDestroyDebugUtilsMessengerEXT) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) X(vkDestroyDevice) \
  X(vkDestroyFence) X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyInstance) X(vkDestroyPipeline) \
  X(vkDestroyPipelineLayout) X(vkDestroySampler) X(vkDestroySemaphore) X(vkDestroyShaderModule) X(vkDestroySurfaceKHR) \
  X(vkDestroySwapchainKHR) X(vkDeviceWaitIdle) X(vkEndCommandBuffer) X(vkEnumeratePhysicalDevices) X(vkFreeMemory) \
  X(vkGetBufferMemoryRequirements) X(vkGetDeviceQueue) X(vkGetImageMemoryRequirements) X(vkGetPhysicalDeviceFeatures) \
  X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties) X(vkGetPhysicalDeviceQueueFamilyProperties) \
  X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) X(vkGetPhysicalDeviceSurfaceFormatsKHR) \
  X(vkGetPhysicalDeviceSurfaceSupportKHR) X(vkGetSwapchainImagesKHR) X(vkMapMemory) X(vkQueuePresentKHR) \
  X(vkQueueSubmit) X(vkResetCommandPool) X(vkResetFences) X(vkUpdateDescriptorSets) X(vkWaitForFences)
// clang-format on

/// Functions of extensions that were not asked for are null.
struct Functions {
#define PAWL_DECLARE(name) PFN_##name name = nullptr;
  PAWL_VULKAN_FUNCTIONS(PAWL_DECLARE)
#undef PAWL_DECLARE
};

/// Throws GraphicsError if the result is a failure. `action` completes "Vulkan could not ...".
void check(VkResult result, const char* action);

/// Throws GraphicsError, with advice on what to install.
[[noreturn]] void fail_for_lack_of_driver(const std::string& cause);

/// Throws InputError if a side is 0 or past the limit.
void check_size(PictureSize size);

/// Calls one of Vulkan's listing functions twice: for the count, then for the elements.
template <typename Element, typename Function, typename... Arguments>
std::vector<Element> list(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Element> elements(count);
  function(arguments..., &count, elements.data());
  elements.resize(count);
  return elements;
}

class Instance {
 public:
  Instance(const GraphicsOptions& options, std::span<const char* const> extensions);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  [[nodiscard]] VkInstance handle() const { return handle_; }
  const Functions* operator->() const { return &functions_; }

 private:
  static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                               VkDebugUtilsMessageTypeFlagsEXT type,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance);

  std::function<void(std::string_view)> on_validation_;
  std::mutex reporting_;
  Functions functions_;
  VkInstance handle_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace pawl::render
