// The contact solver, written once. Included for each lane width, inside its namespace, after lane_geometry.inc.
// blocks.hpp gives the units.

#include "solver/contact_rows.inc"

PAWL_LANES BodyLanes at_rest() {
  const Lanes zero = constant(0);
  return {{zero, zero, zero}, {zero, zero, zero}};
}

/// `lane_count` contacts of a block, with their bodies' velocities in registers.
template <bool Grounded>
class ContactLanes {
 public:
  PAWL_LANES ContactLanes(Block& block, std::size_t lane, const BodyArrays& bodies)
      : first_(at_rest()), second_(at_rest()), block_(block), lane_(lane), bodies_(bodies) {
    read_bodies(bodies.velocities, first_, second_);
  }

  PAWL_LANES void write_bodies() const {
    if constexpr (!Grounded) {
      Slice{lane_}.write(first_, bodies_.velocities, block_.first_body);
    }
    Slice{lane_}.write(second_, bodies_.velocities, block_.second_body);
  }

  PAWL_LANES void warm_start() {
    Lanes total = constant(0);
    for (const PointRow& point : block_.points) {
      const Row& row = point.row;
      total = add(total, get(row.impulse));
      apply_spin(row, get(row.impulse));
    }
    apply_linear(block_.normal, total);
    apply_slide(0, get(block_.slides[0].impulse));
    apply_slide(1, get(block_.slides[1].impulse));
    if (block_.resists_twisting) {
      apply_spin(block_.twist, get(block_.twist.impulse));
    }
    if (block_.rolling != nullptr) {
      apply_spin(block_.rolling->rows[0], get(block_.rolling->rows[0].impulse));
      apply_spin(block_.rolling->rows[1], get(block_.rolling->rows[1].impulse));
    }
  }

  /// How far the substeps so far have opened each point. The rows stay as prepared, which is exact for spheres.
  PAWL_LANES void measure_gaps() {
    BodyLanes first = at_rest();
    BodyLanes second = at_rest();
    read_bodies(bodies_.travels, first, second);
    if constexpr (Grounded) {
      set(block_.slides[0].drift, add(get(block_.slides[0].drift), get(block_.drift_gains[0])));
      set(block_.slides[1].drift, add(get(block_.slides[1].drift), get(block_.drift_gains[1])));
    }
    const Sum linear = dot(get(block_.normal), relative_velocity(first, second));
    for (PointRow& point : block_.points) {
      if constexpr (Grounded) {
        set(point.start_gap, add(get(point.start_gap), get(point.row.drift)));
      }
      set(point.gap,
          add(get(point.start_gap), rounded<coefficient_bits>(add(linear, spin_rate(point.row, first, second)))));
    }
  }

  /// Returns the total normal impulse. One sweep over a contact's points leaves a good part of a change unshared, which
  /// would make a flat landing hop and spin. So a lane sweeps again, the other way, while it changes much.
  template <Pass Kind>
  PAWL_LANES Lanes solve_points(const Softness& softness) {
    const Lanes zero = constant(0);
    const Lanes start = rounded<coefficient_bits>(dot(get(block_.normal), relative_velocity(first_, second_)));
    const Lanes settled = shift_right<tuning::settled_impulse_bits>(get(block_.push_out));
    Lanes change = zero;
    Lanes total = zero;
    Mask active = less(zero, constant(1));
    const int sweeps = block_.points.size() == 1 ? 1 : tuning::most_point_sweeps;
    for (int sweep = 0; sweep < sweeps && any(active); ++sweep) {
      const bool backwards = (sweep % 2 == 0) == (Kind == Pass::relax);
      Lanes largest = zero;
      total = zero;
      for (std::size_t step = 0; step < block_.points.size(); ++step) {
        const std::size_t index = backwards ? block_.points.size() - 1 - step : step;
        Row& row = block_.points[index].row;
        // The shares sum to 1, so the linear rate has grown by just the impulses so far.
        const Lanes impulse =
            select(active, point_impulse<Kind>(block_.points[index], add(start, change), softness), get(row.impulse));
        const Lanes added = subtract(impulse, get(row.impulse));
        set(row.impulse, impulse);
        apply_spin(row, added);
        change = add(change, added);
        total = add(total, impulse);
        largest = index == 0 ? largest : max(largest, max(added, negative(added)));
      }
      active = less(settled, largest);
    }
    apply_linear(block_.normal, change);
    return total;
  }

