// Rotations over lanes, in Q30. Included for each lane width, inside its namespace, after lane_algebra.inc.

struct BodyLanes {
  Lanes3 velocity;
  Lanes3 spin;
};

/// A jointed body's carrier, and its turn within that.
struct RotationLanes {
  Lanes4 carrier;
  Lanes4 turn;
};

/// Stands in for a default constructor, which the compiler would write without this lane width's instruction set.
PAWL_LANES Lanes4 zeros() { return {constant(0), constant(0), constant(0), constant(0)}; }

/// The directions of a frame's own axes.
struct LaneAxes {
  Lanes3 x;
  Lanes3 y;
  Lanes3 z;
};

PAWL_LANES Lanes times_factor(Lanes value, Lanes limit, Lanes power, Lanes fraction) {
  return rounded<31>(product(multiply(within(value, limit), power), fraction));
}

/// Some of a block's lanes.
struct Slice {
  std::size_t lane;

  [[nodiscard]] PAWL_LANES Lanes get(const Pack& pack) const { return load(&pack[lane]); }
  [[nodiscard]] PAWL_LANES Lanes3 get(const Pack3& packs) const {
    return {get(packs[0]), get(packs[1]), get(packs[2])};
  }
  [[nodiscard]] PAWL_LANES Lanes4 get(const Pack4& packs) const {
    return {get(packs[0]), get(packs[1]), get(packs[2]), get(packs[3])};
  }
  PAWL_LANES void set(Pack& pack, Lanes value) const { store(value, &pack[lane]); }
  PAWL_LANES void set(Pack3& packs, const Lanes3& value) const {
    set(packs[0], value.x);
    set(packs[1], value.y);
    set(packs[2], value.z);
  }

  [[nodiscard]] PAWL_LANES Lanes scaled(Lanes value, const FactorPack& factor) const {
    return times_factor(value, get(factor.limit), get(factor.power), get(factor.fraction));
  }
  [[nodiscard]] PAWL_LANES Lanes3 scaled(const Lanes3& value, const std::array<FactorPack, 3>& factors) const {
    return {scaled(value.x, factors[0]), scaled(value.y, factors[1]), scaled(value.z, factors[2])};
  }

  [[nodiscard]] PAWL_LANES Lanes4 read4(const std::int32_t* words, const Pack& offsets) const {
    Lanes4 value = zeros();
    gather(words, &offsets[lane], value.x, value.y, value.z, value.w);
    return value;
  }
  [[nodiscard]] PAWL_LANES Lanes3 read3(const std::int32_t* words, const Pack& offsets) const {
    const Lanes4 value = read4(words, offsets);
    return {value.x, value.y, value.z};
  }
  [[nodiscard]] PAWL_LANES RotationLanes read_rotation(const std::int32_t* words, const Pack& offsets) const {
    RotationLanes value{zeros(), zeros()};
    gather(words, &offsets[lane], value.carrier, value.turn);
    return value;
  }
  [[nodiscard]] PAWL_LANES BodyLanes read_body(const std::int32_t* words, const Pack& offsets) const {
    const auto [velocity, spin] = read_rotation(words, offsets);
    return {{velocity.x, velocity.y, velocity.z}, {spin.x, spin.y, spin.z}};
  }
  PAWL_LANES void write(const Lanes3& value, std::int32_t* words, const Pack& offsets) const {
    scatter(value.x, value.y, value.z, constant(0), words, &offsets[lane]);
  }
  PAWL_LANES void write(const RotationLanes& value, std::int32_t* words, const Pack& offsets) const {
    scatter(value.carrier, value.turn, words, &offsets[lane]);
  }
  PAWL_LANES void write(const BodyLanes& body, std::int32_t* words, const Pack& offsets) const {
    scatter({body.velocity.x, body.velocity.y, body.velocity.z, constant(0)},
            {body.spin.x, body.spin.y, body.spin.z, constant(0)}, words, &offsets[lane]);
  }
};

PAWL_LANES Lanes fine(const Sum& sum) { return rounded<geometry_bits>(sum); }
PAWL_LANES Lanes fine_times(Lanes a, Lanes b) { return fine(product(a, b)); }
PAWL_LANES Lanes halved(Lanes a) { return shift_right<1>(a); }

PAWL_LANES Lanes3 add(const Lanes3& a, const Lanes3& b) { return {add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)}; }
PAWL_LANES Lanes3 negative(const Lanes3& a) { return {negative(a.x), negative(a.y), negative(a.z)}; }
PAWL_LANES Lanes3 halved(const Lanes3& a) { return {halved(a.x), halved(a.y), halved(a.z)}; }

template <int Bits>
PAWL_LANES Lanes3 times_each(const Lanes3& a, const Lanes3& b) {
  return {rounded<Bits>(product(a.x, b.x)), rounded<Bits>(product(a.y, b.y)), rounded<Bits>(product(a.z, b.z))};
}

template <int Bits>
PAWL_LANES Lanes3 times_all(const Lanes3& a, Lanes b) {
  return times_each<Bits>(a, {b, b, b});
}

/// Rounded to nearest.
template <int Bits>
PAWL_LANES Lanes3 shifted_down(const Lanes3& a) {
  const Lanes half_unit = constant(1 << (Bits - 1));
  return {shift_right<Bits>(add(a.x, half_unit)), shift_right<Bits>(add(a.y, half_unit)),
          shift_right<Bits>(add(a.z, half_unit))};
}

