#include "solver/colouring.hpp"

#include <bit>
#include <numeric>

namespace pawl {
namespace {

constexpr std::uint64_t bit(int colour) { return std::uint64_t{1} << colour; }

constexpr std::uint64_t paired_colours = bit(Colouring::first_grounded) - 1;
constexpr std::uint64_t crowded_colours = bit(Colouring::first_grounded - 1) | bit(Colouring::colour_count - 1);

}  // namespace

void Colouring::assign(std::span<const Participant> participants, std::span<const Link> links,
                       std::span<Contact> contacts) {
  taken_.assign(participants.size(), 0);
  buckets_.resize(contacts.size());
  uncoloured_.clear();
  const auto open_colours = [&](Link link) {
    const bool paired = participants[link.first].dynamic && participants[link.second].dynamic;
    return (paired ? paired_colours : ~paired_colours) & ~(taken_[link.first] | taken_[link.second]);
  };
  const auto take = [&](std::uint32_t position, int colour) {
    Contact& contact = contacts[position];
    contact.colour = static_cast<std::uint8_t>(colour);
    buckets_[position] = static_cast<std::uint8_t>((contact.colour + 1U) * max_points - contact.point_count);
    for (const std::uint32_t body : {links[position].first, links[position].second}) {
      taken_[body] |= participants[body].dynamic ? bit(colour) & ~crowded_colours : 0;
    }
  };
  for (std::uint32_t position = 0; position < contacts.size(); ++position) {
    const std::uint8_t colour = contacts[position].colour;
    if (colour < colour_count && (open_colours(links[position]) & ~crowded_colours & bit(colour)) != 0) {
      take(position, colour);
    } else {
      uncoloured_.push_back(position);
    }
  }
  for (const std::uint32_t position : uncoloured_) {
    take(position, std::countr_zero(open_colours(links[position])));
  }
  sort();
}

void Colouring::sort() {
  starts_.fill(0);
  for (const std::uint8_t bucket : buckets_) {
    ++starts_[bucket + 1U];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  auto next = starts_;
  order_.resize(buckets_.size());
  for (std::uint32_t position = 0; position < buckets_.size(); ++position) {
    order_[next[buckets_[position]]++] = position;
  }
}

std::span<const std::uint32_t> Colouring::members(std::uint8_t colour) const {
  const std::uint32_t start = starts_[colour * max_points];
  return std::span(order_).subspan(start, starts_[(colour + 1U) * max_points] - start);
}

}  // namespace pawl
