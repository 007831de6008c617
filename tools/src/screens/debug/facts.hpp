// What the inspector says of one item.
#pragma once

#include <string>
#include <vector>

#include "screens/debug/exhibit.hpp"
#include "view/lens.hpp"

namespace pawl::app {

struct Fact {
  /// Empty for one more of the kind before it.
  std::string name{};
  std::string value{};
  /// The other body of a contact or a joint.
  std::optional<ItemId> link{};
};

/// Its own, or else "#INDEX" for a body, as `diff` has it.
std::string name_of(const Item& item);

/// From the world if the item is one of its bodies, and else from the two frames.
std::vector<Fact> facts_of(const Item& item, const Exhibit& exhibit);

/// What a click there means. A game may dress a body in items of its own, such as limbs, which then stand for it.
std::optional<ItemId> item_at(glm::vec2 pixel, const render::Lens& lens, const Exhibit& exhibit);

}  // namespace pawl::app
