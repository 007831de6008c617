// The parts that joints are built from: each turns a direction into a row. Included for each lane width, inside its
// namespace, after lane_geometry.inc.

/// A row's coefficients; or velocities, with the linear one relative.
struct RowLanes {
  Lanes3 linear;
  Lanes3 first;
  Lanes3 second;
};

PAWL_LANES RowLanes row_of(Slice slice, const JointRow& row) {
  return {slice.get(row.linear), slice.get(row.first), slice.get(row.second)};
}

PAWL_LANES Sum dot(const RowLanes& a, const RowLanes& b) {
  return add(dot(a.linear, b.linear), add(dot(a.first, b.first), dot(a.second, b.second)));
}

PAWL_LANES RowLanes add(const RowLanes& a, const RowLanes& b) {
  return {add(a.linear, b.linear), add(a.first, b.first), add(a.second, b.second)};
}

struct Sum3 {
  Sum x;
  Sum y;
  Sum z;
};

PAWL_LANES void accumulate(Sum3& sum, const Lanes3& direction, Lanes amount) {
  sum = {add(sum.x, product(direction.x, amount)), add(sum.y, product(direction.y, amount)),
         add(sum.z, product(direction.z, amount))};
}

PAWL_LANES Lanes3 rounded(const Sum3& sum) {
  return {rounded<coefficient_bits>(sum.x), rounded<coefficient_bits>(sum.y), rounded<coefficient_bits>(sum.z)};
}

/// Where one body of a joint has got to.
struct EndLanes {
  Lanes4 carrier;
  Lanes4 turn;
  LaneAxes axes;
  /// From the centre to the anchor, along the carrier's axes.
  Lanes3 lever;
};

PAWL_LANES EndLanes read_end(Slice slice, const EndPack& end, bool any_swings, const JointArrays& arrays) {
  const RotationLanes rotation = slice.read_rotation(arrays.rotations, end.body);
  Lanes3 lever = slice.get(end.anchor);
  if (any_swings) {
    const Lanes3 swung = to_world(axes_of(rotation.turn), lever);
    const Mask swings = less(constant(0), slice.get(end.swings));
    lever = {select(swings, swung.x, lever.x), select(swings, swung.y, lever.y), select(swings, swung.z, lever.z)};
  }
  return {rotation.carrier, rotation.turn, axes_of(rotation.carrier), lever};
}

/// Rigid rows come first, the angular ones before the linear, and then the freedoms.
class RowMaker {
 public:
  [[gnu::flatten]] RowMaker(JointBlock& block, Slice slice, const JointArrays& arrays)
      : first_(read_end(slice, block.ends[0], block.swings[0], arrays)),
        second_(read_end(slice, block.ends[1], block.swings[1], arrays)),
        gap_(add(slice.get(block.offset),
                 subtract(to_world(second_.axes, second_.lever), to_world(first_.axes, first_.lever)))),
        block_(block),
        slice_(slice) {
    const Lanes3 travel = subtract(slice.read3(arrays.bodies.travels, block.ends[1].body),
                                   slice.read3(arrays.bodies.travels, block.ends[0].body));
    gap_ = add(gap_, {slice.scaled(travel.x, block.travel), slice.scaled(travel.y, block.travel),
                      slice.scaled(travel.z, block.travel)});
  }

  [[nodiscard]] bool uses(std::size_t freedom) const { return block_.uses[freedom]; }
  /// From the first anchor to the second.
  [[nodiscard]] const Lanes3& gap() const { return gap_; }
  [[nodiscard]] Lanes4 first_rotation() const { return in_world(first_, block_.ends[0].rotation); }
  [[nodiscard]] Lanes4 second_rotation() const { return in_world(second_, block_.ends[1].rotation); }

  /// From here on, linear rows belong to a line that the first body carries. Its x is along the line.
  LaneAxes follow_guide() {
    first_.lever = add(first_.lever, to_local(first_.axes, gap_));
    return axes_of(in_world(first_, block_.guide));
  }

  [[gnu::flatten]] void lock_point() {
    const LaneAxes first = transposed(first_.axes);
    const LaneAxes second = transposed(second_.axes);
    const Lanes zero = constant(0);

    const Lanes scale = slice_.get(block_.linear_scale);
    add_rigid(linear_row({scale, zero, zero}, first.x, second.x), slice_.scaled(gap_.x, block_.gap_error));
    add_rigid(linear_row({zero, scale, zero}, first.y, second.y), slice_.scaled(gap_.y, block_.gap_error));
    add_rigid(linear_row({zero, zero, scale}, first.z, second.z), slice_.scaled(gap_.z, block_.gap_error));
  }

