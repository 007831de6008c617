#pragma once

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

  /// Contacts that will share a block.
  struct Group {
    std::span<const std::uint32_t> members{};
    /// Counted over all groups.
    std::uint32_t first_point = 0;
    /// The most that any member has.
    std::uint8_t point_count = 0;
    std::uint8_t colour = 0;
  };

  /// Within a colour, order changes no result. So each of `regions` stretches of the contacts is kept together, for one
  /// thread to find its bodies in its own cache; and within that those with as many points, which wastes few rows.
  void assign(std::size_t participants, std::span<const ContactLink> links, std::size_t regions);

  /// In order of colour.
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] std::size_t point_count() const { return point_count_; }

 private:
  void choose_colours(std::size_t participants, std::span<const ContactLink> links);
  void sort(std::span<const ContactLink> links, std::size_t regions);
  void group(std::span<const ContactLink> links);

  /// For each participant, one bit for each colour that it has.
  std::vector<std::uint64_t> taken_;
  /// For each contact.
  std::vector<std::uint8_t> colours_;
  std::vector<std::uint16_t> buckets_;
  std::vector<std::uint32_t> uncoloured_;
  std::vector<std::uint32_t> bucket_starts_;
  /// Positions among the contacts.
  std::vector<std::uint32_t> order_;
  std::vector<Group> groups_;
  std::size_t point_count_ = 0;
};

}  // namespace pawl