PAWL_LANES Lanes3 cross(const Lanes3& a, const Lanes3& b) {
  return {fine(subtract(product(a.y, b.z), product(a.z, b.y))), fine(subtract(product(a.z, b.x), product(a.x, b.z))),
          fine(subtract(product(a.x, b.y), product(a.y, b.x)))};
}

PAWL_LANES Lanes3 to_local(const LaneAxes& axes, const Lanes3& v) {
  return {fine(dot(axes.x, v)), fine(dot(axes.y, v)), fine(dot(axes.z, v))};
}

PAWL_LANES LaneAxes transposed(const LaneAxes& a) {
  return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

PAWL_LANES Lanes3 to_world(const LaneAxes& axes, const Lanes3& v) { return to_local(transposed(axes), v); }

LaneAxes axes_of(const Lanes4& q) {
  const Sum xx = product(q.x, q.x);
  const Sum yy = product(q.y, q.y);
  const Sum zz = product(q.z, q.z);
  const Sum ww = product(q.w, q.w);
  const Sum xy = product(q.x, q.y);
  const Sum yz = product(q.y, q.z);
  const Sum zx = product(q.z, q.x);
  const Sum wx = product(q.w, q.x);
  const Sum wy = product(q.w, q.y);
  const Sum wz = product(q.w, q.z);
  constexpr int twice = geometry_bits - 1;
  return {{fine(subtract(add(ww, xx), add(yy, zz))), rounded<twice>(add(xy, wz)), rounded<twice>(subtract(zx, wy))},
          {rounded<twice>(subtract(xy, wz)), fine(subtract(add(ww, yy), add(zz, xx))), rounded<twice>(add(yz, wx))},
          {rounded<twice>(add(zx, wy)), rounded<twice>(subtract(yz, wx)), fine(subtract(add(ww, zz), add(xx, yy)))}};
}

/// Turns by b, then by a.
Lanes4 combined(const Lanes4& a, const Lanes4& b) {
  return {fine(add(add(product(a.w, b.x), product(a.x, b.w)), subtract(product(a.y, b.z), product(a.z, b.y)))),
          fine(add(add(product(a.w, b.y), product(a.y, b.w)), subtract(product(a.z, b.x), product(a.x, b.z)))),
          fine(add(add(product(a.w, b.z), product(a.z, b.w)), subtract(product(a.x, b.y), product(a.y, b.x)))),
          fine(subtract(product(a.w, b.w), dot({a.x, a.y, a.z}, {b.x, b.y, b.z})))};
}

struct Stretch {
  Lanes factor;
  /// The largest value that the factor takes to 2^29.
  Lanes limit;
};

template <int Bits>
PAWL_LANES void raise_if_room(Lanes& square, Lanes& power, Lanes& limit) {
  const Mask room = less(square, constant(1 << (30 - 2 * Bits)));
  square = select(room, shift_left<2 * Bits>(square), square);
  power = select(room, shift_left<Bits>(power), power);
  limit = select(room, shift_right<Bits>(limit), limit);
}

/// One over the root of a sum of squares of coefficients, which is under 16. The result is at most 4096.
PAWL_LANES Stretch inverse_root(const Sum& sum) {
  const Lanes coarse = window<coefficient_bits>(sum);
  const Mask tiny = less(coarse, constant(1 << 18));
  Lanes square = select(tiny, max(window<coefficient_bits - 12>(sum), constant(1 << 14)), coarse);
  Lanes power = select(tiny, constant(1 << 6), constant(1));
  Lanes limit = select(tiny, constant(1 << 24), constant(1 << 30));
  raise_if_room<4>(square, power, limit);
  raise_if_room<2>(square, power, limit);
  raise_if_room<1>(square, power, limit);

  // The square is now from 1/4 to 1. A parabola is within 2.5% of its inverse root; Newton's steps do the rest.
  constexpr int bits = 28;
  constexpr std::int32_t part = (1 << bits) / 10'000;
  const Lanes slope = add(constant(-32'854 * part), window<geometry_bits>(product(square, constant(16'386 * part))));
  Lanes inverse = add(constant(26'708 * part), window<geometry_bits>(product(square, slope)));
  // Carrying the root along shortens each step, after Goldschmidt.
  Lanes root = window<geometry_bits>(product(square, inverse));
  Lanes correction = subtract(constant(3 << bits), window<bits>(product(root, inverse)));
  inverse = window<bits + 1>(product(inverse, correction));
  root = window<bits + 1>(product(root, correction));
  correction = subtract(constant(3 << bits), window<bits>(product(root, inverse)));
  inverse = window<bits + 1>(product(inverse, correction));
  return {rounded<bits + 2 - stretch_bits>(product(inverse, power)), limit};
}

/// A vector shorter than 1/4096 stays shorter than 1.
Lanes3 direction_of(const Lanes3& vector) {
  constexpr int excess = geometry_bits - coefficient_bits;
  const Lanes3 coarse{shift_right<excess>(vector.x), shift_right<excess>(vector.y), shift_right<excess>(vector.z)};
  return times_all<stretch_bits>(vector, inverse_root(dot(coarse, coarse)).factor);
}
