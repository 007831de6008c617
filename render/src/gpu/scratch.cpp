#include "gpu/scratch.hpp"

#include <algorithm>

namespace pawl::render {
namespace {

constexpr std::size_t first_page_bytes = std::size_t{1} << 18;
constexpr std::size_t slice_alignment = 16;
constexpr VkBufferUsageFlags scratch_usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                             VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;

}  // namespace

void Scratch::clear() {
  // Pages double, so the last soon holds a whole picture.
  if (pages_.size() > 1) {
    Buffer largest = std::move(pages_.back());
    pages_.clear();
    pages_.push_back(std::move(largest));
  }
  used_ = 0;
}

Slice Scratch::put(std::span<const std::byte> bytes) {
  if (pages_.empty() || used_ + bytes.size() >= pages_.back().capacity()) {
    const std::size_t least = pages_.empty() ? first_page_bytes : 2 * pages_.back().capacity();
    pages_.emplace_back(device_, scratch_usage, std::max(least, bytes.size() + bytes.size() / 2));
    used_ = 0;
  }
  const Slice slice{pages_.back().handle(), used_};
  pages_.back().write_at(used_, bytes);
  used_ += (bytes.size() + slice_alignment - 1) / slice_alignment * slice_alignment;
  return slice;
}

}  // namespace pawl::render
