#include "draw/governor.hpp"

#include <algorithm>

namespace pawl::render {
namespace {

/// In seconds a picture. The first is longer than a 30 Hz display makes it wait. The second leaves room for a level
/// that takes five times as long.
constexpr float too_slow = 0.04F;
constexpr float with_time_to_spare = 0.008F;
/// A verdict is the median of at least this many pictures and seconds, so compiling a shader does not count.
constexpr std::size_t least_pictures = 9;
constexpr float least_seconds = 1;

}  // namespace

void Governor::note(float seconds, PictureSize size) {
  const std::uint64_t pixels = std::uint64_t{size.width} * size.height;
  if (2 * pixels <= slow_pixels_) {
    ceiling_ = Quality::high;
  }
  times_.push_back(seconds);
  elapsed_ += std::max(seconds, with_time_to_spare);
  if (times_.size() < least_pictures || elapsed_ < least_seconds) {
    return;
  }
  std::ranges::sort(times_);
  const float median = times_[times_.size() / 2];
  times_.clear();
  elapsed_ = 0;
  if (median > too_slow && level_ > Quality::low) {
    level_ = level_ == Quality::high ? Quality::medium : Quality::low;
    ceiling_ = level_;
    slow_pixels_ = pixels;
  } else if (median < with_time_to_spare && level_ < ceiling_) {
    level_ = level_ == Quality::low ? Quality::medium : Quality::high;
  }
}

}  // namespace pawl::render
