// The field lists of Pawl's value types.
#include "pawl/sim/fields.hpp"

#include <utility>

namespace pawl {
namespace {

void shape_fields(Fields& field, Box& box) { field("size", box.size); }

void shape_fields(Fields& field, Sphere& sphere) { field("radius", sphere.radius); }

void shape_fields(Fields& field, Capsule& capsule) {
  field("radius", capsule.radius);
  field("height", capsule.height);
}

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

// A kind's place in the variant is its number in files, so new kinds go at the end.
void Fields::visit(Shape& value) {
  auto kind = static_cast<std::uint8_t>(value.index());
  (*this)("kind", kind);
  if (kind >= std::variant_size_v<Shape>) {
    refuse("a shape is of an unknown kind");
  } else if (kind != value.index()) {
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