  PAWL_LANES void solve_friction(Lanes normal_impulse) {
    const Lanes limit = times(get(block_.friction), min(normal_impulse, get(block_.most_load)));
    if (block_.resists_twisting) {
      solve_twist(limit);
    }
    if (block_.rolling != nullptr) {
      solve_rolls(times(get(block_.rolling->resistance), normal_impulse));
    }
    solve_slides(limit);
  }

  PAWL_LANES void add_load(Lanes normal_impulse) {
    set(block_.load, add(get(block_.load), shift_right<tuning::substep_bits>(normal_impulse)));
  }

 private:
  template <Pass Kind>
  [[nodiscard]] PAWL_LANES Lanes point_impulse(const PointRow& point, Lanes linear_rate,
                                               const Softness& softness) const {
    const Lanes zero = constant(0);
    const Lanes gap = get(point.gap);
    // An open gap may close within the substep, and no faster.
    Lanes allowed = Kind == Pass::bounce ? gap : max(gap, zero);
    if constexpr (Kind == Pass::push) {
      allowed = select(less(zero, gap), gap, max(times(gap, constant(softness.bias)), negative(get(block_.push_out))));
    }
    const Lanes rate = add(add(linear_rate, allowed), row_rate(point.row, spin_rate(point.row, first_, second_)));
    const Lanes impulse = max(subtract(get(point.row.impulse), times(get(point.row.mass), rate)), zero);
    return Kind == Pass::push ? select(less(zero, gap), impulse, times(impulse, constant(softness.firmness))) : impulse;
  }

  PAWL_LANES void solve_twist(Lanes limit) {
    set_turning_impulse(block_.twist, within(turning_impulse(block_.twist), limit));
  }

  PAWL_LANES void solve_rolls(Lanes limit) {
    Lanes x = turning_impulse(block_.rolling->rows[0]);
    Lanes y = turning_impulse(block_.rolling->rows[1]);
    limit_length(x, y, limit);
    set_turning_impulse(block_.rolling->rows[0], x);
    set_turning_impulse(block_.rolling->rows[1], y);
  }

  /// What would stop the bodies from turning against each other along a row with no linear part.
  [[nodiscard]] PAWL_LANES Lanes turning_impulse(const Row& row) const {
    return subtract(get(row.impulse), times(get(row.mass), row_rate(row, spin_rate(row, first_, second_))));
  }

  PAWL_LANES void set_turning_impulse(Row& row, Lanes impulse) {
    apply_spin(row, subtract(impulse, get(row.impulse)));
    set(row.impulse, impulse);
  }

  /// Both directions have one mass, so friction ends up exactly opposed to the sliding.
  PAWL_LANES void solve_slides(Lanes limit) {
    Lanes x = sticking_impulse(0);
    Lanes y = sticking_impulse(1);
    limit_length(x, y, limit);
    apply_slide(0, subtract(x, get(block_.slides[0].impulse)));
    apply_slide(1, subtract(y, get(block_.slides[1].impulse)));
    set(block_.slides[0].impulse, x);
    set(block_.slides[1].impulse, y);
  }

  [[nodiscard]] PAWL_LANES Lanes sticking_impulse(std::size_t index) const {
    const Row& row = block_.slides[index];
    const Sum linear = dot(get(block_.tangents[index]), relative_velocity(first_, second_));
    const Lanes rate = add(rounded<coefficient_bits>(add(linear, spin_rate(row, first_, second_))), get(row.drift));
    return subtract(get(row.impulse), times(get(row.mass), rate));
  }

  static PAWL_LANES Lanes3 relative_velocity(const BodyLanes& first, const BodyLanes& second) {
    if constexpr (Grounded) {
      return second.velocity;
    } else {
      return subtract(second.velocity, first.velocity);
    }
  }

  [[nodiscard]] PAWL_LANES Sum spin_rate(const Row& row, const BodyLanes& first, const BodyLanes& second) const {
    if constexpr (Grounded) {
      return dot(get(row.second), second.spin);
    } else {
      return add(dot(get(row.second), second.spin), dot(get(row.first), first.spin));
    }
  }

