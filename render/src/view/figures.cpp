#include "view/figures.hpp"

#include <algorithm>
#include <glm/ext/quaternion_common.hpp>
#include <limits>

#include "pawl/sim/fields.hpp"

namespace pawl::render {
namespace {

using Members = std::array<std::uint64_t, 3>;

std::uint64_t word(Fixed value) { return static_cast<std::uint64_t>(value.raw()); }

template <class Element>
std::uint64_t word(const SharedList<Element>& list) {
  return reinterpret_cast<std::uintptr_t>(list.begin());
}

/// Nothing for the shapes that are drawn from stock meshes, which need no preparing.
std::optional<Members> members_of(const auto& /*shape*/) { return std::nullopt; }
std::optional<Members> members_of(const Ramp& ramp) {
  return Members{word(ramp.size.x), word(ramp.size.y), word(ramp.size.z)};
}
std::optional<Members> members_of(const Polygon& polygon) { return Members{word(polygon.outline)}; }
std::optional<Members> members_of(const Prism& prism) { return Members{word(prism.outline), word(prism.height)}; }
std::optional<Members> members_of(const Hull& hull) { return Members{word(hull.points)}; }
std::optional<Members> members_of(const Mesh& mesh) { return Members{word(mesh.vertices), word(mesh.triangles)}; }
std::optional<Members> members_of(const HeightField& field) {
  return Members{word(field.heights), field.columns, word(field.spacing)};
}
std::optional<Members> members_of(const Compound& compound) { return Members{word(compound.parts)}; }

/// Lists are checked by mesh_of().
template <class Kind>
bool has_sound_sizes(const Kind& shape) {
  if constexpr (std::is_same_v<Kind, Cone>) {
    return shape.height > 0 && std::min(shape.radius, shape.top_radius) >= 0 && shape.radius + shape.top_radius > 0;
  } else if constexpr (std::is_same_v<Kind, Capsule>) {
    return shape.radius > 0 && shape.height >= 2 * shape.radius;
  } else if constexpr (std::is_same_v<Kind, Mesh>) {
    return !shape.triangles.empty();
  } else {
    bool sound = true;
    if constexpr (requires { shape.size; }) {
      sound = std::min({shape.size.x, shape.size.y, shape.size.z}) > 0;
    }
    if constexpr (requires { shape.radius; }) {
      sound = shape.radius > 0;
    }
    if constexpr (requires { shape.height; }) {
      sound = sound && shape.height > 0;
    }
    return sound;
  }
}

Figure measure(const Shape& shape) {
  const Bounds bounds = bounds_of(shape);
  return {shape, 0.5F * to_float(bounds.min + bounds.max), 0.5F * to_float(bounds.max - bounds.min)};
}

struct PackedShape {
  Shape shape{};

