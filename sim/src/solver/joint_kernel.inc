// The joint solver, written once. Included for each lane width, inside its namespace, after lane_geometry.inc.

#include "solver/joint_parts.inc"

#include "solver/joint_kinds.inc"
#include "solver/turning_kernel.inc"

/// `lane_count` joints of a block, with their bodies' velocities at hand.
class JointLanes {
 public:
  PAWL_LANES JointLanes(JointBlock& block, Slice slice, const JointArrays& arrays)
      : JointLanes(block, slice, arrays, slice.read_body(arrays.bodies.velocities, block.ends[0].body),
                   slice.read_body(arrays.bodies.velocities, block.ends[1].body)) {}

  PAWL_LANES void write_bodies() const {
    const Lanes3 gain = subtract(motion_.linear, start_);
    const Lanes3 first = subtract(first_velocity_, {first_part(gain.x), first_part(gain.y), first_part(gain.z)});
    slice_.write(BodyLanes{first, motion_.first}, arrays_.bodies.velocities, block_.ends[0].body);
    slice_.write(BodyLanes{add(first, motion_.linear), motion_.second}, arrays_.bodies.velocities, block_.ends[1].body);
  }

  /// The impulses that it applies are the last substep's whole ones, so the load is taken from here.
  PAWL_LANES void warm_start() {
    const RowLanes before = motion_;
    for_each_freedom(&JointLanes::warm_start_freedom);
    motion_ = add(motion_, effect_of(&JointRow::impulse));
    add_load(block_.load, subtract(motion_.linear, before.linear));
    add_load(block_.spin_loads[0], subtract(motion_.first, before.first));
    add_load(block_.spin_loads[1], subtract(motion_.second, before.second));
  }

  PAWL_LANES void push() {
    for_each_freedom(&JointLanes::solve_spring);
    for_each_freedom(&JointLanes::solve_motor<Pass::push>);
    for_each_freedom(&JointLanes::solve_limits<Pass::push>);
    for (JointRow& row : rigid_rows()) {
      const Lanes wrong = add(add(rate(row), get(row.bend)), times(get(row.error), constant(arrays_.softness.bias)));
      const Lanes impulse = times(subtract(get(row.impulse), wrong), constant(arrays_.softness.firmness));
      slice_.set(row.change, subtract(impulse, get(row.impulse)));
      slice_.set(row.impulse, impulse);
    }
    motion_ = add(motion_, effect_of(&JointRow::change));
  }

  PAWL_LANES void relax() {
    for_each_freedom(&JointLanes::solve_motor<Pass::relax>);
    for_each_freedom(&JointLanes::solve_limits<Pass::relax>);
    motion_ = permitted_motion();
    for (JointRow& row : rigid_rows()) {
      slice_.set(row.impulse, add(get(row.impulse), get(row.change)));
    }
  }

  /// Orthonormal rows can swing round abruptly, so the rigid ones' impulses and rates are carried over by what they do.
  PAWL_LANES void follow_bodies() {
    constexpr auto foresight =
        static_cast<std::int32_t>(tuning::bend_foresight.raw() >> (Fixed::fraction_bits - coefficient_bits));
    const RowLanes effect = effect_of(&JointRow::impulse);
    const RowLanes permitted = permitted_motion();
    for_each_freedom(&JointLanes::note_rate);
    make_rows(block_, slice_, arrays_);
    for_each_freedom(&JointLanes::advance);
    for (JointRow& row : rigid_rows()) {
      const RowLanes lanes = row_of(slice_, row);
      slice_.set(row.impulse, rounded<coefficient_bits>(dot(lanes, effect)));
      slice_.set(row.bend, times(rounded<coefficient_bits + 1>(dot(lanes, permitted)), constant(foresight)));
    }
  }

 private:
  PAWL_LANES JointLanes(JointBlock& block, Slice slice, const JointArrays& arrays, const BodyLanes& first,
                        const BodyLanes& second)
      : first_velocity_(first.velocity),
        motion_{subtract(second.velocity, first.velocity), first.spin, second.spin},
        start_(motion_.linear),
        block_(block),
        slice_(slice),
        arrays_(arrays) {}

  [[nodiscard]] std::span<JointRow> rigid_rows() const { return {block_.rows.data(), block_.row_count}; }

  /// Leaves in each rigid row the change of impulse that would bring it about.
  [[nodiscard]] PAWL_LANES RowLanes permitted_motion() const {
    for (JointRow& row : rigid_rows()) {
      slice_.set(row.change, negative(rate(row)));
    }
    return add(motion_, effect_of(&JointRow::change));
  }

