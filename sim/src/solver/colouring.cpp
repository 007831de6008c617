#include "solver/colouring.hpp"

#include <bit>
#include <numeric>

#include "solver/blocks.hpp"

namespace pawl {
namespace {

constexpr std::uint64_t bit(int colour) { return std::uint64_t{1} << colour; }

constexpr std::uint64_t paired_colours = bit(Colouring::first_grounded) - 1;
constexpr std::uint64_t crowded_colours = bit(Colouring::first_grounded - 1) | bit(Colouring::colour_count - 1);

}  // namespace

void Colouring::assign(std::size_t participants, std::span<const ContactLink> links, std::size_t regions) {
  groups_.clear();
  point_count_ = 0;
  if (!links.empty()) {
    choose_colours(participants, links);
    sort(links, regions);
    group(links);
  }
}

void Colouring::choose_colours(std::size_t participants, std::span<const ContactLink> links) {
  taken_.assign(participants, 0);
  colours_.resize(links.size());
  uncoloured_.clear();
  const auto open_colours = [this](const ContactLink& link) {
    return (link.is_paired() ? paired_colours : ~paired_colours) & ~(taken_[link.first] | taken_[link.second]);
  };
  const auto take = [&](std::uint32_t position, int colour) {
    const ContactLink& link = links[position];
    colours_[position] = static_cast<std::uint8_t>(colour);
    taken_[link.first] |= link.first_moves ? bit(colour) & ~crowded_colours : 0;
    taken_[link.second] |= link.second_moves ? bit(colour) & ~crowded_colours : 0;
  };
  for (std::uint32_t position = 0; position < links.size(); ++position) {
    const ContactLink& link = links[position];
    if (link.colour < colour_count && (open_colours(link) & ~crowded_colours & bit(link.colour)) != 0) {
      take(position, link.colour);
    } else {
      uncoloured_.push_back(position);
    }
  }
  for (const std::uint32_t position : uncoloured_) {
    take(position, std::countr_zero(open_colours(links[position])));
  }
}

void Colouring::sort(std::span<const ContactLink> links, std::size_t regions) {
  buckets_.resize(links.size());
  bucket_starts_.assign(colour_count * regions * max_points + 1, 0);
  const std::size_t region_size = links.size() / regions + 1;
  for (std::size_t region = 0, position = 0; region < regions; ++region) {
    for (; position < std::min(links.size(), (region + 1) * region_size); ++position) {
      const std::uint8_t colour = colours_[position];
      const std::size_t stretch = colour * regions + (is_crowded(colour) ? 0 : region);
      buckets_[position] = static_cast<std::uint16_t>((stretch + 1) * max_points - links[position].point_count);
      ++bucket_starts_[buckets_[position] + 1U];
    }
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  order_.resize(links.size());
  for (std::uint32_t position = 0; position < links.size(); ++position) {
    order_[bucket_starts_[buckets_[position]]++] = position;
  }
}

void Colouring::group(std::span<const ContactLink> links) {
  for (std::span<const std::uint32_t> rest = order_; !rest.empty();) {
    Group made{.first_point = static_cast<std::uint32_t>(point_count_), .colour = colours_[rest[0]]};
    std::size_t count = 0;
    for (; count < std::min(rest.size(), block_lanes) && colours_[rest[count]] == made.colour; ++count) {
      made.point_count = std::max(made.point_count, links[rest[count]].point_count);
    }
    made.members = rest.first(count);
    rest = rest.subspan(count);
    point_count_ += made.point_count;
    groups_.push_back(made);
  }
}

}  // namespace pawl
