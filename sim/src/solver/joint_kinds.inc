// Each kind of joint, from the shared parts. Included for each lane width, inside its namespace, after joint_parts.inc.

void lock_rotation(RowMaker& rows) {
  const Lanes4 first = rows.first_rotation();
  const LaneAxes axes = axes_of(first);
  const Lanes4 error =
      combined({negative(first.x), negative(first.y), negative(first.z), first.w}, rows.second_rotation());
  const Mask long_way = less(error.w, constant(0));
  rows.lock_about(axes.x, select(long_way, negative(error.x), error.x));
  rows.lock_about(axes.y, select(long_way, negative(error.y), error.y));
  rows.lock_about(axes.z, select(long_way, negative(error.z), error.z));
}

/// Keeps the second axis at right angles to the first end's y and z. Returns that axis.
Lanes3 lock_axis(RowMaker& rows) {
  const LaneAxes axes = axes_of(rows.first_rotation());
  const Lanes3 axis = axes_of(rows.second_rotation()).x;
  rows.lock_about(cross(axis, axes.y), halved(fine(dot(axis, axes.y))));
  rows.lock_about(cross(axis, axes.z), halved(fine(dot(axis, axes.z))));
  return axis;
}

/// Returns the line's direction.
Lanes3 lock_to_line(RowMaker& rows) {
  const LaneAxes guide = rows.follow_guide();
  rows.lock_along(guide.y);
  rows.lock_along(guide.z);
  return guide.x;
}

void make_ball(RowMaker& rows) {
  rows.lock_point();
  if (!rows.uses(freedom::main) && !rows.uses(freedom::cone)) {
    return;
  }
  const LaneAxes axes = axes_of(rows.first_rotation());
  const Lanes3 axis = axes_of(rows.second_rotation()).x;
  if (rows.uses(freedom::main)) {
    // Twist is measured about the line halfway between the two axes.
    rows.free_about(freedom::main, direction_of(add(halved(axes.x), halved(axis))));
  }
  if (rows.uses(freedom::cone)) {
    rows.free_about(freedom::cone, direction_of(cross(axes.x, axis)));
  }
  if (rows.uses(freedom::swing_y)) {
    rows.free_about(freedom::swing_y, axes.y);
    rows.free_about(freedom::swing_z, axes.z);
  }
}

void make_hinge(RowMaker& rows) {
  const Lanes3 axis = lock_axis(rows);
  rows.lock_point();
  if (rows.uses(freedom::main)) {
    rows.free_about(freedom::main, axis);
  }
}

void make_slider(RowMaker& rows) {
  lock_rotation(rows);
  const Lanes3 line = lock_to_line(rows);
  if (rows.uses(freedom::main)) {
    rows.free_along(freedom::main, line);
  }
}

void make_wheel(RowMaker& rows) {
  const Lanes3 axle = lock_axis(rows);
  const Lanes3 up = lock_to_line(rows);
  if (rows.uses(freedom::main)) {
    rows.free_about(freedom::main, axle);
  }
  if (rows.uses(freedom::suspension)) {
    rows.free_along(freedom::suspension, up);
  }
}

void make_weld(RowMaker& rows) {
  lock_rotation(rows);
  rows.lock_point();
}

void make_distance(RowMaker& rows) { rows.free_along(freedom::main, direction_of(rows.gap())); }

/// In the order of JointKind.
constexpr std::array row_makers{make_ball, make_hinge, make_slider, make_wheel, make_weld, make_distance};

void make_rows(JointBlock& block, Slice slice, const JointArrays& arrays) {
  RowMaker rows(block, slice, arrays);
  row_makers[static_cast<std::size_t>(block.kind)](rows);
}
