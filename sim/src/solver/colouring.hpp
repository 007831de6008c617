#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/contact.hpp"
#include "dynamics/participant.hpp"

namespace pawl {

/// Sorts contacts into colours, within which no two share a dynamic body. A contact keeps its colour while it lasts,
/// so that one change does not reorder a whole stack.
class Colouring {
 public:
  /// Colours are solved in order. Grounded contacts come last, and so have the last word against a crushing load.
  /// The last colour of each kind takes whatever fits no other: its contacts must be solved one by one.
  static constexpr std::uint8_t first_grounded = 40;
  static constexpr std::uint8_t colour_count = 64;

  static constexpr bool is_grounded(std::uint8_t colour) { return colour >= first_grounded; }
  static constexpr bool is_crowded(std::uint8_t colour) {
    return colour == first_grounded - 1 || colour == colour_count - 1;
  }

  void assign(std::span<const Participant> participants, std::span<const Link> links, std::span<Contact> contacts);

  /// Positions among the contacts. Those with the most points come first, so that blocks waste few rows.
  [[nodiscard]] std::span<const std::uint32_t> members(std::uint8_t colour) const;

 private:
  void sort();

  /// For each participant, one bit for each colour that it has.
  std::vector<std::uint64_t> taken_;
  /// For each contact: its colour and point count together.
  std::vector<std::uint8_t> buckets_;
  std::vector<std::uint32_t> uncoloured_;
  std::vector<std::uint32_t> order_;
  std::array<std::uint32_t, colour_count * max_points + 1> starts_{};
};

}  // namespace pawl
