#include "particles/layout.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace pawl::verlet {
namespace {

/// For each particle, the lowest index that links join it to.
std::vector<std::uint32_t> first_members(std::uint32_t count, const SharedTable<Link>& links) {
  std::vector<std::uint32_t> parents(count);
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root_of = [&](std::uint32_t index) {
    while (parents[index] != index) {
      parents[index] = parents[parents[index]];
      index = parents[index];
    }
    return index;
  };
  for (std::uint32_t place = 0; place < links.size(); ++place) {
    const std::uint32_t a = root_of(links[place].a);
    const std::uint32_t b = root_of(links[place].b);
    parents[std::max(a, b)] = std::min(a, b);
  }
  for (std::uint32_t& parent : parents) {
    parent = parents[parent];
  }
  return parents;
}

Fixed share_of(const Node& own, const Node& other) {
  if (own.pin || other.pin) {
    return own.pin ? 0 : 1;
  }
  return (other.stuff.mass / (own.stuff.mass + other.stuff.mass)).to_fixed();
}

/// No particle can be further from a pin than the links between them are long. Holding it to that keeps a long or
/// loaded rope from stretching: the long range attachments of Kim, Chentanez and Müller. The search is Dijkstra's.
void find_tethers(Group& group) {
  if (group.pinned.empty()) {
    return;
  }
  std::vector<std::vector<std::pair<std::uint32_t, Fixed>>> neighbours(group.nodes.size());
  for (const Rod& rod : group.rods) {
    neighbours[rod.a].emplace_back(rod.b, rod.length);
    neighbours[rod.b].emplace_back(rod.a, rod.length);
  }
  std::set<std::pair<Fixed, std::uint32_t>> open;
  for (const std::uint32_t place : group.pinned) {
    group.nodes[place].reach = 0;
    open.emplace(0, place);
  }
  while (!open.empty()) {
    const auto [reach, place] = *open.begin();
    open.erase(open.begin());
    for (const auto& [other, length] : neighbours[place]) {
      if (Node& node = group.nodes[other]; reach + length < node.reach) {
        open.erase({node.reach, other});
        node.reach = reach + length;
        node.tether = group.nodes[place].tether;
        open.emplace(node.reach, other);
      }
    }
  }
}

}  // namespace

Layout::Layout(const SharedTable<Particle>& particles, const SharedTable<Link>& links) : group_of(particles.size()) {
  const std::vector<std::uint32_t> first = first_members(particles.size(), links);
  std::vector<std::uint32_t> place_of(particles.size());
  for (std::uint32_t index = 0; index < particles.size(); ++index) {
    const Particle& particle = particles[index];
    if (!particle.used) {
      continue;
    }
    group_of[index] = first[index] == index ? static_cast<std::uint32_t>(groups.size()) : group_of[first[index]];
    Group& group = first[index] == index ? groups.emplace_back() : groups[group_of[index]];
    const auto place = place_of[index] = static_cast<std::uint32_t>(group.nodes.size());
    group.nodes.push_back({index, particle.stuff, sqrt(particle.stuff.friction), particle.pin, place});
    if (particle.pin) {
      group.pinned.push_back(place);
    }
  }
  for (std::uint32_t place = 0; place < links.size(); ++place) {
    const Link& link = links[place];
    Group& group = groups[group_of[link.a]];
    const Node& a = group.nodes[place_of[link.a]];
    const Node& b = group.nodes[place_of[link.b]];
    group.rods.push_back(
        {place_of[link.a], place_of[link.b], link.length, link.min_length, share_of(a, b), share_of(b, a), link.brace});
  }
  for (Group& group : groups) {
    find_tethers(group);
  }
}

}  // namespace pawl::verlet
