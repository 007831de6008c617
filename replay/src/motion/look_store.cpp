#include "motion/look_store.hpp"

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

bool fills(std::size_t bytes, std::uint32_t width, std::uint32_t height) {
  return bytes > 0 && bytes % 4 == 0 && bytes / 4 == std::uint64_t{width} * height;
}

Bytes pack_picture(const Picture& picture) {
  ByteWriter writer;
  writer.number(picture.width);
  writer.number(picture.height);
  writer.blob({picture.pixels.begin(), picture.pixels.size()});
  return writer.take();
}

Picture unpack_picture(ByteView bytes) {
  ByteReader reader(bytes);
  const std::uint32_t width = reader.number_up_to(UINT32_MAX);
  const std::uint32_t height = reader.number_up_to(UINT32_MAX);
  const ByteView pixels = reader.blob();
  if (!fills(pixels.size(), width, height)) {
    throw Malformed("a picture's pixels do not fit its size");
  }
  return {width, height, Bytes(pixels.begin(), pixels.end())};
}

}  // namespace

Bytes pack_shape(const Shape& shape) { return pack(PackedShape{shape}); }

Shape unpack_shape(ByteView bytes) {
  Shape shape;
  ShapeUnpacker field(bytes);
  field("shape", shape);
  return field.met_unknown_kind() ? Shape{} : shape;
}

LookWriter::Stored LookWriter::add(const Shape& shape) {
  const std::optional<Members> members = std::visit([](const auto& kind) { return members_of(kind); }, shape);
  if (!members) {
    return {.bounds = bounds_of(shape)};
  }
  return add(ChunkKind::shape, {shape.index(), (*members)[0], (*members)[1], (*members)[2]}, {.shape = shape});
}

LookWriter::Stored LookWriter::add(const Picture& picture) {
  if (!fills(picture.pixels.size(), picture.width, picture.height)) {
    return {};
  }
  const Identity identity{std::variant_size_v<Shape>, word(picture.pixels), picture.width};
  return add(ChunkKind::picture, identity, {.picture = picture});
}

LookWriter::Stored LookWriter::add(ChunkKind kind, const Identity& identity, const Look& look) {
  Bytes packed;
  const auto meet = [&] {
    packed = kind == ChunkKind::shape ? pack_shape(look.shape) : pack_picture(look.picture);
    const XXH128_hash_t digest = XXH3_128bits_withSeed(packed.data(), packed.size(), static_cast<std::uint32_t>(kind));
    return Met{look, {digest.low64, digest.high64}, packed.size(), bounds_of(look.shape)};
  };
  const Met& met = met_.use(identity, meet).first;
  // Both tables forget at the same pace, so what has no offset has just been packed.
  const auto [offset, first_use] = offsets_.use(met.digest, [&] { return store_(kind, packed); });
  used_bytes_ += first_use ? met.bytes : 0;
  if (used_bytes_ > max_stored_bytes) {
    throw InputError("the shapes and pictures between two keyframes take more than " +
                     std::to_string(max_stored_bytes >> 20) + " MiB");
  }
  return {offset, met.bounds};
}

void LookWriter::start_interval() {
  met_.start_interval();
  offsets_.start_interval();
  used_bytes_ = 0;
}

const Look& LookReader::at(ChunkKind kind, std::uint64_t offset) {
  const auto [entry, first_use] = looks_.use({kind, offset}, [&] {
    const Bytes packed = fetch_(kind, offset);
    return std::pair(
        kind == ChunkKind::shape ? Look{.shape = unpack_shape(packed)} : Look{.picture = unpack_picture(packed)},
        packed.size());
  });
  used_bytes_ += first_use ? entry.second : 0;
  if (used_bytes_ > max_stored_bytes) {
    throw Malformed("the shapes and pictures between two keyframes are too large");
  }
  return entry.first;
}

void LookReader::start_interval() {
  looks_.start_interval();
  used_bytes_ = 0;
}

}  // namespace pawl::replay
