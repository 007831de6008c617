// Particles sorted into groups that links join. It follows from the tables, so it is neither saved nor hashed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "particles/records.hpp"

namespace pawl::verlet {

/// A particle within its group. Nodes and rods name nodes by their place in the group.
struct Node {
  std::uint32_t index = 0;
  ParticleStuff stuff{};
  Fixed friction_root{};
  std::optional<Pin> pin{};
  /// The nearest pin along the links, and how far that is. It is the node itself if there is none.
  std::uint32_t tether = 0;
  Fixed reach = Fixed::max();
};

struct Rod {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Fixed length{};
  Fixed min_length{};
  /// How much of a correction each end makes.
  Fixed share_a{};
  Fixed share_b{};
  bool brace = false;
};

/// It moves, sleeps and wakes as a whole.
struct Group {
  /// In order of index.
  std::vector<Node> nodes{};
  std::vector<Rod> rods{};
  std::vector<std::uint32_t> pinned{};
};

struct Layout {
  Layout(const SharedTable<Particle>& particles, const SharedTable<Link>& links);

  /// In order of first index.
  std::vector<Group> groups;
  /// By particle index.
  std::vector<std::uint32_t> group_of;
};

}  // namespace pawl::verlet
