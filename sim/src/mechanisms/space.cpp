#include "mechanisms/space.hpp"

#include <algorithm>

namespace pawl::mechanisms {
namespace {

Rotation product(const Rotation& a, const Rotation& b) {
  return {b.axis * a.w + a.axis * b.w + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
}

}  // namespace

Triple operator*(const Triple& a, Precise b) { return {a[0] * b, a[1] * b, a[2] * b}; }

Precise dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Precise extent(const Triple& vector) { return std::max({abs(vector[0]), abs(vector[1]), abs(vector[2])}); }

Precise length(const Triple& vector) {
  if (vector[0] == 0 && vector[1] == 0) {
    return abs(vector[2]);
  }
  const int exponent = exponent_of(extent(vector));
  const Triple unit{shifted(vector[0], -exponent), shifted(vector[1], -exponent), shifted(vector[2], -exponent)};
  return shifted(sqrt(dot(unit, unit)), exponent);
}

Vector3 to_vector(const Triple& vector) { return {vector[0].to_fixed(), vector[1].to_fixed(), vector[2].to_fixed()}; }

Rotation normalized(const Rotation& rotation) {
  const Precise size = sqrt(dot(rotation.axis, rotation.axis) + rotation.w * rotation.w);
  if (size == 0) {
    return {};
  }
  const Precise inverse = 1 / size;
  return {rotation.axis * inverse, rotation.w * inverse};
}

Triple rotate(const Rotation& rotation, const Triple& vector) {
  const Triple once = cross(rotation.axis, vector);
  const Triple twice = once + once;
  return vector + twice * rotation.w + cross(rotation.axis, twice);
}

Rotation turned(const Rotation& rotation, const Triple& turn) {
  const Precise angle = length(turn);
  if (angle == 0) {
    return rotation;
  }
  const Precise half = shifted(angle, -1);
  return normalized(product({turn * (sin(half) / angle), cos(half)}, rotation));
}

Triple turn_between(const Rotation& from, const Rotation& to) {
  if (from == to) {
    return {};
  }
  const Rotation change = product(to, {Triple{} - from.axis, from.w});
  const Precise sine = length(change.axis);
  return change.axis * ((change.w < 0 ? -2 : 2) * atan2(sine, abs(change.w)) / sine);
}

Quaternion to_quaternion(const Rotation& rotation) {
  const Vector3 axis = to_vector(rotation.axis);
  return {axis.x, axis.y, axis.z, rotation.w.to_fixed()};
}

}  // namespace pawl::mechanisms