  /// Of an impulse along each rigid row. No row disturbs another, so all are taken at once, with one rounding.
  [[nodiscard]] PAWL_LANES RowLanes effect_of(Pack JointRow::* impulses) const {
    const Sum none = product(constant(0), constant(0));
    Sum3 linear{none, none, none};
    Sum3 first = linear;
    Sum3 second = linear;
    for (const JointRow& row : rigid_rows()) {
      const Lanes impulse = get(row.*impulses);
      const Lanes on_first = first_part(impulse);
      accumulate(linear, slice_.get(row.linear), impulse);
      accumulate(first, slice_.get(row.first), on_first);
      accumulate(second, slice_.get(row.second), subtract(impulse, on_first));
    }
    return {rounded(linear), rounded(first), rounded(second)};
  }

  PAWL_LANES void for_each_freedom(void (JointLanes::*act)(Freedom&)) {
    for (std::size_t index = 0; index < max_freedoms; ++index) {
      if (block_.uses[index]) {
        (this->*act)(block_.freedoms[index]);
      }
    }
  }

  void warm_start_freedom(Freedom& freedom) {
    const Lanes driving = add(get(freedom.motor_impulse), get(freedom.spring_impulse));
    apply(freedom.row, add(get(freedom.row.impulse), driving), motion_);
  }

  void note_rate(Freedom& freedom) { slice_.set(freedom.row.bend, rate(freedom.row)); }

  /// By the trapezoid rule, which within one step is as good as measuring.
  void advance(Freedom& freedom) {
    const Lanes before = get(freedom.row.bend);
    const Lanes bend = halved(subtract(rate(freedom.row), before));
    slice_.set(freedom.row.bend, bend);
    const Lanes travel = add(get(freedom.travel), times(add(before, bend), shrinkage(freedom)));
    slice_.set(freedom.travel, within(travel, constant(far_gap)));
  }

  /// How the row's unit has changed since the start of the step, and about the inverse of that.
  [[nodiscard]] PAWL_LANES Lanes growth(const Freedom& freedom) const {
    const Sum ratio = product(get(freedom.stretch), get(freedom.start_length));
    const Mask large = less(constant(1 << (stretch_bits + coefficient_bits - 31)), window<32>(ratio));
    const Lanes most = constant(3 * coefficient_one / 2);
    return select(large, most, max(min(window<stretch_bits>(ratio), most), constant(coefficient_one / 2)));
  }
  [[nodiscard]] PAWL_LANES Lanes shrinkage(const Freedom& freedom) const {
    return subtract(constant(2 * coefficient_one), growth(freedom));
  }

  void solve_spring(Freedom& freedom) {
    const Lanes pull = add(get(freedom.spring_pull), times(get(freedom.spring_stiffness), get(freedom.travel)));
    const Lanes unsprung = subtract(rate(freedom.row), get(freedom.spring_impulse));
    change(freedom.row, freedom.spring_impulse,
           negative(add(times(within(pull, constant(largest_error)), shrinkage(freedom)),
                        times(get(freedom.spring_damping), unsprung))));
  }

  /// A limit is soft and a motor may be of any strength, so the motor aims no further than the limit.
  template <Pass Kind>
  void solve_motor(Freedom& freedom) {
    const Lanes travel = get(freedom.travel);
    Lanes aim = times(get(freedom.motor_speed), growth(freedom));
    aim = min(aim, most_approach<Kind>(get(freedom.high_gap), negative(travel)));
    aim = max(aim, negative(most_approach<Kind>(get(freedom.low_gap), travel)));
    change(freedom.row, freedom.motor_impulse,
           within(add(get(freedom.motor_impulse), subtract(aim, rate(freedom.row))), get(freedom.motor_most)));
  }

  /// The fastest rate towards a limit that the limit would not resist.
  template <Pass Kind>
  [[nodiscard]] PAWL_LANES Lanes most_approach(Lanes start_gap, Lanes opened) const {
    const Lanes gap = max(add(start_gap, opened), constant(-largest_error));
    const Lanes overshot = Kind == Pass::push ? times(gap, constant(arrays_.softness.bias)) : constant(0);
    return select(less(start_gap, constant(far_gap)), max(gap, overshot), constant(far_gap));
  }

  template <Pass Kind>
  void solve_limits(Freedom& freedom) {
    JointRow& row = freedom.row;
    const Lanes to_stop = subtract(get(row.impulse), Kind == Pass::push ? add(rate(row), get(row.bend)) : rate(row));
    const Lanes travel = get(freedom.travel);
    change(row, row.impulse,
           subtract(limit_impulse<Kind>(to_stop, get(freedom.low_gap), travel),
                    limit_impulse<Kind>(negative(to_stop), get(freedom.high_gap), negative(travel))));
  }

