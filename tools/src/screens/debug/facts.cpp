#include "screens/debug/facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "pawl/sim/joint.hpp"

namespace pawl::app {
namespace {

// Each in the order of its variant or its enumeration, and spelt as in scenes.
constexpr std::array shape_words{"box",     "sphere", "capsule", "cylinder", "cone",         "ramp",
                                 "polygon", "prism",  "hull",    "mesh",     "height field", "compound"};
static_assert(shape_words.size() == std::variant_size_v<Shape>);
constexpr std::array type_words{"dynamic", "kinematic", "static"};
constexpr std::array material_words{"none", "metal", "marble", "glass", "brick", "wood", "styrofoam"};
constexpr std::array joint_words{"ball", "hinge", "slider", "wheel", "weld", "distance"};

/// In metres: how far a limb may stick out of the body that it dresses.
constexpr Fixed limb_reach = 0.15_fx;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

template <class Enumeration, std::size_t count>
const char* word_for(Enumeration value, const std::array<const char*, count>& words) {
  const auto index = static_cast<std::size_t>(value);
  return index < count ? words[index] : "unknown";
}

double real(Scaled value) { return std::ldexp(value.mantissa(), value.exponent()); }

std::string triple(const Vector3& vector, int decimals, std::string_view unit) {
  // Adding zero takes the sign from what rounds to nothing.
  const double scale = std::pow(10, decimals);
  const glm::dvec3 shown = glm::round(render::to_double(vector) * scale) / scale + 0.0;
  return fmt::format("{1:.{0}f}, {2:.{0}f}, {3:.{0}f} {4}", decimals, shown.x, shown.y, shown.z, unit);
}

/// Along the axis, and as long as the angle, which is at most half a turn.
Vector3 turn_of(const Quaternion& rotation) {
  const Vector3 axis = Vector3{rotation.x, rotation.y, rotation.z} * (rotation.w < 0 ? -1 : 1);
  return axis == Vector3{} ? axis : normalized(axis) * (2 * atan2(length(axis), abs(rotation.w)));
}

void add_shape_and_pose(std::vector<Fact>& facts, const Shape& shape, const Pose& pose, int decimals) {
  const Bounds bounds = bounds_of(shape);
  const glm::dvec3 size = render::to_double(bounds.max - bounds.min);
  facts.push_back(
      {"Shape", fmt::format("{}, {:.4g} × {:.4g} × {:.4g} m", shape_words.at(shape.index()), size.x, size.y, size.z)});
  facts.push_back({"Position", triple(pose.position, decimals, "m")});
  const Vector3 turn = turn_of(pose.rotation);
  const std::string angle = fmt::format("{:.1f}°", degrees_per_radian * render::to_double(length(turn)));
  facts.push_back({"Rotation", angle == "0.0°" ? "none" : angle + " about " + triple(normalized(turn), 2, "")});
}

std::string body_name(const World& world, BodyId body) {
  return world.contains(body) ? name_of({.id = item_of(body), .name = world.name(body)}) : "the world";
}

void add_links(std::vector<Fact>& facts, const World& world, BodyId body) {
  const char* name = "Contacts";
  for (const Touch& touch : world.touches(body)) {
    facts.push_back({std::exchange(name, ""),
                     body_name(world, touch.second) + ", towards " + triple(touch.normal, 1, ""),
                     item_of(touch.second)});
  }
  if (*name != '\0' && world.type(body) == BodyType::dynamic) {
    facts.push_back({name, "none"});
  }
  name = "Joints";
  for (const JointId joint : joints_of(world, body)) {
    const JointState state = joint_state(world, joint);
    const BodyId other = state.a == body ? state.b : state.a;
    const bool slides = state.kind == JointKind::slider || state.kind == JointKind::distance;
    const double position = render::to_double(state.position);
    const std::string place =
        slides ? fmt::format("{:.3f} m", position) : fmt::format("{:.1f}°", degrees_per_radian * position);
    const double load = std::hypot(real(state.force.x), real(state.force.y), real(state.force.z));
    facts.push_back({std::exchange(name, ""),
                     fmt::format("{} to {}, at {}, {:.4g} N", word_for(state.kind, joint_words),
                                 body_name(world, other), place, load),
                     world.contains(other) ? std::optional(item_of(other)) : std::nullopt});
  }
}

std::vector<Fact> body_facts(const World& world, BodyId id) {
  const BodyDef body = world.definition(id);
  std::vector<Fact> facts{{"Type", word_for(body.type, type_words)}};
  if (body.type == BodyType::dynamic) {
    facts.push_back({"Sleep", world.is_awake(id) ? "awake" : "asleep"});
    facts.push_back({"Mass", fmt::format("{:.6g} kg", real(world.mass(id)))});
  }
  facts.push_back(
      {"Material", fmt::format("{}; friction {:.3g}, restitution {:.3g}", word_for(body.material, material_words),
                               render::to_double(body.friction), render::to_double(body.restitution))});
  add_shape_and_pose(facts, body.shape, {body.position, body.rotation}, 4);
  facts.push_back({"Velocity", triple(body.velocity, 3, "m/s")});
  facts.push_back({"Spin", triple(body.angular_velocity, 3, "rad/s")});
  add_links(facts, world, id);
  return facts;
}

std::vector<Fact> frame_facts(const Item& item, const Exhibit& exhibit) {
  std::vector<Fact> facts{{"Type", item.scenery ? "scenery" : "not scenery"},
                          {"Material", word_for(item.look.material, material_words)}};
  add_shape_and_pose(facts, item.look.shape, item.pose, 3);
  const Item* before = exhibit.previous.find(item.id);
  if (before != nullptr && exhibit.previous.tick + 1 == exhibit.current.tick) {
    const Fixed rate = exhibit.current.tick_rate;
    facts.push_back({"Velocity", "about " + triple((item.pose.position - before->pose.position) * rate, 1, "m/s")});
    facts.push_back(
        {"Spin", "about " + triple(turn_of(item.pose.rotation * inverse(before->pose.rotation)) * rate, 1, "rad/s")});
  }
  return facts;
}

}  // namespace

std::string name_of(const Item& item) {
  const auto bits = static_cast<std::uint64_t>(item.id);
  // The items of joints, projectiles and games have high bits set.
  const bool is_body = bits >> 55 == 0;
  return !item.name.empty() ? item.name : (is_body ? fmt::format("#{}", bits >> 32) : "unnamed");
}

std::vector<Fact> facts_of(const Item& item, const Exhibit& exhibit) {
  const std::optional<BodyId> body = exhibit.body_of(item.id);
  return body ? body_facts(*exhibit.world, *body) : frame_facts(item, exhibit);
}

std::optional<ItemId> item_at(glm::vec2 pixel, const render::Lens& lens, const Exhibit& exhibit) {
  const std::optional<render::Pick> hit = lens.pick_at(pixel);
  if (!hit) {
    return std::nullopt;
  }
  const Vector3 margin{limb_reach, limb_reach, limb_reach};
  if (exhibit.world != nullptr && !exhibit.body_of(hit->item)) {
    for (const BodyId body : exhibit.world->bodies_in({hit->point - margin, hit->point + margin})) {
      const Item* item = exhibit.current.find(item_of(body));
      if (item != nullptr && item->look.shape != exhibit.world->shape(body)) {
        return item->id;
      }
    }
  }
  return hit->item;
}

}  // namespace pawl::app
