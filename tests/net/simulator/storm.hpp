// What one seed does to a match: it starts it, harms it for some seconds, heals it, and ends it.
#pragma once

#include <cstdint>
#include <string>

namespace pawl::net {

struct StormResult {
  /// Empty if every invariant held. Otherwise the one that did not, and all that led to it.
  std::string failure{};
  /// A majority survived, so the match had to go on.
  bool had_to_resume = false;
  bool resumed = false;
  bool host_changed = false;
};

StormResult run_storm(std::uint64_t seed);

}  // namespace pawl::net
