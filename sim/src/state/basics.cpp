#include "pawl/sim/basics.hpp"

namespace pawl {

const std::uint32_t physics_revision = 5;

std::string_view program_version() { return PAWL_VERSION; }

std::string to_string(Hash hash) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (int shift = 60; shift >= 0; shift -= 4) {
    text += digits[static_cast<std::uint8_t>(static_cast<std::uint64_t>(hash) >> shift) & 0xfU];
  }
  return text;
}

}  // namespace pawl