  /// A limit acts as a contact does: an open gap may close within the substep, and no faster.
  template <Pass Kind>
  [[nodiscard]] PAWL_LANES Lanes limit_impulse(Lanes to_stop, Lanes start_gap, Lanes opened) const {
    const Lanes zero = constant(0);
    const Lanes gap = max(add(start_gap, opened), constant(-largest_error));
    Lanes impulse = subtract(to_stop, max(gap, zero));
    if constexpr (Kind == Pass::push) {
      const Lanes firm = subtract(to_stop, times(gap, constant(arrays_.softness.bias)));
      impulse = select(less(zero, gap), impulse, times(firm, constant(arrays_.softness.firmness)));
    }
    return select(less(start_gap, constant(far_gap)), max(impulse, zero), zero);
  }

  [[nodiscard]] PAWL_LANES Lanes rate(const JointRow& row) const {
    return rounded<coefficient_bits>(dot(row_of(slice_, row), motion_));
  }

  /// Masses in a simple ratio make many ties. They go to the even side: all rounded up, a linkage would drive itself.
  [[nodiscard]] PAWL_LANES Lanes first_part(Lanes impulse) const {
    const Sum exact = product(get(block_.first_share), impulse);
    const Lanes less_if_odd = shift_right<31>(shift_left<31>(rounded<coefficient_bits>(exact)));
    return rounded<coefficient_bits>(add(exact, product(less_if_odd, constant(1))));
  }

  /// The two shares sum to 1, so the relative velocity takes the whole impulse.
  void apply(const JointRow& row, Lanes impulse, RowLanes& motion) const {
    const Lanes on_first = first_part(impulse);
    add_scaled(motion.linear, slice_.get(row.linear), impulse);
    add_scaled(motion.first, slice_.get(row.first), on_first);
    add_scaled(motion.second, slice_.get(row.second), subtract(impulse, on_first));
  }

  PAWL_LANES void change(const JointRow& row, Pack& total, Lanes impulse) {
    apply(row, subtract(impulse, get(total)), motion_);
    slice_.set(total, impulse);
  }

  PAWL_LANES void add_load(Pack3& load, const Lanes3& change) const {
    slice_.set(load, add(slice_.get(load), shifted_down<tuning::substep_bits>(change)));
  }

  [[nodiscard]] PAWL_LANES Lanes get(const Pack& pack) const { return slice_.get(pack); }

  Lanes3 first_velocity_;
  RowLanes motion_;
  /// The relative velocity before this pass.
  Lanes3 start_;
  JointBlock& block_;
  Slice slice_;
  const JointArrays& arrays_;
};

void make_rows(std::span<JointBlock> blocks, const JointArrays& arrays) {
  for (JointBlock& block : blocks) {
    for (Slice slice{0}; slice.lane < block.lane_count; slice.lane += lane_count) {
      make_rows(block, slice, arrays);
    }
  }
}

template <Pass Kind>
void solve_joints(std::span<JointBlock> blocks, const JointArrays& arrays) {
  for (JointBlock& block : blocks) {
    for (Slice slice{0}; slice.lane < block.lane_count; slice.lane += lane_count) {
      JointLanes joints(block, slice, arrays);
      if constexpr (Kind == Pass::warm_start) {
        joints.warm_start();
      } else if constexpr (Kind == Pass::push) {
        joints.push();
      } else {
        joints.follow_bodies();
        joints.relax();
      }
      joints.write_bodies();
    }
  }
}

void pause_change(const BodyArrays& bodies) {
  for (std::size_t word = 0; word < bodies.words; word += lane_count) {
    store(subtract(load(bodies.previous + word), load(bodies.velocities + word)), bodies.previous + word);
  }
}

void resume_change(const BodyArrays& bodies) {
  for (std::size_t word = 0; word < bodies.words; word += lane_count) {
    store(add(load(bodies.previous + word), load(bodies.velocities + word)), bodies.previous + word);
  }
}

constexpr JointKernel joint_kernel{.make_rows = make_rows,
                                   .warm_start = solve_joints<Pass::warm_start>,
                                   .push = solve_joints<Pass::push>,
                                   .relax = solve_joints<Pass::relax>,
                                   .precess = precess,
                                   .turn = turn,
                                   .pause_change = pause_change,
                                   .resume_change = resume_change};