  void lock_along(const Lanes3& direction) {
    add_rigid(linear_row(direction), slice_.scaled(fine(dot(gap_, direction)), block_.gap_error));
  }

  void lock_about(const Lanes3& axis, Lanes half_angle) {
    add_rigid(angular_row(axis), slice_.scaled(half_angle, block_.angle_error));
  }

  void free_along(std::size_t freedom, const Lanes3& direction) { add_freedom(freedom, linear_row(direction)); }
  void free_about(std::size_t freedom, const Lanes3& axis) { add_freedom(freedom, angular_row(axis)); }

 private:
  [[nodiscard]] Lanes4 in_world(const EndLanes& end, const Pack4& rotation) const {
    return combined(end.carrier, combined(end.turn, slice_.get(rotation)));
  }

  [[nodiscard]] RowLanes linear_row(const Lanes3& linear, const Lanes3& on_first, const Lanes3& on_second) const {
    return {linear, slice_.scaled(cross(on_first, first_.lever), block_.ends[0].leverage),
            slice_.scaled(cross(second_.lever, on_second), block_.ends[1].leverage)};
  }

  [[nodiscard]] RowLanes linear_row(const Lanes3& direction) const {
    return linear_row(times_all<geometry_bits>(direction, slice_.get(block_.linear_scale)),
                      to_local(first_.axes, direction), to_local(second_.axes, direction));
  }

  [[nodiscard]] RowLanes angular_row(const Lanes3& axis) const {
    const Lanes zero = constant(0);
    return {{zero, zero, zero},
            negative(times_each<geometry_bits>(to_local(first_.axes, axis), slice_.get(block_.ends[0].turning))),
            times_each<geometry_bits>(to_local(second_.axes, axis), slice_.get(block_.ends[1].turning))};
  }

  void add_rigid(const RowLanes& row, Lanes error) {
    place(row, error, block_.rows[rigid_count_]);
    ++rigid_count_;
  }

  void add_freedom(std::size_t index, const RowLanes& row) {
    Freedom& freedom = block_.freedoms[index];
    slice_.set(freedom.stretch, place(row, constant(0), freedom.row));
  }

  /// Modified Gram-Schmidt against the rigid rows so far. Returns the factor that then makes the row a unit one.
  Lanes place(RowLanes row, Lanes error, JointRow& target) const {
    const Lanes first_share = slice_.get(block_.first_share);
    const Lanes second_share = subtract(constant(coefficient_one), first_share);
    for (std::size_t index = 0; index < rigid_count_; ++index) {
      const RowLanes other = row_of(slice_, block_.rows[index]);
      const Sum spins = add(product(rounded<coefficient_bits>(dot(row.first, other.first)), first_share),
                            product(rounded<coefficient_bits>(dot(row.second, other.second)), second_share));
      const Lanes excess = negative(rounded<coefficient_bits>(add(dot(row.linear, other.linear), spins)));
      add_scaled(row.linear, other.linear, excess);
      add_scaled(row.first, other.first, excess);
      add_scaled(row.second, other.second, excess);
      error = add(error, times(slice_.get(block_.rows[index].error), excess));
    }
    const Stretch stretch = inverse_root(dot(row, {row.linear, times_all<coefficient_bits>(row.first, first_share),
                                                   times_all<coefficient_bits>(row.second, second_share)}));
    slice_.set(target.linear, times_all<stretch_bits>(row.linear, stretch.factor));
    slice_.set(target.first, stretched(row.first, stretch));
    slice_.set(target.second, stretched(row.second, stretch));
    slice_.set(target.error, within(stretched(error, stretch), constant(largest_error)));
    return stretch.factor;
  }

  /// A heavy body's coefficients hardly count in the length, so nothing else bounds them.
  static PAWL_LANES Lanes stretched(Lanes value, const Stretch& stretch) {
    return rounded<stretch_bits>(product(within(value, stretch.limit), stretch.factor));
  }
  static PAWL_LANES Lanes3 stretched(const Lanes3& value, const Stretch& stretch) {
    return {stretched(value.x, stretch), stretched(value.y, stretch), stretched(value.z, stretch)};
  }

  EndLanes first_;
  EndLanes second_;
  Lanes3 gap_;
  JointBlock& block_;
  Slice slice_;
  std::size_t rigid_count_ = 0;
};
