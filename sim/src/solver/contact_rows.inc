// From a draft to the rows of a block. Included for each lane width, inside its namespace, after lane_geometry.inc.

/// A response is how much a unit impulse along one row opens another.
constexpr int response_bits = 20;
constexpr std::int32_t response_one = 1 << response_bits;
/// Bounds the mass of a row that has no linear part to what a coefficient can hold.
constexpr std::int32_t least_response = response_one / 15;

/// Of a Q31 value from 1/2 to 1, in Q29. A line is within 1 part in 17, and each of Newton's steps squares that.
template <int Steps>
PAWL_LANES Lanes reciprocal(Lanes value) {
  constexpr std::int32_t seventeenth = (1 << 29) / 17;
  Lanes inverse = subtract(constant(48 * seventeenth), rounded<31>(product(value, constant(32 * seventeenth))));
  for (int step = 0; step < Steps; ++step) {
    const Lanes shortfall = subtract(constant(1 << 30), rounded<30>(product(value, inverse)));
    inverse = add(inverse, fine_times(inverse, shortfall));
  }
  return inverse;
}

template <int Bits>
PAWL_LANES void raise_both_if_room(Lanes& value, Lanes& power) {
  const Mask room = less(value, constant(1 << (31 - Bits)));
  value = select(room, shift_left<Bits>(value), value);
  power = select(room, shift_left<Bits>(power), power);
}

/// Short by at most 1 part in 80,000.
PAWL_LANES Lanes mass_of(Lanes response) {
  Lanes power = constant(1);
  raise_both_if_room<8>(response, power);
  raise_both_if_room<4>(response, power);
  raise_both_if_room<2>(response, power);
  raise_both_if_room<1>(response, power);
  return rounded<31 + 29 - response_bits - coefficient_bits>(product(reciprocal<2>(response), power));
}

/// The branchless basis of Duff and others, "Building an Orthonormal Basis, Revisited" (2017), about y.
PAWL_LANES void find_tangents(const Lanes3& normal, Lanes3& along, Lanes3& across) {
  const Lanes one = constant(1 << geometry_bits);
  const Mask down = less(normal.y, constant(0));
  const Lanes rise = min(max(normal.y, negative(normal.y)), constant((1 << geometry_bits) - 1));
  const Lanes inverse = reciprocal<3>(add(one, rise));
  const Lanes x_share = fine_times(normal.x, inverse);
  const Lanes z_share = fine_times(normal.z, inverse);
  const Lanes mixed = negative(fine_times(x_share, normal.z));
  along = {subtract(one, fine_times(x_share, normal.x)), select(down, normal.x, negative(normal.x)), mixed};
  across = {mixed, select(down, normal.z, negative(normal.z)), subtract(one, fine_times(z_share, normal.z))};
}

PAWL_LANES Lanes3 as_coefficients(const Lanes3& direction) {
  return shifted_down<geometry_bits - coefficient_bits>(direction);
}

/// One body's half of the rows. Directions given to it are in world axes, and are those in which it opens the contact.
class HalfRows {
 public:
  PAWL_LANES HalfRows(Slice slice, DraftEnd& end, const std::int32_t* frames, const Lanes3& normal)
      : axes_{slice.read3(frames, end.frame), slice.read3(frames + 4, end.frame), slice.read3(frames + 8, end.frame)},
        radius_(slice.read4(frames, end.frame).w),
        limits_(slice.read3(frames + 12, end.frame)),
        powers_(slice.read3(frames + 16, end.frame)),
        fractions_(slice.read3(frames + 20, end.frame)),
        normal_(to_local(axes_, normal)),
        surface_(negative(times_all<geometry_bits>(normal_, radius_))),
        end_(end),
        slice_(slice) {}

  /// Also notes the point's height, and its part in the middle of the patch.
  PAWL_LANES Lanes3 take_point(std::size_t index, Lanes weight) {
    const Lanes3 anchor = slice_.get(end_.anchors[index]);
    slice_.set(end_.heights[index], subtract(fine(dot(anchor, normal_)), radius_));
    surface_ = add(surface_, times_all<geometry_bits>(anchor, weight));
    return coefficients(cross(anchor, slice_.get(end_.into)));
  }

  /// Friction acts at the middle of the patch, on the body's own surface.
  [[nodiscard]] PAWL_LANES Lanes3 slide(const Lanes3& tangent) const {
    return coefficients(cross(surface_, to_local(axes_, tangent)));
  }
  [[nodiscard]] PAWL_LANES Lanes3 twist() const {
    return coefficients(times_all<geometry_bits>(normal_, slice_.get(end_.twisting_lever)));
  }
  [[nodiscard]] PAWL_LANES Lanes3 roll(const Lanes3& tangent) const {
    return coefficients(times_all<geometry_bits>(to_local(axes_, tangent), slice_.get(end_.rolling_lever)));
  }