  [[nodiscard]] PAWL_LANES Lanes row_rate(const Row& row, const Sum& from_bodies) const {
    const Lanes rate = rounded<coefficient_bits>(from_bodies);
    return Grounded ? add(rate, get(row.drift)) : rate;
  }

  PAWL_LANES void apply_spin(const Row& row, Lanes impulse) {
    if constexpr (!Grounded) {
      const Lanes on_first = times(get(block_.first_share), impulse);
      add_scaled(first_.spin, get(row.first), on_first);
      impulse = subtract(impulse, on_first);
    }
    add_scaled(second_.spin, get(row.second), impulse);
  }

  PAWL_LANES void apply_linear(const Pack3& direction, Lanes impulse) {
    if constexpr (!Grounded) {
      const Lanes on_first = times(get(block_.first_share), impulse);
      add_scaled(first_.velocity, get(direction), negative(on_first));
      impulse = subtract(impulse, on_first);
    }
    add_scaled(second_.velocity, get(direction), impulse);
  }

  PAWL_LANES void apply_slide(std::size_t index, Lanes impulse) {
    apply_linear(block_.tangents[index], impulse);
    apply_spin(block_.slides[index], impulse);
  }

  PAWL_LANES void read_bodies(const std::int32_t* words, BodyLanes& first, BodyLanes& second) const {
    if constexpr (!Grounded) {
      first = Slice{lane_}.read_body(words, block_.first_body);
    }
    second = Slice{lane_}.read_body(words, block_.second_body);
  }

  [[nodiscard]] PAWL_LANES Lanes get(const Pack& pack) const { return load(&pack[lane_]); }
  [[nodiscard]] PAWL_LANES Lanes3 get(const Pack3& packs) const {
    return {get(packs[0]), get(packs[1]), get(packs[2])};
  }
  PAWL_LANES void set(Pack& pack, Lanes value) const { store(value, &pack[lane_]); }

  BodyLanes first_;
  BodyLanes second_;
  Block& block_;
  std::size_t lane_;
  const BodyArrays& bodies_;
};

template <Pass Kind, bool Grounded>
PAWL_LANES void solve_lanes(Block& block, std::size_t lane, const Softness& softness, const BodyArrays& bodies) {
  ContactLanes<Grounded> contacts(block, lane, bodies);
  if constexpr (Kind == Pass::warm_start) {
    contacts.warm_start();
  } else if constexpr (Kind == Pass::push) {
    contacts.template solve_points<Kind>(softness);
  } else if constexpr (Kind == Pass::relax) {
    contacts.measure_gaps();
    const Lanes normal_impulse = contacts.template solve_points<Kind>(softness);
    contacts.add_load(normal_impulse);
    contacts.solve_friction(normal_impulse);
  } else {
    contacts.solve_friction(contacts.template solve_points<Kind>(softness));
  }
  contacts.write_bodies();
}

template <Pass Kind>
void solve_batch(const Batch& batch, const BodyArrays& bodies) {
  for (Block& block : batch.blocks) {
    for (std::size_t lane = 0; lane < block.lane_count; lane += lane_count) {
      if (batch.grounded) {
        solve_lanes<Kind, true>(block, lane, batch.softness, bodies);
      } else {
        solve_lanes<Kind, false>(block, lane, batch.softness, bodies);
      }
    }
  }
}

void repeat_change(const BodyArrays& bodies) {
  for (std::size_t word = 0; word < bodies.words; word += lane_count) {
    const Lanes velocity = load(bodies.velocities + word);
    store(add(velocity, subtract(velocity, load(bodies.previous + word))), bodies.velocities + word);
    store(velocity, bodies.previous + word);
  }
}

void add_travel(const BodyArrays& bodies) {
  for (std::size_t word = 0; word < bodies.words; word += lane_count) {
    store(add(load(bodies.travels + word), load(bodies.velocities + word)), bodies.travels + word);
  }
}

constexpr ContactKernel contact_kernel{.make_rows = make_contact_rows,
                                       .warm_start = solve_batch<Pass::warm_start>,
                                       .push = solve_batch<Pass::push>,
                                       .relax = solve_batch<Pass::relax>,
                                       .repeat_change = repeat_change,
                                       .add_travel = add_travel};
