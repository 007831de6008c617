// The line that friends should type.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pawl::app {

struct Invitation {
  std::string program{};
  /// Likeliest first.
  std::vector<std::string> addresses{};
  bool has_password = false;

  /// A heading, then a command for each address. The password itself is left out, because logs travel.
  [[nodiscard]] std::vector<std::string> lines(std::uint16_t port) const;
};

/// Where others can reach a socket that was bound to `bind`, which may be empty. Loopback only if there is no other.
std::vector<std::string> usable_addresses(const std::string& bind);

}  // namespace pawl::app
