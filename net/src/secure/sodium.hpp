#pragma once

#include <sodium.h>

#include "pawl/sim/error.hpp"

namespace pawl::net {

/// Comes before any other use of libsodium.
inline void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    throw NetworkError("cannot start the encryption library");
  }
}

}  // namespace pawl::net
