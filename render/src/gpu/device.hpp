// A device with one queue, which runs one batch of commands at a time.
#pragma once

#include <chrono>
#include <functional>
#include <utility>

#include "gpu/instance.hpp"

namespace pawl::render {

/// Destroys a Vulkan object when it goes out of scope.
template <typename Handle>
class Owned {
 public:
  Owned() = default;
  Owned(Handle handle, std::function<void(Handle)> destroy) : handle_(handle), destroy_(std::move(destroy)) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) {
      destroy_(handle_);
    }
  }

  /// A reference, since Vulkan often wants an array of one.
  const Handle& operator*() const { return handle_; }

 private:
  Handle handle_ = VK_NULL_HANDLE;
  std::function<void(Handle)> destroy_;
};

class Device {
 public:
  template <typename Handle>
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  /// Picks the fastest kind of device that can present to the surface, if one is given.
  explicit Device(const Instance& instance, VkSurfaceKHR surface = VK_NULL_HANDLE);

  const Instance& operator->() const { return instance_; }
  [[nodiscard]] VkDevice handle() const { return *device_; }
  [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  /// Records between begin() and run().
  [[nodiscard]] VkCommandBuffer commands() const { return commands_; }

  template <typename Handle>
  Owned<Handle> own(Handle object, Destroy<Handle> destroy) const {
    return {object, [device = handle(), destroy](Handle owned) { destroy(device, owned, nullptr); }};
  }

  template <typename Create, typename Handle, typename Info>
  Owned<Handle> make(Create create, Destroy<Handle> destroy, const Info& info) const {
    Handle object = VK_NULL_HANDLE;
    check(create(handle(), &info, nullptr, &object), "get what it needs for drawing");
    return own(object, destroy);
  }

  /// Memory with the `required` properties, and the `preferred` ones too if there is any.
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                               VkMemoryPropertyFlags preferred) const;

  void begin() const;
  /// Returns when the commands are done, so whatever they used may be changed. Colour output waits for `wait`.
  void run(VkSemaphore wait = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE) const;
  /// How long the last batch took, from begin() to the end of run().
  [[nodiscard]] std::chrono::duration<float> last_batch() const { return last_batch_; }

 private:
  void choose(VkSurfaceKHR surface);
  void open(bool presents);

  const Instance& instance_;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  std::uint32_t family_ = 0;
  Owned<VkDevice> device_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> done_;
  mutable std::chrono::steady_clock::time_point begun_;
  mutable std::chrono::duration<float> last_batch_{};
};

}  // namespace pawl::render
