// Both trees against a search of every pair.
#include <gtest/gtest.h>

#include <map>

#include "collision/pair_cache.hpp"
#include "collision/resting_tree.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/random.hpp"

namespace pawl::testing {
namespace {

Vector3 within(Random& random, Fixed size) {
  return {random.between(-size, size), random.between(-size, size), random.between(-size, size)};
}

Bounds any_bounds(Random& random) {
  const Vector3 centre = random.chance(0.1_fx) ? Vector3{} : within(random, 6);
  return grown({centre, centre}, exp(random.between(-5, 1.5_fx)));
}

TEST(RestingTree, FindsWhatOverlapsAndLeavesItsCopiesAlone) {
  Random random(1);
  RestingTree tree;
  std::map<std::uint32_t, GridBox> boxes;
  for (int trial = 0; trial < 2000; ++trial) {
    const RestingTree before = tree;
    const GridBox region = grid_box_of(any_bounds(random));
    std::vector<std::uint32_t> wanted;
    for (const auto& [item, box] : boxes) {
      if (overlap(box, region)) {
        wanted.push_back(item);
      }
    }
    const auto item = static_cast<std::uint32_t>(random.below(300));
    if (boxes.contains(item)) {
      tree.erase(item, boxes.extract(item).mapped());
    } else {
      tree.insert(item, boxes[item] = grid_box_of(any_bounds(random)));
    }
    std::vector<std::uint32_t> found;
    before.query(region, found);
    std::ranges::sort(found);
    ASSERT_EQ(found, wanted);
  }
}

TEST(PairCache, MissesNoPairAsBodiesMoveComeAndGo) {
  Random random(2);
  PairCache cache;
  Team alone(nullptr);
  std::vector<Bounds> all(120);
  std::ranges::generate(all, [&] { return any_bounds(random); });
  for (int update = 0; update < 200; ++update) {
    std::vector<PairCache::Mover> movers;
    for (std::uint32_t index = 0; index < all.size(); ++index) {
      const Vector3 travel = update % 10 < 7 && random.chance(0.3_fx) ? within(random, 0.1_fx) : Vector3{};
      all[index] =
          random.chance(0.002_fx) ? any_bounds(random) : Bounds{all[index].min + travel, all[index].max + travel};
      if (update % 3 != 0 || random.chance(0.9_fx)) {
        movers.push_back({index, all[index], travel});
      }
    }
    const std::span<const PairKey> pairs = cache.update(movers, alone);
    ASSERT_EQ(std::ranges::adjacent_find(pairs, std::ranges::greater_equal()), pairs.end());
    std::size_t among_movers = 0;
    for (const auto& a : movers) {
      for (const auto& b : movers) {
        const bool listed = a.index < b.index && std::ranges::binary_search(pairs, pair_of(a.index, b.index));
        ASSERT_TRUE(listed || a.index >= b.index || !overlap(a.bounds, b.bounds)) << update;
        among_movers += listed ? 1 : 0;
      }
    }
    ASSERT_EQ(among_movers, pairs.size());
  }
}

}  // namespace
}  // namespace pawl::testing
