#include "solver/solver_bodies.hpp"

#include <memory>

#include "dynamics/contact.hpp"
#include "state/buffers.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

/// Lanes hold eight times the largest value that an island starts with, since levers and impacts amplify.
constexpr int usable_bits = 31 - 3;
constexpr int least_range_bits = 2;
constexpr int most_range_bits = 24;

/// Travel sums a velocity over the substeps, so it needs their bits too.
int travel_bits(const Participant& body) {
  const Fixed speed = length_bound(abs(body.velocity) + abs(body.velocity_gain)) +
                      length_bound(abs(body.spin) + abs(body.spin_gain)) * body.properties->reach +
                      (body.properties->conveys ? length_bound(body.properties->traits.surface_velocity) : 0);
  return detail::bits_of(speed.raw()) - Fixed::fraction_bits + tuning::substep_bits;
}

void write_frame(const Participant& body, std::int32_t* frame) {
  const Properties& properties = *body.properties;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::ranges::copy(compacted(body.axes[static_cast<int>(axis)]), frame + 4 * axis);
    frame[12 + axis] = properties.leverage[axis].limit;
    frame[16 + axis] = properties.leverage[axis].power;
    frame[20 + axis] = properties.leverage[axis].fraction;
  }
  frame[3] = compacted({properties.radius, 0, 0}, properties.anchor_exponent)[0];
}

}  // namespace

void SolverBodies::survey(std::span<const Participant> participants, std::size_t stand_ins, bool any_contacts,
                          Team& team) {
  participants_ = participants;
  resize_snugly(bodies_, participants.size());
  range_bits_.resize(participants.size());
  resize_snugly(frames_, any_contacts ? (participants.size() + 1) * frame_words : 0);
  team.each(participants.size(), grains::bodies, [this](std::size_t position) { survey_body(position); });

  const std::size_t words = blocks_for((spare_bodies + participants.size() + stand_ins) * body_words) * block_lanes;
  resize_snugly(words_, 3 * words + block_lanes);
  void* start = words_.data();
  std::size_t room = words_.size() * sizeof(std::int32_t);
  auto* aligned = static_cast<std::int32_t*>(std::align(sizeof(Pack), sizeof(Pack), start, room));
  arrays_ = {.velocities = aligned, .previous = aligned + words, .travels = aligned + 2 * words, .words = words};
  for (std::int32_t* array : {arrays_.velocities, arrays_.previous, arrays_.travels}) {
    std::fill(array, array + offset_of_body(0), 0);
    std::fill(array + offset_of_body(participants.size()), array + words, 0);
  }
}

void SolverBodies::survey_body(std::size_t position) {
  const Participant& body = participants_[position];
  const Properties& properties = *body.properties;
  range_bits_[position] = static_cast<std::int16_t>(travel_bits(body));
  if (frames_.empty()) {
    bodies_[position] = {.offset = body.dynamic ? offset_of_body(position) : 0};
    return;
  }
  bodies_[position] = {
      .position = body.position,
      .mass = body.mass(),
      .friction_root = to_lane(properties.friction_root, friction_root_bits),
      .offset = body.dynamic ? offset_of_body(position) : 0,
      .rolling_resistance = to_lane(properties.traits.rolling_resistance, coefficient_bits),
      .rolling_radius = body.dynamic ? to_lane(half(body.geometry->thickness), patch_radius_bits) : largest_word,
      .anchor_exponent = static_cast<std::int16_t>(properties.anchor_exponent),
      .bouncy = properties.traits.restitution > 0,
      .drifts = properties.conveys || (!body.dynamic && body.is_moving())};
  write_frame(body, &frames_[static_cast<std::size_t>(frame_of(position))]);
}

void SolverBodies::choose_ranges(const Islands& islands) {
  islands_ = &islands;
  for (std::size_t position = 0; position < range_bits_.size(); ++position) {
    if (std::int16_t& range = range_bits_[islands.island_of(position)]; range < range_bits_[position]) {
      range = range_bits_[position];
    }
  }
}