 private:
  [[nodiscard]] PAWL_LANES Lanes3 coefficients(const Lanes3& moment) const {
    return {times_factor(moment.x, limits_.x, powers_.x, fractions_.x),
            times_factor(moment.y, limits_.y, powers_.y, fractions_.y),
            times_factor(moment.z, limits_.z, powers_.z, fractions_.z)};
  }

  LaneAxes axes_;
  Lanes radius_;
  Lanes3 limits_;
  Lanes3 powers_;
  Lanes3 fractions_;
  Lanes3 normal_;
  Lanes3 surface_;
  DraftEnd& end_;
  Slice slice_;
};

/// The ground's leverage is zero, and so are its levers.
class ContactRows {
 public:
  ContactRows(Slice slice, Draft& draft, const std::int32_t* frames, Block& block)
      : first_(slice, draft.ends[0], frames, negative(slice.get(draft.normal))),
        second_(slice, draft.ends[1], frames, slice.get(draft.normal)),
        draft_(draft),
        block_(block),
        slice_(slice) {}

  void write_points() {
    const Lanes zero = constant(0);
    slice_.set(block_.normal, as_coefficients(slice_.get(draft_.normal)));
    slice_.set(block_.load, zero);
    for (std::size_t index = 0; index < block_.points.size(); ++index) {
      PointRow& point = block_.points[index];
      const Lanes weight = slice_.get(draft_.weights[index]);
      write(point.row, first_.take_point(index, weight), second_.take_point(index, weight),
            slice_.get(draft_.impulses[index]));
      const Mask present = less(constant(static_cast<std::int32_t>(index)), slice_.get(draft_.point_count));
      const Lanes mass = mass_of(add(constant(response_one), response(point.row, point.row)));
      slice_.set(point.row.mass, select(present, mass, zero));
      slice_.set(point.start_gap, zero);
      slice_.set(point.gap, zero);
    }
  }

  void write_friction() {
    const Lanes3 normal = slice_.get(draft_.normal);
    Lanes3 along = normal;
    Lanes3 across = normal;
    find_tangents(normal, along, across);
    write_tangent(0, along);
    write_tangent(1, across);
    set_masses(block_.slides, add(constant(response_one), largest_response(block_.slides)));
    if (block_.rolling != nullptr) {
      set_masses(block_.rolling->rows, max(largest_response(block_.rolling->rows), constant(least_response)));
    }
    if (block_.resists_twisting) {
      write(block_.twist, first_.twist(), second_.twist(), slice_.get(draft_.twist));
      slice_.set(block_.twist.mass, mass_of(max(response(block_.twist, block_.twist), constant(least_response))));
    }
  }

 private:
  void write_tangent(std::size_t index, const Lanes3& tangent) {
    slice_.set(block_.tangents[index], as_coefficients(tangent));
    slice_.set(block_.drift_gains[index], constant(0));
    write(block_.slides[index], first_.slide(negative(tangent)), second_.slide(tangent),
          fine(dot(slice_.get(draft_.friction), tangent)));
    if (block_.rolling != nullptr) {
      write(block_.rolling->rows[index], first_.roll(negative(tangent)), second_.roll(tangent),
            fine(dot(slice_.get(draft_.rolling), tangent)));
    }
  }

  PAWL_LANES void write(Row& row, const Lanes3& first, const Lanes3& second, Lanes impulse) const {
    slice_.set(row.first, first);
    slice_.set(row.second, second);
    slice_.set(row.impulse, impulse);
    slice_.set(row.drift, constant(0));
  }

  void set_masses(std::array<Row, 2>& rows, Lanes response) const {
    const Lanes mass = mass_of(response);
    slice_.set(rows[0].mass, mass);
    slice_.set(rows[1].mass, mass);
  }

  /// The part that comes of turning the bodies.
  [[nodiscard]] PAWL_LANES Lanes response(const Row& a, const Row& b) const {
    constexpr int excess = 2 * coefficient_bits - response_bits;
    const Lanes first_share = slice_.get(block_.first_share);
    const Lanes second_share = subtract(constant(coefficient_one), first_share);
    return rounded<coefficient_bits>(
        add(product(window<excess>(dot(slice_.get(a.first), slice_.get(b.first))), first_share),
            product(window<excess>(dot(slice_.get(a.second), slice_.get(b.second))), second_share)));
  }

  /// Gershgorin's bound on the response in any direction of the plane of two rows.
  [[nodiscard]] Lanes largest_response(const std::array<Row, 2>& rows) const {
    const Lanes coupling = response(rows[0], rows[1]);
    return add(max(response(rows[0], rows[0]), response(rows[1], rows[1])), max(coupling, negative(coupling)));
  }

  HalfRows first_;
  HalfRows second_;
  Draft& draft_;
  Block& block_;
  Slice slice_;
};

void make_contact_rows(Draft& draft, const std::int32_t* frames, Block& block) {
  for (Slice slice{0}; slice.lane < block.lane_count; slice.lane += lane_count) {
    ContactRows rows(slice, draft, frames, block);
    rows.write_points();
    rows.write_friction();
  }
}
