#include "collision/pair_cache.hpp"

#include <iterator>
#include <utility>

#include "numbers/algebra.hpp"

namespace pawl {
namespace {

// These trade searches against spare pairs. They cannot change a result.
constexpr Fixed room_per_size = 0.08_fx;
constexpr Fixed steps_ahead = 3;
constexpr std::int64_t most_slack = 2;

/// A box that was made for a fast body must shrink once it has stopped.
bool is_baggy(const GridBox& roomy, const GridBox& tight) {
  std::int64_t excess = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    excess += std::int64_t{roomy.max[axis]} - roomy.min[axis] -
              most_slack * (std::int64_t{tight.max[axis]} - tight.min[axis]);
  }
  return excess > 0;
}

}  // namespace

std::span<const PairKey> PairCache::update(std::span<const Mover> movers) {
  ++updates_;
  if (refresh_boxes(movers)) {
    std::erase_if(pairs_, [this](PairKey pair) {
      const Entry& first = entries_[first_of(pair)];
      const Entry& second = entries_[second_of(pair)];
      return first.seen != updates_ || second.seen != updates_ || !overlap(first.box, second.box);
    });
    add_new_pairs(movers);
  }
  return pairs_;
}

/// Returns whether anything changed.
bool PairCache::refresh_boxes(std::span<const Mover> movers) {
  if (!movers.empty() && movers.back().index >= entries_.size()) {
    entries_.resize(std::size_t{movers.back().index} + 1);
  }
  boxes_.clear();
  moved_.clear();
  for (const Mover& mover : movers) {
    Entry& entry = entries_[mover.index];
    if (std::exchange(entry.seen, updates_) != updates_ - 1) {
      entry.since = updates_;
    }
    entry.previous_box = entry.box;
    const GridBox tight = grid_box_of(mover.bounds);
    if (entry.since == updates_ || !contains(entry.box, tight) || is_baggy(entry.box, tight)) {
      const Fixed room = smallest_of(mover.bounds.max - mover.bounds.min) * room_per_size;
      entry.box = grid_box_of(swept(grown(mover.bounds, room), mover.travel * steps_ahead));
      moved_.push_back(static_cast<std::uint32_t>(boxes_.size()));
    }
    boxes_.push_back(entry.box);
  }
  return std::exchange(mover_count_, movers.size()) != movers.size() || !moved_.empty();
}

void PairCache::add_new_pairs(std::span<const Mover> movers) {
  if (moved_.empty()) {
    return;
  }
  tree_.build(boxes_);
  found_.clear();
  for (const std::uint32_t position : moved_) {
    const std::uint32_t index = movers[position].index;
    const Entry& entry = entries_[index];
    tree_.query(entry.box, [&](std::uint32_t other_position) {
      const std::uint32_t other_index = movers[other_position].index;
      const Entry& other = entries_[other_index];
      const bool known =
          entry.since != updates_ && other.since != updates_ && overlap(entry.previous_box, other.previous_box);
      if (!known && other_index != index) {
        found_.push_back(pair_of(index, other_index));
      }
    });
  }
  std::ranges::sort(found_);
  found_.erase(std::ranges::unique(found_).begin(), found_.end());
  merged_.clear();
  std::ranges::merge(pairs_, found_, std::back_inserter(merged_));
  pairs_.swap(merged_);
}

}  // namespace pawl
