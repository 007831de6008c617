// Memory for what is written anew for each picture.
#pragma once

#include "gpu/resources.hpp"

namespace pawl::render {

struct Slice {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
};

class Scratch {
 public:
  explicit Scratch(const Device& device) : device_(device) {}

  /// Once the device is done with the last picture.
  void clear();
  /// For vertices, indices, indirect draws or copying.
  Slice put(std::span<const std::byte> bytes);
  template <typename Element>
  Slice put(const std::vector<Element>& elements) {
    return put(std::as_bytes(std::span(elements)));
  }

 private:
  const Device& device_;
  /// Only the last has room left.
  std::vector<Buffer> pages_;
  std::size_t used_ = 0;
};

}  // namespace pawl::render
