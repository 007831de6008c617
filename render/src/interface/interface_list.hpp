// One picture of the interface as plain data, so that another thread can draw it while Dear ImGui goes on.
#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "pawl/render/graphics.hpp"
#include "pawl/sim/basics.hpp"

namespace pawl::render {

/// Every letter of every font.
struct Atlas {
  PictureSize size{};
  /// One byte for each pixel.
  Bytes coverage{};
};

struct InterfaceList {
  /// As interface.vert reads it.
  struct Corner {
    glm::vec4 place;
    glm::vec4 colour;
  };

  struct Call {
    /// Left, top, right and bottom, in shares of the window.
    glm::vec4 clip;
    std::uint32_t first_index;
    std::uint32_t index_count;
    std::int32_t first_corner;
  };

  std::shared_ptr<const Atlas> atlas{};
  std::vector<Corner> corners{};
  std::vector<std::uint16_t> indices{};
  std::vector<Call> calls{};
};

}  // namespace pawl::render
