#include "pawl/sim/vector.hpp"

#include <array>

#include "numbers/algebra.hpp"
#include "numbers/trigonometry.hpp"
#include "numbers/wide.hpp"

namespace pawl {
namespace {

using detail::narrow;
using detail::product;

/// Brings the largest part to 41 bits first, so that tiny and huge inputs are as accurate as any.
template <std::size_t Size>
bool normalize(std::array<Fixed, Size>& parts) {
  std::int64_t all_bits = 0;
  for (const Fixed part : parts) {
    all_bits |= abs(part).raw();
  }
  if (all_bits == 0) {
    return false;
  }
  const int exponent = 41 - detail::bits_of(all_bits);
  detail::Wide square;
  for (Fixed& part : parts) {
    part = Fixed::from_raw(exponent >= 0 ? part.raw() << exponent : detail::shift_down(part.raw(), -exponent));
    square = square + product(part, part);
  }
  const auto [fraction, root_bits] = detail::as_fraction(square);
  const std::int64_t reciprocal =
      detail::quick_inverse_root(fraction) >> (detail::inverse_root_bits + root_bits - 95);  // Q95
  for (Fixed& part : parts) {
    part = Fixed::from_raw(detail::round_shift(product(part.raw(), reciprocal), 63));
  }
  return true;
}

Fixed squared_norm(const Quaternion& q) {
  return narrow(product(q.x, q.x) + product(q.y, q.y) + product(q.z, q.z) + product(q.w, q.w));
}

Fixed twice(detail::Wide value) { return Fixed::from_raw(detail::round_shift(value, Fixed::fraction_bits - 1)); }

}  // namespace

Fixed length(const Vector3& vector) { return Fixed::from_raw(detail::square_root(squared_length(vector))); }

Vector3 normalized(const Vector3& vector) {
  std::array parts{vector.x, vector.y, vector.z};
  normalize(parts);
  return {parts[0], parts[1], parts[2]};
}

Vector3 unit_along(const Vector3& vector) {
  const std::uint64_t all_bits =
      detail::magnitude(vector.x.raw()) | detail::magnitude(vector.y.raw()) | detail::magnitude(vector.z.raw());
  if (all_bits == 0) {
    return {};
  }
  // The largest part gets 31 bits, so that the square fits 64.
  const int rise = std::countl_zero(all_bits) - 1;
  const auto fitted = [rise](Fixed part) { return detail::shift_down(part.raw() << rise, 32); };
  const std::array parts{fitted(vector.x), fitted(vector.y), fitted(vector.z)};
  std::uint64_t square = 0;
  for (const std::int64_t part : parts) {
    square += static_cast<std::uint64_t>(part * part);
  }
  const int halvings = square >> detail::fine_bits != 0 ? 1 : 0;
  const std::int64_t inverse = detail::quick_inverse_root(static_cast<std::int64_t>(square >> (2 * halvings)));
  const auto unit = [&](std::int64_t part) {
    return detail::as_fixed(detail::shift_down(product(part << 31, inverse).high, 26 + halvings));
  };
  return {unit(parts[0]), unit(parts[1]), unit(parts[2])};
}

Vector3 normal_of(const Vector3& a, const Vector3& b, const Vector3& c) {
  const Vector3 u = b - a;
  const Vector3 v = c - a;
  const auto [x, y, z] =
      detail::narrowed_alike<3>({product(u.y, v.z) + product(-u.z, v.y), product(u.z, v.x) + product(-u.x, v.z),
                                 product(u.x, v.y) + product(-u.y, v.x)});
  return normalized(Vector3{Fixed::from_raw(x), Fixed::from_raw(y), Fixed::from_raw(z)});
}

Quaternion normalized(const Quaternion& q) {
  std::array parts{q.x, q.y, q.z, q.w};
  return normalize(parts) ? Quaternion{parts[0], parts[1], parts[2], parts[3]} : Quaternion{};
}

Quaternion Quaternion::from_axis_angle(const Vector3& axis, Fixed angle) {
  if (axis == Vector3{}) {
    return {};
  }
  const Vector3 part = normalized(axis) * sin(half(angle));
  return {part.x, part.y, part.z, cos(half(angle))};
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
  return {narrow(product(a.w, b.x) + product(a.x, b.w) + product(a.y, b.z) + product(-a.z, b.y)),
          narrow(product(a.w, b.y) + product(a.y, b.w) + product(a.z, b.x) + product(-a.x, b.z)),
          narrow(product(a.w, b.z) + product(a.z, b.w) + product(a.x, b.y) + product(-a.y, b.x)),
          narrow(product(a.w, b.w) + product(-a.x, b.x) + product(-a.y, b.y) + product(-a.z, b.z))};
}

Vector3 rotate(const Quaternion& q, const Vector3& vector) {
  const auto& [x, y, z, w] = q;
  return Axes{{1 - twice(product(y, y) + product(z, z)), twice(product(x, y) + product(w, z)),
               twice(product(x, z) + product(-w, y))},
              {twice(product(x, y) + product(-w, z)), 1 - twice(product(x, x) + product(z, z)),
               twice(product(y, z) + product(w, x))},
              {twice(product(x, z) + product(w, y)), twice(product(y, z) + product(-w, x)),
               1 - twice(product(x, x) + product(y, y))}}
      .to_world(vector);
}

// The parts are at most 1, so with the last bit of one factor dropped every sum fits 64 bits.
Axes axes_of(const Quaternion& rotation) {
  const auto times = [](Fixed a, Fixed b) {
    return static_cast<std::uint64_t>(a.raw() / 2) * static_cast<std::uint64_t>(b.raw());  // Q63
  };
  const auto mixed = [](std::uint64_t sum) {
    return detail::as_fixed(static_cast<std::int64_t>(sum + (1U << 29)) >> 30);
  };
  const auto diagonal = [](std::uint64_t sum) {
    return detail::as_fixed(Fixed(1).raw() - static_cast<std::int64_t>((sum + (1U << 29)) >> 30));
  };
  const auto& [x, y, z, w] = rotation;
  const std::uint64_t xx = times(x, x);
  const std::uint64_t yy = times(y, y);
  const std::uint64_t zz = times(z, z);
  const std::uint64_t xy = times(x, y);
  const std::uint64_t yz = times(y, z);
  const std::uint64_t zx = times(z, x);
  const std::uint64_t wx = times(w, x);
  const std::uint64_t wy = times(w, y);
  const std::uint64_t wz = times(w, z);
  return {{diagonal(yy + zz), mixed(xy + wz), mixed(zx - wy)},
          {mixed(xy - wz), diagonal(xx + zz), mixed(yz + wx)},
          {mixed(zx + wy), mixed(yz - wx), diagonal(xx + yy)}};
}

Quaternion from_rotation_vector(const Vector3& turn) {
  const Arc arc = arc_of_square(squared_length(half(turn)));
  const Vector3 part = turn * half(arc.sinc);
  return {part.x, part.y, part.z, arc.cos};
}

Quaternion renormalized(const Quaternion& q) {
  const Fixed excess = half(squared_norm(q) - 1);
  return excess == 0 ? q : Quaternion{q.x - q.x * excess, q.y - q.y * excess, q.z - q.z * excess, q.w - q.w * excess};
}

bool is_unit(const Quaternion& q) { return abs(squared_norm(q) - 1) < 0.00000001_fx; }

}  // namespace pawl
