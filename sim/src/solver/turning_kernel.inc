// Jointed bodies turn every substep. Included for each lane width, inside its namespace, after lane_geometry.inc.

/// The rotation whose half angles are given. They are under 0.75 each, where the series are good to 1 in 10,000.
Lanes4 rotation_by(const Lanes3& half_angles) {
  constexpr std::int32_t one = 1 << geometry_bits;
  const Lanes square = fine(dot(half_angles, half_angles));
  Lanes sinc = add(constant(one / 120), fine_times(square, constant(-one / 5'040)));
  sinc = add(constant(one), fine_times(square, add(constant(-one / 6), fine_times(square, sinc))));
  Lanes cosine = add(constant(one / 24), fine_times(square, constant(-one / 720)));
  cosine = add(constant(one), fine_times(square, add(constant(-one / 2), fine_times(square, cosine))));
  const Lanes3 part = times_all<geometry_bits>(half_angles, sinc);
  return {part.x, part.y, part.z, cosine};
}

PAWL_LANES Lanes4 renormalized(const Lanes4& q) {
  const Sum square = add(dot(Lanes3{q.x, q.y, q.z}, {q.x, q.y, q.z}), product(q.w, q.w));
  const Lanes factor = subtract(constant(3 << (geometry_bits - 1)), rounded<geometry_bits + 1>(square));
  return {fine_times(q.x, factor), fine_times(q.y, factor), fine_times(q.z, factor), fine_times(q.w, factor)};
}

/// A lane that does not turn keeps its bits, so it makes no difference whether its block skips this.
PAWL_LANES Lanes4 turned(const Lanes4& rotation, const Lanes3& half_angles, bool about_own_axes) {
  const Lanes4 turn = rotation_by(half_angles);
  const Lanes4 next = renormalized(about_own_axes ? combined(rotation, turn) : combined(turn, rotation));
  const Mask turns = less(min(half_angles.x, min(half_angles.y, min(half_angles.z, constant(0)))),
                          max(half_angles.x, max(half_angles.y, max(half_angles.z, constant(0)))));
  return {select(turns, next.x, rotation.x), select(turns, next.y, rotation.y), select(turns, next.z, rotation.z),
          select(turns, next.w, rotation.w)};
}

[[gnu::flatten]] void turn(std::span<TurningBlock> blocks, const JointArrays& arrays) {
  for (TurningBlock& block : blocks) {
    for (Slice slice{0}; slice.lane < block.lane_count; slice.lane += lane_count) {
      const Lanes3 spin = slice.read3(arrays.bodies.velocities + spin_word, block.body);
      slice.set(block.last_spin, spin);
      const Lanes3 half_angles = slice.scaled(spin, block.half_angle);
      const Lanes3 follows = slice.get(block.follows);
      const Lanes3 followed{multiply(half_angles.x, follows.x), multiply(half_angles.y, follows.y),
                            multiply(half_angles.z, follows.z)};
      RotationLanes rotation = slice.read_rotation(arrays.rotations, block.body);
      if (block.any_carrier_turns) {
        rotation.carrier = turned(rotation.carrier, followed, true);
      }
      if (block.any_turns_within) {
        rotation.turn = turned(rotation.turn, subtract(half_angles, followed), false);
      }
      slice.write(rotation, arrays.rotations, block.body);
    }
  }
}

PAWL_LANES Lanes gyroscopic_gain(Lanes coefficient, Lanes takes_next, Lanes next_spin, Lanes next_half_angle,
                                 Lanes last_spin, Lanes last_half_angle) {
  const Mask next = less(constant(0), takes_next);
  return times(fine_times(coefficient, select(next, last_half_angle, next_half_angle)),
               select(next, next_spin, last_spin));
}

/// The implicit midpoint rule, which does no work. It follows the warm start, so that a steady precession is exact.
void precess(std::span<TurningBlock> blocks, const JointArrays& arrays) {
  constexpr int iterations = 3;
  for (TurningBlock& block : blocks) {
    for (Slice slice{0}; block.precesses && slice.lane < block.lane_count; slice.lane += lane_count) {
      const Lanes3 start = slice.read3(arrays.bodies.velocities + spin_word, block.body);
      const Lanes3 coefficients = slice.get(block.gyroscopic);
      const Lanes3 takes_next = slice.get(block.takes_next);
      Lanes3 spin = slice.get(block.last_spin);
      for (int iteration = 0; iteration < iterations; ++iteration) {
        const Lanes3 mean = halved(add(slice.get(block.last_spin), spin));
        const Lanes3 half = slice.scaled(mean, block.half_angle);
        spin = add(start, {gyroscopic_gain(coefficients.x, takes_next.x, mean.y, half.y, mean.z, half.z),
                           gyroscopic_gain(coefficients.y, takes_next.y, mean.z, half.z, mean.x, half.x),
                           gyroscopic_gain(coefficients.z, takes_next.z, mean.x, half.x, mean.y, half.y)});
      }
      slice.write(spin, arrays.bodies.velocities + spin_word, block.body);
    }
  }
}
