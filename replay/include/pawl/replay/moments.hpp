// What a timeline marks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pawl/replay/recording.hpp"

namespace pawl {

/// Its text is other people's, so escape it before showing it.
struct Moment {
  enum class Kind : std::uint8_t { joined, left, chat, death, blast, restart };

  Kind kind = Kind::joined;
  /// The first state that shows it.
  TickNumber tick = 0;
  /// Of whoever joined, left, spoke or died. Empty for a death of something that has no name.
  std::string name{};
  /// What was said, or the reason for a restart.
  std::string text{};

  friend bool operator==(const Moment&, const Moment&) = default;
};

/// In order of tick; the first 100,000. It decodes no frame, and works on any recording. Throws CheckError for damage.
std::vector<Moment> list_moments(const Recording& recording);

}  // namespace pawl
