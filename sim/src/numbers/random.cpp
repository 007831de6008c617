#include "pawl/sim/random.hpp"

#include "pawl/sim/fields.hpp"

namespace pawl {

std::uint64_t Random::next() {
  state_ += 0x9e37'79b9'7f4a'7c15U;
  std::uint64_t value = state_;
  value = (value ^ (value >> 30)) * 0xbf58'476d'1ce4'e5b9U;
  value = (value ^ (value >> 27)) * 0x94d0'49bb'1331'11ebU;
  return value ^ (value >> 31);
}

std::uint64_t Random::below(std::uint64_t bound) {
  if (bound == 0) {
    return 0;
  }
  // Rejecting the first 2^64 mod bound values leaves every remainder equally likely.
  const std::uint64_t first_fair = (0 - bound) % bound;
  std::uint64_t value = next();
  while (value < first_fair) {
    value = next();
  }
  return value % bound;
}

Fixed Random::between(Fixed low, Fixed high) {
  if (high <= low) {
    return low;
  }
  const auto start = static_cast<std::uint64_t>(low.raw());
  return Fixed::from_raw(static_cast<std::int64_t>(start + below(static_cast<std::uint64_t>(high.raw()) - start)));
}

bool Random::chance(Fixed probability) { return between(0, 1) < probability; }

void Random::fields(Fields& field) { field("state", state_); }

}  // namespace pawl
