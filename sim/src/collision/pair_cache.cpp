#include "collision/pair_cache.hpp"

#include <utility>

#include "numbers/algebra.hpp"

namespace pawl {
namespace {

// These trade searches against spare pairs. They cannot change a result.
constexpr Fixed room_per_size = 0.08_fx;
constexpr Fixed steps_ahead = 3;
constexpr std::int64_t most_slack = 2;
constexpr std::size_t moves_of_each_between_builds = 4;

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

std::span<const PairKey> PairCache::update(std::span<const Mover> movers, Team& team) {
  ++updates_;
  if (!movers.empty() && movers.back().index >= entries_.size()) {
    entries_.resize(std::size_t{movers.back().index} + 1);
  }
  const bool same_count = boxes_.size() == movers.size();
  boxes_.resize(movers.size());
  moved_collector_.collect(team, movers.size(), grains::contacts, moved_, [&](Portion portion, auto& moved) {
    for (std::size_t position = portion.begin; position < portion.end; ++position) {
      if (refresh_box(movers[position])) {
        moved.push_back(static_cast<std::uint32_t>(position));
      }
      boxes_[position] = entries_[movers[position].index].box;
    }
  });
  if (same_count && moved_.empty()) {
    return pairs_;
  }
  update_tree(same_count && std::ranges::none_of(moved_, [&](std::uint32_t position) {
                return entries_[movers[position].index].since == updates_;
              }));
  found_collector_.collect(team, moved_.size(), grains::searches, found_, [&](Portion portion, auto& found) {
    for (std::size_t next = portion.begin; next < portion.end; ++next) {
      find_new_pairs(movers, moved_[next], found);
    }
  });
  std::ranges::sort(found_);
  found_.erase(std::ranges::unique(found_).begin(), found_.end());
  pair_collector_.collect(team, pairs_.size(), grains::pairs, pairs_, [&](Portion portion, auto& kept) {
    visit_merged(pairs_, portion.begin, portion.end, found_, [&](PairKey pair) {
      const Entry& first = entries_[first_of(pair)];
      const Entry& second = entries_[second_of(pair)];
      if (first.seen == updates_ && second.seen == updates_ && overlap(first.box, second.box)) {
        kept.push_back(pair);
      }
    });
  });
  return pairs_;
}

/// Returns whether it made a new box.
bool PairCache::refresh_box(const Mover& mover) {
  Entry& entry = entries_[mover.index];
  if (std::exchange(entry.seen, updates_) != updates_ - 1) {
    entry.since = updates_;
  }
  entry.previous_box = entry.box;
  const GridBox tight = grid_box_of(mover.bounds);
  if (entry.since != updates_ && contains(entry.box, tight) && !is_baggy(entry.box, tight)) {
    return false;
  }
  const Fixed room = smallest_of(mover.bounds.max - mover.bounds.min) * room_per_size;
  entry.box = grid_box_of(swept(grown(mover.bounds, room), mover.travel * steps_ahead));
  return true;
}

/// A tree that nobody is about to search is left until somebody is.
void PairCache::update_tree(bool same_movers) {
  const std::size_t most_moves = moves_of_each_between_builds * boxes_.size();
  moves_since_build_ = same_movers ? moves_since_build_ + moved_.size() : most_moves;
  if (moved_.empty()) {
    return;
  }
  if (moves_since_build_ < most_moves) {
    tree_.refit(boxes_);
  } else {
    tree_.build(boxes_);
    moves_since_build_ = 0;
  }
}

void PairCache::find_new_pairs(std::span<const Mover> movers, std::uint32_t position,
                               std::vector<PairKey>& found) const {
  const std::uint32_t index = movers[position].index;
  const Entry& entry = entries_[index];
  tree_.query(entry.box, [&](std::uint32_t other_position) {
    const std::uint32_t other_index = movers[other_position].index;
    const Entry& other = entries_[other_index];
    const bool known =
        entry.since != updates_ && other.since != updates_ && overlap(entry.previous_box, other.previous_box);
    if (!known && other_index != index) {
      found.push_back(pair_of(index, other_index));
    }
  });
}

}  // namespace pawl
