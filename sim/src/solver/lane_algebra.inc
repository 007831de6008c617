// Vectors over lanes. Included once for each lane width, inside its namespace.

struct Lanes3 {
  Lanes x;
  Lanes y;
  Lanes z;
};

/// A value times a coefficient.
PAWL_LANES Lanes times(Lanes a, Lanes b) { return rounded<coefficient_bits>(product(a, b)); }

PAWL_LANES Lanes negative(Lanes a) { return subtract(constant(0), a); }

PAWL_LANES Lanes within(Lanes a, Lanes limit) { return max(min(a, limit), negative(limit)); }

PAWL_LANES Lanes3 subtract(const Lanes3& a, const Lanes3& b) {
  return {subtract(a.x, b.x), subtract(a.y, b.y), subtract(a.z, b.z)};
}

PAWL_LANES Sum dot(const Lanes3& a, const Lanes3& b) {
  return add(add(product(a.x, b.x), product(a.y, b.y)), product(a.z, b.z));
}

PAWL_LANES void add_scaled(Lanes3& sum, const Lanes3& direction, Lanes amount) {
  sum = {add(sum.x, times(direction.x, amount)), add(sum.y, times(direction.y, amount)),
         add(sum.z, times(direction.z, amount))};
}

template <int Bits>
PAWL_LANES void shift_left_if_room(Lanes& largest, Lanes& x, Lanes& y) {
  const Mask room = less(largest, constant(1 << (31 - Bits)));
  largest = select(room, shift_left<Bits>(largest), largest);
  x = select(room, shift_left<Bits>(x), x);
  y = select(room, shift_left<Bits>(y), y);
}

/// Scales (x, y) to a length just under `length`, by at most 1 part in 10,000, with no division.
PAWL_LANES void set_length(Lanes& x, Lanes& y, Lanes length) {
  Lanes largest = max(max(x, negative(x)), max(y, negative(y)));
  shift_left_if_room<16>(largest, x, y);
  shift_left_if_room<8>(largest, x, y);
  shift_left_if_room<4>(largest, x, y);
  shift_left_if_room<2>(largest, x, y);
  shift_left_if_room<1>(largest, x, y);
  x = shift_right<31 - coefficient_bits>(x);
  y = shift_right<31 - coefficient_bits>(y);

  // The square is now from 1/4 to 2. A parabola is within 7.5% of its inverse root; Newton's steps do the rest.
  const Lanes square = rounded<coefficient_bits>(add(product(x, x), product(y, y)));
  constexpr std::int32_t thousandth = coefficient_one / 1000;
  Lanes inverse = add(constant(2259 * thousandth),
                      times(square, add(constant(-1756 * thousandth), times(square, constant(503 * thousandth)))));
  for (int step = 0; step < 2; ++step) {
    const Lanes correction = subtract(constant(3 * coefficient_one), times(times(square, inverse), inverse));
    inverse = rounded<coefficient_bits + 1>(product(inverse, correction));
  }
  x = times(times(x, inverse), length);
  y = times(times(y, inverse), length);
}

/// Brings (x, y) into a circle. The costly part is skipped while no lane needs it.
PAWL_LANES void limit_length(Lanes& x, Lanes& y, Lanes limit) {
  const Lanes zero = constant(0);
  x = select(less(zero, limit), x, zero);
  y = select(less(zero, limit), y, zero);
  const Mask outside = less(product(limit, limit), add(product(x, x), product(y, y)));
  if (any(outside)) {
    Lanes limited_x = x;
    Lanes limited_y = y;
    set_length(limited_x, limited_y, limit);
    x = select(outside, limited_x, x);
    y = select(outside, limited_y, y);
  }
}
