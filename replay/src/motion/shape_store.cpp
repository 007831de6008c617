#include "motion/shape_store.hpp"

#include <xxhash.h>

#include <algorithm>

#include "pawl/sim/fields.hpp"

namespace pawl::replay {
namespace {

struct PackedShape {
  Shape shape{};

  void fields(Fields& field) { field("shape", shape); }
};

/// unpack() allows an element for each byte, which suits commands. A shape's chunk is too large for that.
class ShapeUnpacker final : public Fields {
 public:
  explicit ShapeUnpacker(ByteView bytes) : reader_(bytes), memory_left_(std::uint64_t{4} * bytes.size()) {}

  [[nodiscard]] bool met_unknown_kind() const { return unknown_; }

 private:
  void refuse(std::string_view /*cause*/) override { unknown_ = true; }

  std::uint64_t number(Type type, std::uint64_t value) override {
    const int width = std::min(1 << (static_cast<int>(type) / 2), 8);
    return unknown_ ? value : reader_.word(width);
  }

  std::size_t length(std::size_t /*size*/, std::size_t element_bytes) override {
    const std::uint64_t size = unknown_ ? 0 : reader_.number_up_to(memory_left_ / element_bytes);
    memory_left_ -= size * element_bytes;
    return static_cast<std::size_t>(size);
  }

  ByteReader reader_;
  std::uint64_t memory_left_;
  bool unknown_ = false;
};

using Members = std::array<std::uint64_t, 3>;

std::uint64_t word(Fixed value) { return static_cast<std::uint64_t>(value.raw()); }

template <class Element>
std::uint64_t word(const SharedList<Element>& list) {
  return reinterpret_cast<std::uintptr_t>(list.begin());
}

/// Nothing for a shape without lists.
std::optional<Members> members_of(const auto& /*shape*/) { return std::nullopt; }
std::optional<Members> members_of(const Polygon& polygon) { return Members{word(polygon.outline)}; }
std::optional<Members> members_of(const Prism& prism) { return Members{word(prism.outline), word(prism.height)}; }
std::optional<Members> members_of(const Hull& hull) { return Members{word(hull.points)}; }
std::optional<Members> members_of(const Mesh& mesh) { return Members{word(mesh.vertices), word(mesh.triangles)}; }
std::optional<Members> members_of(const HeightField& field) {
  return Members{word(field.heights), field.columns, word(field.spacing)};
}
std::optional<Members> members_of(const Compound& compound) { return Members{word(compound.parts)}; }

}  // namespace

Bytes pack_shape(const Shape& shape) { return pack(PackedShape{shape}); }

Shape unpack_shape(ByteView bytes) {
  Shape shape;
  ShapeUnpacker field(bytes);
  field("shape", shape);
  return field.met_unknown_kind() ? Shape{} : shape;
}

ShapeWriter::Stored ShapeWriter::add(const Shape& shape) {
  const std::optional<Members> members = std::visit([](const auto& kind) { return members_of(kind); }, shape);
  if (!members) {
    return {.bounds = bounds_of(shape)};
  }
  Bytes packed;
  const auto meet = [&] {
    packed = pack_shape(shape);
    const XXH128_hash_t digest = XXH3_128bits(packed.data(), packed.size());
    return Met{shape, {digest.low64, digest.high64}, packed.size(), bounds_of(shape)};
  };
  const Met& met = met_.use({shape.index(), (*members)[0], (*members)[1], (*members)[2]}, meet).first;
  // Both tables forget at the same pace, so a shape that has no offset has just been packed.
  const auto [offset, first_use] = offsets_.use(met.digest, [&] { return store_(packed); });
  used_bytes_ += first_use ? met.bytes : 0;
  if (used_bytes_ > max_shape_bytes) {
    throw InputError("the shapes between two keyframes take more than " + std::to_string(max_shape_bytes >> 20) +
                     " MiB");
  }
  return {offset, met.bounds};
}

void ShapeWriter::start_interval() {
  met_.start_interval();
  offsets_.start_interval();
  used_bytes_ = 0;
}

Shape ShapeReader::at(std::uint64_t offset) {
  const auto [entry, first_use] = shapes_.use(offset, [&] {
    const Bytes packed = fetch_(offset);
    return std::pair(unpack_shape(packed), packed.size());
  });
  used_bytes_ += first_use ? entry.second : 0;
  if (used_bytes_ > max_shape_bytes) {
    throw Malformed("the shapes between two keyframes are too large");
  }
  return entry.first;
}

void ShapeReader::start_interval() {
  shapes_.start_interval();
  used_bytes_ = 0;
}

}  // namespace pawl::replay
