#include "gpu/device.hpp"

#include <optional>

namespace pawl::render {
namespace {

constexpr VkPhysicalDeviceFeatures needed_features{.dualSrcBlend = VK_TRUE,
                                                   .multiDrawIndirect = VK_TRUE,
                                                   .drawIndirectFirstInstance = VK_TRUE,
                                                   .depthClamp = VK_TRUE,
                                                   .shaderClipDistance = VK_TRUE};

bool has_all_needed(const VkPhysicalDeviceFeatures& has) {
  return (has.dualSrcBlend & has.multiDrawIndirect & has.drawIndirectFirstInstance & has.depthClamp &
          has.shaderClipDistance) == VK_TRUE;
}

int rank(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 0;
    default:
      return 1;
  }
}

std::optional<std::uint32_t> drawing_family(const Instance& instance, VkPhysicalDevice device, VkSurfaceKHR surface) {
  const auto families = list<VkQueueFamilyProperties>(instance->vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    VkBool32 presents = surface == VK_NULL_HANDLE ? VK_TRUE : VK_FALSE;
    if (surface != VK_NULL_HANDLE) {
      instance->vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &presents);
    }
    if (presents == VK_TRUE && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
      return family;
    }
  }
  return std::nullopt;
}

}  // namespace

Device::Device(const Instance& instance, VkSurfaceKHR surface) : instance_(instance) {
  choose(surface);
  open(surface != VK_NULL_HANDLE);
  pool_ =
      make(instance->vkCreateCommandPool, instance->vkDestroyCommandPool,
           VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family_});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = *pool_, .commandBufferCount = 1};
  check(instance->vkAllocateCommandBuffers(handle(), &info, &commands_), "make a command buffer");
  done_ = make(instance->vkCreateFence, instance->vkDestroyFence,
               VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
}

void Device::choose(VkSurfaceKHR surface) {
  const auto candidates = list<VkPhysicalDevice>(instance_->vkEnumeratePhysicalDevices, instance_.handle());
  for (VkPhysicalDevice candidate : candidates) {
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceFeatures features{};
    instance_->vkGetPhysicalDeviceProperties(candidate, &properties);
    instance_->vkGetPhysicalDeviceFeatures(candidate, &features);
    const auto family = drawing_family(instance_, candidate, surface);
    const bool able = family && properties.apiVersion >= VK_API_VERSION_1_3 && has_all_needed(features);
    if (able && (physical_ == VK_NULL_HANDLE || rank(properties.deviceType) > rank(properties_.deviceType))) {
      physical_ = candidate;
      properties_ = properties;
      family_ = *family;
    }
  }
  if (physical_ == VK_NULL_HANDLE) {
    fail_for_lack_of_driver(candidates.empty() ? "the installed drivers found none"
                                               : "none of those found can draw here with Vulkan 1.3");
  }
}

void Device::open(bool presents) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkPhysicalDeviceVulkan13Features modern{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .synchronization2 = VK_TRUE,
                                                .dynamicRendering = VK_TRUE,
                                                .maintenance4 = VK_TRUE};
  const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &modern,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = presents ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchain,
                                .pEnabledFeatures = &needed_features};
  VkDevice device = VK_NULL_HANDLE;
  check(instance_->vkCreateDevice(physical_, &info, nullptr, &device), "open the device");
  device_ = {device, [destroy = instance_->vkDestroyDevice](VkDevice owned) { destroy(owned, nullptr); }};
  instance_->vkGetDeviceQueue(device, family_, 0, &queue_);
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                       VkMemoryPropertyFlags preferred) const {
  VkPhysicalDeviceMemoryProperties memory{};
  instance_->vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const VkMemoryAllocateInfo info{
          .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
      VkDeviceMemory block = VK_NULL_HANDLE;
      if ((needs.memoryTypeBits >> type & 1U) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted &&
          instance_->vkAllocateMemory(handle(), &info, nullptr, &block) == VK_SUCCESS) {
        return own(block, instance_->vkFreeMemory);
      }
    }
  }
  throw GraphicsError("Vulkan ran out of graphics memory. Try a smaller picture");
}

void Device::begin() const {
  begun_ = std::chrono::steady_clock::now();
  check(instance_->vkResetCommandPool(handle(), *pool_, 0), "start a picture");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(instance_->vkBeginCommandBuffer(commands_, &info), "start a picture");
}

void Device::run(VkSemaphore wait, VkSemaphore signal) const {
  check(instance_->vkEndCommandBuffer(commands_), "draw");
  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .waitSemaphoreCount = wait != VK_NULL_HANDLE ? 1U : 0U,
                          .pWaitSemaphores = &wait,
                          .pWaitDstStageMask = &stage,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands_,
                          .signalSemaphoreCount = signal != VK_NULL_HANDLE ? 1U : 0U,
                          .pSignalSemaphores = &signal};
  check(instance_->vkQueueSubmit(queue_, 1, &info, *done_), "draw");
  check(instance_->vkWaitForFences(handle(), 1, &*done_, VK_TRUE, UINT64_MAX), "finish a picture");
  check(instance_->vkResetFences(handle(), 1, &*done_), "finish a picture");
  last_batch_ = std::chrono::steady_clock::now() - begun_;
}

}  // namespace pawl::render
