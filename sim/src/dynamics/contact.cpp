#include "dynamics/contact.hpp"

#include <algorithm>

#include "tuning.hpp"

namespace pawl {

void ContactPoint::fields(Fields& field) {
  field("on_first", on_first);
  field("on_second", on_second);
  field("impulse", impulse);
}

void Contact::fields(Fields& field) {
  field("first", first);
  field("second", second);
  field("normal", normal);
  field("into_first", into_first);
  field("into_second", into_second);
  field("points", points);
  field("friction", friction);
  field("rolling", rolling);
  field("twist", twist);
  field("patch_radius", patch_radius);
  field("allowance", allowance);
  field("point_count", point_count);
  field("bearing", bearing);
  field("colour", colour);
  field("fraction_bits", fraction_bits);
  field("depth_bits", depth_bits);
  field("touching", touching);
  field("rank", rank);
}

bool Contact::is_sound() const {
  const auto in_range = [](const Compact3& vector) {
    return std::ranges::all_of(vector, [](std::int32_t part) { return part >= -compact_one && part <= compact_one; });
  };
  const auto point_is_sound = [&](const ContactPoint& point) {
    return in_range(point.on_first) && in_range(point.on_second) && point.impulse >= 0;
  };
  return first < second && point_count >= 1 && point_count <= max_points && bearing != 0 &&
         bearing >> point_count == 0 && fraction_bits < 32 && depth_bits < 32 && touching <= 1 &&
         rank < limits::contacts_of_a_pair && patch_radius >= 0 && in_range(normal) && in_range(into_first) &&
         in_range(into_second) && abs(length(expanded(normal)) - 1) < 0.001_fx &&
         std::ranges::all_of(points, point_is_sound);
}

}  // namespace pawl