void SolverBodies::widen_range(const Bond& bond) {
  // The other body is of the same island, or else is the ground and an island of its own.
  const std::int16_t needed = std::max(bond.range_bits, range_bits_[bond.first_moves ? bond.second : bond.first]);
  if (std::int16_t& range = range_bits_[islands_->island_of(bond.mover())]; range < needed) {
    range = needed;
  }
}

void SolverBodies::load(Team& team) {
  special_collector_.collect(team, bodies_.size(), grains::bodies, special_, [this](Portion portion, auto& special) {
    for (std::size_t position = portion.begin; position < portion.end; ++position) {
      load_body(position);
      const SolverBody& body = bodies_[position];
      if (body.bouncy || body.rolling_resistance > 0 || participants_[position].properties->restrained) {
        special.push_back(static_cast<std::uint32_t>(position));
      }
    }
  });
  locks_.clear();
  any_bounces_ = any_resists_rolling_ = false;
  for (const std::uint32_t position : special_) {
    const SolverBody& body = bodies_[position];
    any_bounces_ = any_bounces_ || body.bouncy;
    any_resists_rolling_ = any_resists_rolling_ || body.rolling_resistance > 0;
    if (const Participant& whole = participants_[position]; body.fraction_bits != 0 && whole.properties->restrained) {
      locks_.push_back({body.offset, body.fraction_bits, {*whole.properties, whole.axes}});
    }
  }
}

void SolverBodies::load_body(std::size_t position) {
  std::array<std::int32_t, body_words> previous{};
  std::array<std::int32_t, body_words> gain{};
  if (const Participant& body = participants_[position]; body.dynamic && islands_->is_constrained(position)) {
    const int bits =
        usable_bits - std::clamp<int>(range_bits_[islands_->island_of(position)], least_range_bits, most_range_bits);
    bodies_[position].fraction_bits = static_cast<std::int16_t>(bits);
    const Vector3& gyration = body.properties->gyration;
    put_words(previous.data(), body.velocity, bits);
    put_words(&previous[spin_word], each_times(body.spin, gyration), bits);
    put_words(gain.data(), body.velocity_gain, bits - tuning::substep_bits);
    if (body.spin_gain != Vector3{}) {
      put_words(&gain[spin_word], each_times(body.spin_gain, gyration), bits - tuning::substep_bits);
    }
  }
  const std::int32_t offset = offset_of_body(position);
  std::ranges::copy(previous, arrays_.previous + offset);
  std::ranges::transform(previous, gain, arrays_.velocities + offset, std::plus());
  std::fill_n(arrays_.travels + offset, body_words, 0);
}

void SolverBodies::sweep(void (*kernel)(const BodyArrays&), Team& team) const {
  team.share(arrays_.words / block_lanes, grains::packs,
             [&](Portion portion) { kernel(arrays_.packs(portion.begin, portion.end)); });
}

void SolverBodies::apply_locks() const {
  for (const Lock& lock : locks_) {
    apply(lock);
  }
}

void SolverBodies::apply_lock_at(std::int32_t offset) const {
  if (const auto found = std::ranges::lower_bound(locks_, offset, {}, &Lock::offset);
      found != locks_.end() && found->offset == offset) {
    apply(*found);
  }
}

void SolverBodies::apply(const Lock& lock) const {
  std::int32_t* words = arrays_.velocities + lock.offset;
  const int bits = lock.fraction_bits;
  put_words(words, lock.restraint.velocity(take_words(words, bits)), bits);
  put_words(words + spin_word, lock.restraint.scaled_spin(take_words(words + spin_word, bits)), bits);
}

Outcome SolverBodies::outcome(std::size_t position) const {
  const int bits = bodies_[position].fraction_bits;
  const std::int32_t* velocity = arrays_.velocities + bodies_[position].offset;
  const std::int32_t* travel = arrays_.travels + bodies_[position].offset;
  const Vector3& inverse = participants_[position].properties->inverse_gyration;
  return {.velocity = take_words(velocity, bits),
          .spin = each_times(take_words(velocity + spin_word, bits), inverse),
          .mean_velocity = take_words(travel, bits + tuning::substep_bits),
          .mean_spin = each_times(take_words(travel + spin_word, bits + tuning::substep_bits), inverse)};
}

}  // namespace pawl
