// How teleporters and jump pads are drawn.
#pragma once

#include <map>
#include <memory>

#include "pawl/sim/frame.hpp"

namespace pawl {

/// Viewers and recordings know a compound by its list, so each size is made once and then shared. It is not state.
class GateLooks {
 public:
  void prepare(Fixed radius);
  /// The radius must have been prepared.
  void add_item(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius) const;

 private:
  std::shared_ptr<const std::map<Fixed, Compound>> hoops_ = std::make_shared<std::map<Fixed, Compound>>();
};

void add_pad_items(Frame& frame, std::uint32_t key, const Vector3& position, Fixed radius);

}  // namespace pawl
