// The field lists of Pawl's value types.
#include "pawl/sim/fields.hpp"

#include <algorithm>
#include <utility>

namespace pawl {
namespace {

/// Only a visitor that loads replaces the list, so saving keeps it shared.
template <class Element>
void list_field(Fields& field, std::string_view name, SharedList<Element>& list) {
  std::vector<Element> elements(list.begin(), list.end());
  field(name, elements);
  if (!std::ranges::equal(elements, list)) {
    list = std::move(elements);
  }
}

template <class Kind>
void shape_fields(Fields& field, Kind& shape) {
  if constexpr (requires { shape.size; }) {
    field("size", shape.size);
  }
  if constexpr (requires { shape.radius; }) {
    field("radius", shape.radius);
  }
  if constexpr (requires { shape.height; }) {
    field("height", shape.height);
  }
  if constexpr (requires { shape.top_radius; }) {
    field("top_radius", shape.top_radius);
  }
  if constexpr (requires { shape.outline; }) {
    list_field(field, "outline", shape.outline);
  }
}

void shape_fields(Fields& field, Hull& hull) { list_field(field, "points", hull.points); }

void shape_fields(Fields& field, Mesh& mesh) {
  list_field(field, "vertices", mesh.vertices);
  list_field(field, "triangles", mesh.triangles);
}

void shape_fields(Fields& field, HeightField& ground) {
  list_field(field, "heights", ground.heights);
  field("columns", ground.columns);
  field("spacing", ground.spacing);
}

void shape_fields(Fields& field, Compound& compound) { list_field(field, "parts", compound.parts); }

template <std::size_t... Kinds>
void change_kind(Shape& shape, std::size_t kind, std::index_sequence<Kinds...> /*all*/) {
  ((kind == Kinds ? static_cast<void>(shape.emplace<Kinds>()) : void()), ...);
}

}  // namespace

void Fields::visit(Fixed& value) {
  update(value,
         Fixed::from_raw(static_cast<std::int64_t>(number(Type::fixed, static_cast<std::uint64_t>(value.raw())))));
}

void Fields::visit(Scaled& value) {
  std::int32_t mantissa = value.mantissa();
  std::int32_t exponent = value.exponent();
  (*this)("mantissa", mantissa);
  (*this)("exponent", exponent);
  update(value, Scaled::from_parts(mantissa, exponent));
  if (value.mantissa() != mantissa || value.exponent() != exponent) {
    refuse("a scaled number is not in its normal form");
  }
}

void Fields::visit(Vector3& value) {
  (*this)("x", value.x);
  (*this)("y", value.y);
  (*this)("z", value.z);
}

void Fields::visit(ScaledVector3& value) {
  (*this)("x", value.x);
  (*this)("y", value.y);
  (*this)("z", value.z);
}

void Fields::visit(Quaternion& value) {
  (*this)("x", value.x);
  (*this)("y", value.y);
  (*this)("z", value.z);
  (*this)("w", value.w);
}

void Fields::visit(Pose& value) {
  (*this)("position", value.position);
  (*this)("rotation", value.rotation);
}

void Fields::visit(BodyId& value) {
  (*this)("index", value.index);
  (*this)("generation", value.generation);
}

void Fields::visit(AxisSet& value) {
  (*this)("x", value.x);
  (*this)("y", value.y);
  (*this)("z", value.z);
}

void Fields::visit(OutlinePoint& value) {
  (*this)("x", value.x);
  (*this)("z", value.z);
}

void Fields::visit(Part& value) {
  visit(value.shape, false);
  (*this)("position", value.position);
  (*this)("rotation", value.rotation);
}

// A kind's place in the variant is its number in files, so new kinds go at the end.
void Fields::visit(Shape& value, bool may_be_compound) {
  auto kind = static_cast<std::uint8_t>(value.index());
  (*this)("kind", kind);
  // Compounds never nest, which bounds the depth of whatever is read.
  if (kind >= std::variant_size_v<Shape> || (!may_be_compound && kind == Shape(Compound()).index())) {
    refuse("a shape is of an unknown kind");
    return;
  }
  if (kind != value.index()) {
    change_kind(value, kind, std::make_index_sequence<std::variant_size_v<Shape>>());
  }
  std::visit([this](auto& shape) { shape_fields(*this, shape); }, value);
}

void Fields::visit(std::string& value) {
  const std::size_t size = length(value.size(), 1);
  if (size != value.size()) {
    value.resize(size);
  }
  for (char& letter : value) {
    update(letter, static_cast<char>(number(Type::u8, static_cast<unsigned char>(letter))));
  }
}

}  // namespace pawl
