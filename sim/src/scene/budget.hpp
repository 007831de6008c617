// A short scene can ask for a huge world. These checks refuse it before the memory is spent.
#pragma once

#include <set>
#include <string>

#include "pawl/sim/shape.hpp"
#include "scene/table.hpp"

namespace pawl::scene {

/// Throws Mistake for the first table that is one too many.
void check_counts(Table& root);

/// Counts a scene's triangles and hull points. Shapes from files are shared, and count once, if written alike.
class ShapeBudget {
 public:
  /// The shape is what the entry was read as. Throws Mistake beyond a limit.
  void spend(const Entry& entry, const Shape& shape);

 private:
  void count(const Value& table, const Shape& part);

  std::set<std::string> seen_;
  std::size_t triangles_ = 0;
  std::size_t hull_points_ = 0;
};

}  // namespace pawl::scene
