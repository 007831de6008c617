#include "mechanisms/drawing.hpp"

#include <algorithm>
#include <array>

#include "mechanisms/mechanisms_tuning.hpp"
#include "systems/system.hpp"

namespace pawl::mechanisms {
namespace {

// In metres. Whatever its unit, a diagram is drawn at one size, and well above any players near the origin.
constexpr int diagram_side = 10;
constexpr int diagram_height = 500;
constexpr Fixed diagram_margin = 0.6_fx;
constexpr Fixed narrowest_diagram_bar = 0.08_fx;
constexpr Fixed widest_diagram_bar = 0.4_fx;
// Within the limits of shapes.
constexpr Fixed narrowest_bar = 0.025_fx;
constexpr Fixed thinnest_bar = 0.002_fx;
constexpr Fixed longest_side = 4000;

/// From Paul Tol's "bright" and "muted" schemes, which most colour-blind people can tell apart.
constexpr std::array<Colour, 7> bar_colours{
    {{68, 119, 170}, {238, 102, 119}, {68, 170, 153}, {221, 184, 84}, {170, 68, 153}, {102, 204, 238}, {153, 153, 51}}};
constexpr Colour pin_colour{38, 42, 52};

std::optional<Triple> picture_size(const Design& design, const Thing& thing) {
  const Picture* picture = design.blueprint.picture_of(thing);
  if (picture == nullptr) {
    return std::nullopt;
  }
  return thing.picture_size.value_or(Triple{Precise::from_parts(picture->width), Precise::from_parts(picture->height)});
}

void include(std::optional<Bounds>& bounds, const Vector3& point) {
  bounds = bounds.value_or(Bounds{point, point});
  for (int axis = 0; axis < 3; ++axis) {
    bounds->min[axis] = std::min(bounds->min[axis], point[axis]);
    bounds->max[axis] = std::max(bounds->max[axis], point[axis]);
  }
}

/// Grows the bounds about the anchors and the pictures' corners, in the world's axes.
void include_things(std::optional<Bounds>& bounds, const Design& design, const Progress& progress) {
  for (const Thing& thing : design.program.things) {
    if (!has_appeared(design.program, progress, thing)) {
      continue;
    }
    const auto add = [&](const Triple& point) {
      const Triple place = place_of(thing, progress.posture()[*thing.mover], point);
      include(bounds, design.blueprint.pose.position + design.to_world(place));
    };
    for (const Thing::Member& member : thing.members) {
      add(member.is_anchor ? member.value : thing.centre);
    }
    if (const std::optional<Triple> size = picture_size(design, thing)) {
      std::ranges::for_each(std::array{Triple{}, Triple{(*size)[0]}, Triple{0, (*size)[1]}, *size}, add);
    }
  }
}

Bounds survey(const Design& design) {
  const Program& program = design.program;
  const Precise stride =
      (program.steps.back().time + tuning::mechanism_survey_seconds) / tuning::mechanism_survey_samples;
  std::optional<Bounds> bounds;
  Progress progress = start_of(program);
  Work work{limits::mechanism_work};
  for (int sample = 0; sample <= tuning::mechanism_survey_samples && !work.is_spent();) {
    Precise time = sample * stride;
    if (progress.steps < program.steps.size() && program.steps[progress.steps].time < time) {
      time = program.steps[progress.steps].time;
    } else {
      ++sample;
    }
    if (advance(program, progress, time, work)) {
      break;
    }
    include_things(bounds, design, progress);
    work.left = std::min(work.left, progress.steps < program.steps.size() ? work.left : limits::mechanism_survey_work);
  }
  return bounds.value_or(Bounds{});
}

/// An eighth of the middle length among the things, in metres.
Fixed bar_width(const Design& design) {
  std::vector<Precise> radii;
  for (const Thing& thing : design.program.things) {
    if (thing.radius > 0) {
      radii.push_back(thing.radius);
    }
  }
  std::ranges::sort(radii);
  const Fixed usual =
      radii.empty() ? widest_diagram_bar : (radii[radii.size() / 2] * Precise(design.blueprint.scale) / 4).to_fixed();
  return design.blueprint.mounted ? std::clamp<Fixed>(usual, narrowest_bar, longest_side / 4)
                                  : std::clamp(usual, narrowest_diagram_bar, widest_diagram_bar);
}

Part disc(const Vector3& centre, Fixed radius, Fixed thickness) {
  return {Cylinder{radius, thickness}, centre, Quaternion::from_axis_angle({1, 0, 0}, pi / 2)};
}

Part bar(const Vector3& from, const Vector3& to, Fixed width, Fixed thickness) {
  const Vector3 way = to - from;
  const Quaternion heading = Quaternion::from_axis_angle({0, 0, 1}, atan2(way.y, way.x));
  const Quaternion tilt = Quaternion::from_axis_angle({0, -1, 0}, atan2(way.z, pawl::length({way.x, way.y, 0})));
  return {Box{{std::clamp(pawl::length(way), narrowest_bar, longest_side), width, thickness}}, from + way / 2,
          heading * tilt};
}

/// A bar runs from each anchor to the next, and back to the first. A thing that is one point is a block.
Figure bar_figure(const Thing& thing, Precise scale, Fixed width, Fixed thickness) {
  std::vector<Vector3> points;
  for (const Thing::Member& member : thing.members) {
    if (member.is_anchor) {
      points.push_back(to_vector((member.value - thing.centre) * scale));
    }
  }
  std::vector<Part> parts;
  std::vector<Part> pins;
  for (std::size_t index = 0; index < points.size(); ++index) {
    pins.push_back(disc(points[index], width * 0.25_fx, thickness * 1.3_fx));
    parts.push_back(disc(points[index], width * 0.65_fx, thickness * 1.1_fx));
    if (index + 1 < points.size() || index > 1) {
      parts.push_back(bar(points[index], points[(index + 1) % points.size()], width * 0.8_fx, thickness));
    }
  }
  const Shape shape = thing.radius == 0 ? Shape(Box{{3 * width, 2 * width, thickness}}) : Compound{std::move(parts)};
  return {.body = {.shape = shape, .tint = bar_colours[thing.mover.value_or(0) % bar_colours.size()]},
          .pins = Look{.shape = Compound{std::move(pins)}, .tint = pin_colour}};
}

/// From back to front: in order of appearance, except as `order` has said.
std::vector<std::uint32_t> layers_of(const Program& program, const Progress& progress) {
  std::vector<std::uint32_t> layers;
  for (StepIndex step = 0, mover = 0; step < progress.steps; ++step) {
    for (; mover < program.steps[step].movers; ++mover) {
      if (const auto thing = program.movers[mover].thing; thing && std::ranges::count(layers, *thing) == 0) {
        layers.push_back(*thing);
      }
    }
    for (const std::uint32_t thing : program.steps[step].raised) {
      std::erase(layers, thing);
      layers.push_back(thing);
    }
  }
  return layers;
}

}  // namespace

void lay_out_diagram(Design& design, std::size_t number) {
  const Bounds bounds = survey(design);
  const Vector3 size = bounds.max - bounds.min;
  const Fixed longest = std::max({size.x, size.y, size.z});
  Blueprint& blueprint = design.blueprint;
  blueprint.scale = longest == 0 ? 1 : diagram_side / longest;
  const Vector3 corner{Fixed(number) * (diagram_side + 2 * diagram_margin), diagram_height, 0};
  const Vector3 margin{diagram_margin, diagram_margin, diagram_margin};
  blueprint.pose.position = corner - bounds.min * blueprint.scale;
  blueprint.region = {corner - margin, corner + size * blueprint.scale + margin};
}

void draw_figures(Design& design) {
  const Fixed width = bar_width(design);
  const Precise scale(design.blueprint.scale);
  // Flat things lie in a stack no deeper than a few bars are wide. Those that leave the plane need a body of their own.
  const Fixed share = std::min(0.3_fx, 4 / Fixed(design.program.things.size()));
  const Fixed thickness = std::max(width * (design.program.spatial ? 0.8_fx : share), thinnest_bar);
  design.layer_depth = design.program.spatial ? thickness * share / 16 : thickness * 1.25_fx;
  for (const Thing& thing : design.program.things) {
    if (const std::optional<Triple> size = picture_size(design, thing)) {
      const auto side = [&](Precise units) {
        return std::clamp((units * scale).to_fixed(), narrowest_bar, longest_side);
      };
      design.figures.push_back({.body = {.shape = Box{{side((*size)[0]), side((*size)[1]), thinnest_bar}},
                                         .picture = *design.blueprint.picture_of(thing)},
                                .body_offset = to_vector((*size * Precise::power_of_two(-1) - thing.centre) * scale)});
    } else {
      design.figures.push_back(bar_figure(thing, scale, width, thickness));
    }
  }
}

void present(const Design& design, const Progress& progress, std::size_t number, Frame& frame) {
  const Blueprint& blueprint = design.blueprint;
  // The stack is centred on the plane, whichever things have appeared.
  Fixed depth = -design.layer_depth * Fixed(design.program.things.size() + 1) / 2;
  for (const std::uint32_t index : layers_of(design.program, progress)) {
    const Thing& thing = design.program.things[index];
    depth += design.layer_depth;
    if (!has_appeared(design.program, progress, thing) ||
        std::ranges::count(blueprint.links, index, &Blueprint::Link::thing) != 0) {
      continue;
    }
    const Figure& figure = design.figures[index];
    Pose pose = design.pose_of(progress.posture()[*thing.mover]);
    pose.position += pawl::rotate(blueprint.pose.rotation, {0, 0, depth});
    const std::uint64_t item = 2 * (std::uint64_t{number} * limits::mechanism_movers + index);
    frame.items.push_back({.id = item_of(SystemKind::mechanisms, item),
                           .name = blueprint.name.empty() ? thing.name : blueprint.name + '.' + thing.name,
                           .look = figure.body,
                           .pose = {transform(pose, figure.body_offset), pose.rotation}});
    if (figure.pins) {
      frame.items.push_back({.id = item_of(SystemKind::mechanisms, item + 1), .look = *figure.pins, .pose = pose});
    }
  }
  if (!blueprint.mounted) {
    // It grows only for motion that the survey did not reach.
    include(frame.diagram, blueprint.region.min);
    include(frame.diagram, blueprint.region.max);
    include_things(frame.diagram, design, progress);
  }
}

}  // namespace pawl::mechanisms