  void fields(Fields& field) { field("shape", shape); }
};

std::size_t hash_of(const Shape& shape) {
  const Bytes bytes = pack(PackedShape{shape});
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Half of what a turned box takes up along a direction.
float extent_along(glm::vec3 direction, glm::quat rotation, glm::vec3 half_size) {
  return dot(abs(conjugate(rotation) * direction), half_size);
}

/// For a round shape, and a point within its bounding box.
bool holds(const Figure& figure, glm::vec3 point) {
  const glm::vec3 size = figure.half_size;
  const float from_axis = length(glm::vec2(point.x, point.z));
  if (const auto* cone = std::get_if<Cone>(&figure.shape)) {
    return from_axis <= glm::mix(to_float(cone->radius), to_float(cone->top_radius), 0.5F + 0.5F * point.y / size.y);
  }
  const float straight = std::holds_alternative<Cylinder>(figure.shape) ? size.y : size.y - size.x;
  return length(glm::vec2(from_axis, std::max(std::abs(point.y) - straight, 0.0F))) <= size.x;
}

/// Steps through the bounding box, which is as exact as a camera needs.
float share_before_round(const Figure& figure, const Segment& segment, Passage passage) {
  constexpr int steps = 64;
  float clear = passage.enter;
  for (int step = 0; step <= steps; ++step) {
    const float share = glm::mix(passage.enter, passage.leave, static_cast<float>(step) / steps);
    if (holds(figure, segment.start + share * segment.path)) {
      return share > 0 ? clear : 1;
    }
    clear = share;
  }
  return 1;
}

float share_before(const Figure& figure, glm::quat rotation, const Segment& outer) {
  const Segment segment{conjugate(rotation) * outer.start, conjugate(rotation) * outer.path};
  const Passage passage = passage_through(figure.centre, figure.half_size, segment);
  if (passage.enter > passage.leave) {
    return 1;
  }
  if (figure.surface) {
    return figure.surface->clear_share(segment);
  }
  if (figure.pieces) {
    float share = 1;
    for (const Piece& piece : *figure.pieces) {
      share =
          std::min(share, share_before(piece.figure, piece.rotation, {segment.start - piece.position, segment.path}));
    }
    return share;
  }
  if (std::holds_alternative<Box>(figure.shape)) {
    return passage.enter > 0 ? passage.enter : 1;
  }
  return share_before_round(figure, segment, passage);
}

}  // namespace

float Prop::half_height() const { return extent_along({0, 1, 0}, rotation, figure.half_size); }

const Prop* find_prop(Props props, ItemId id) {
  const auto found = std::ranges::lower_bound(props, id, {}, [](const Prop& prop) { return prop.item->id; });
  return found != props.end() && found->item->id == id ? &*found : nullptr;
}

float clear_share(const Prop& prop, const Vector3& start, glm::vec3 path) {
  return share_before(prop.figure, prop.rotation, {to_float(start - prop.item->pose.position), path});
}

float clear_share(Props props, const Vector3& start, glm::vec3 path) {
  float share = 1;
  for (const Prop& prop : props) {
    if (prop.item->scenery && prop.item->look.material != Material::glass) {
      share = std::min(share, clear_share(prop, start, path));
    }
  }
  return share;
}

bool in_sight(Props props, const Viewpoint& view, glm::vec3 offset) {
  return view.diagram_distance || clear_share(props, view.origin, offset) == 1;
}

std::vector<Prop> Figures::props_of(const Frame& frame) {
  std::vector<Prop> props;
  props.reserve(frame.items.size());
  for (const Item& item : frame.items) {
    if (std::optional<Figure> figure = figure_of(item.look.shape)) {
      const glm::quat rotation = to_float(item.pose.rotation);
      const Vector3 centre = item.pose.position + to_fixed(rotation * figure->centre);
      props.push_back({&item, std::move(*figure), rotation, centre});
    }
  }
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    entry = std::exchange(entry->second.seen, false) ? std::next(entry) : entries_.erase(entry);
  }
  std::erase_if(surfaces_, [](const auto& shared) { return shared.second.surface.expired(); });
  return props;
}

std::optional<Figure> Figures::figure_of(const Shape& shape) {
  if (!std::visit([](const auto& kind) { return has_sound_sizes(kind); }, shape)) {
    return std::nullopt;
  }
  const std::optional<Members> members = std::visit([](const auto& kind) { return members_of(kind); }, shape);
  if (!members) {
    return measure(shape);
  }
  const Identity identity{shape.index(), (*members)[0], (*members)[1], (*members)[2]};
  auto entry = entries_.find(identity);
  if (entry == entries_.end()) {
    const auto* compound = std::get_if<Compound>(&shape);
    entry = entries_.emplace(identity, Entry{shape, compound ? make_compound(*compound) : make_flat(shape)}).first;
  }
  entry->second.seen = true;
  return entry->second.figure;
}

std::optional<Figure> Figures::make_flat(const Shape& shape) try {
  Figure figure = measure(shape);
  const std::size_t hash = hash_of(shape);
  const auto [first, last] = surfaces_.equal_range(hash);
  for (auto shared = first; shared != last && !figure.surface; ++shared) {
    figure.surface = shared->second.shape == shape ? shared->second.surface.lock() : nullptr;
  }
  if (!figure.surface) {
    figure.surface = std::make_shared<const Surface>(shape);
    surfaces_.emplace(hash, Shared{shape, figure.surface});
  }
  return figure;
} catch (const DefinitionError&) {
  return std::nullopt;
}

std::optional<Figure> Figures::make_compound(const Compound& compound) {
  std::vector<Piece> pieces;
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const Part& part : compound.parts) {
    std::optional<Figure> figure = std::holds_alternative<Compound>(part.shape) ? std::nullopt : figure_of(part.shape);
    if (!figure) {
      continue;
    }
    const Piece& piece =
        pieces.emplace_back(Piece{std::move(*figure), to_float(part.position), to_float(part.rotation)});
    const auto along = [&](glm::vec3 axis) { return extent_along(axis, piece.rotation, piece.figure.half_size); };
    const glm::vec3 extent(along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1}));
    const glm::vec3 centre = piece.position + piece.rotation * piece.figure.centre;
    low = min(low, centre - extent);
    high = max(high, centre + extent);
  }
  if (pieces.empty()) {
    return std::nullopt;
  }
  return Figure{.shape = compound,
                .centre = 0.5F * (low + high),
                .half_size = 0.5F * (high - low),
                .pieces = std::make_shared<const std::vector<Piece>>(std::move(pieces))};
}

}  // namespace pawl::render
