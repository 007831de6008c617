#pragma once

#include <cstddef>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::net {

inline std::size_t pick(Random& random, std::size_t bound) { return static_cast<std::size_t>(random.below(bound)); }

inline Bytes random_bytes(Random& random, std::size_t size) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(random.next());
  }
  return bytes;
}

/// Near misses reach much further into a decoder than noise does.
inline Bytes mutated(Random& random, Bytes bytes) {
  for (std::size_t edits = 1 + pick(random, 3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t place = pick(random, bytes.size());
    const std::size_t kind = pick(random, 8);
    if (kind == 0) {
      bytes.resize(place);
    } else if (kind <= 2) {
      bytes.insert(bytes.begin() + static_cast<std::ptrdiff_t>(place), 1 + pick(random, 9), 0xff);
    } else {
      bytes[place] = static_cast<std::uint8_t>(random.below(kind <= 4 ? 8 : 256));
    }
  }
  return bytes;
}

}  // namespace pawl::net
