// Reads a picture back from a window.
#pragma once

#include "gpu/resources.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::render {

class Screenshot {
 public:
  /// Records the copy, and takes the target from Use::colour to Use::copied.
  Screenshot(const Device& device, const Target& target, VkFormat format);

  /// Once the commands have run.
  [[nodiscard]] Picture picture() const;

 private:
  PictureSize size_;
  VkFormat format_;
  Buffer pixels_;
};

}  // namespace pawl::render
