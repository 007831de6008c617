// From contacts to a block, and back.
#pragma once

#include <cstdint>
#include <span>

#include "dynamics/contact.hpp"
#include "solver/solver_bodies.hpp"

namespace pawl {

/// What a step's contacts are made into rows from.
struct ContactSource {
  std::span<const Participant> participants;
  std::span<const ContactLink> links;
  std::span<Contact> contacts;
  const SolverBodies& bodies;
  /// Substeps a second.
  std::int64_t substep_rate;
};

/// A contact's bodies in the order that its lane has them: the one that cannot be pushed first, if there is one.
inline Link lane_order(const Bond& link) {
  return link.second_moves ? Link{link.first, link.second} : Link{link.second, link.first};
}

/// The levers on which a contact resists turning, in the format of a patch's radius. Each is 0 if it does not.
struct TurningRadii {
  std::int32_t twisting = 0;
  std::int32_t rolling = 0;
};

inline TurningRadii turning_radii(const Contact& contact, const SolverBody& first, const SolverBody& second) {
  const std::int64_t resistance = std::max(first.rolling_resistance, second.rolling_resistance);
  if (resistance == 0) {
    return {.twisting = contact.patch_radius};
  }
  // Rolling resistance comes of a flattened patch, which resists twisting too.
  const std::int32_t radius = std::min(first.rolling_radius, second.rolling_radius);
  return {std::max(contact.patch_radius, as_word(detail::shift_down(resistance * radius, coefficient_bits))), radius};
}

ContactLink link_of(const Contact& contact, Link link, std::span<const Participant> participants);

/// `members` are positions among the contacts. The block's points must be set; `rolling` is used if need be.
void prepare_block(const ContactSource& source, std::span<const std::uint32_t> members, const ContactKernel& kernel,
                   Rolling* rolling, Block& block);

/// Keeps a lane's impulses for the next step's warm start.
void store_lane(const Block& block, std::size_t lane, bool flipped, Contact& contact);

}  // namespace pawl
