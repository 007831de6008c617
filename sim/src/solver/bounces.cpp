#include "solver/bounces.hpp"

#include "solver/kernels.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

std::int64_t total_impulse(const Block& block, std::size_t lane) {
  std::int64_t total = 0;
  for (const PointRow& point : block.points) {
    total += point.row.impulse[lane];
  }
  return total;
}

/// Turns the gap of each point that hit into the speed at which it must part. Returns whether any did.
bool aim(const Bounce& candidate) {
  Block& block = *candidate.block;
  bool hit = false;
  for (std::size_t index = 0; index < block.points.size(); ++index) {
    std::int32_t& lane_gap = block.points[index].gap[candidate.lane];
    const Fixed gap = from_lane(lane_gap, candidate.fraction_bits);
    // v^2 = u^2 + 2 a s: without the speed gained on the way to the surface, every bounce would lose height.
    const Fixed start = candidate.closing_speeds[index];
    const Fixed speed =
        sqrt(start * start + 2 * candidate.closing_gain * (candidate.start_gaps[index] - gap) / tuning::substeps);
    if (start > 0 && speed >= tuning::bounce_speed && gap <= speed) {
      lane_gap = to_lane(-speed * candidate.restitution, candidate.fraction_bits);
      hit = true;
    } else {
      lane_gap = std::max(lane_gap, 0);
    }
  }
  return hit;
}

}  // namespace

std::optional<Bounce> foresee_bounce(Block& block, std::size_t lane, const Participant& first,
                                     const Participant& second, int fraction_bits) {
  const Vector3 normal = take(block.normal, lane, coefficient_bits);
  Bounce candidate{.block = &block,
                   .lane = lane,
                   .grounded = !first.dynamic,
                   .fraction_bits = fraction_bits,
                   .restitution = std::max(first.properties->traits.restitution, second.properties->traits.restitution),
                   .closing_gain = dot(first.velocity_gain - second.velocity_gain, normal)};
  const auto opening = [&](const Participant& body, const Pack3& levers, const Vector3& direction) {
    return dot(body.velocity, direction) +
           dot(each_times(body.spin, body.properties->gyration), take(levers, lane, coefficient_bits));
  };
  bool fast_enough = false;
  for (std::size_t index = 0; index < block.points.size(); ++index) {
    const Row& row = block.points[index].row;
    if (row.mass[lane] != 0) {
      const Fixed speed =
          -opening(second, row.second, normal) -
          (first.dynamic ? opening(first, row.first, -normal) : from_lane(row.drift[lane], fraction_bits));
      candidate.closing_speeds[index] = std::max<Fixed>(speed, 0);
      candidate.start_gaps[index] = from_lane(block.points[index].gap[lane], fraction_bits);
      fast_enough = fast_enough || speed + std::max<Fixed>(candidate.closing_gain, 0) >= tuning::bounce_speed;
    }
  }
  return fast_enough ? std::optional(candidate) : std::nullopt;
}

void apply_bounce(const Bounce& candidate, const SolverBodies& bodies) {
  Block& block = *candidate.block;
  const std::size_t lane = candidate.lane;
  if (block.load[lane] <= 0 || !aim(candidate)) {
    return;
  }
  const std::int64_t before = total_impulse(block, lane);
  for (int iteration = 0; iteration < tuning::bounce_iterations; ++iteration) {
    bounce_lane(block, lane, candidate.grounded, bodies.arrays());
    bodies.apply_lock_at(block.first_body[lane]);
    bodies.apply_lock_at(block.second_body[lane]);
  }
  block.load[lane] =
      static_cast<std::int32_t>(block.load[lane] + (total_impulse(block, lane) - before) / tuning::substeps);
  for (PointRow& point : block.points) {
    point.row.impulse[lane] = 0;
  }
  block.slides[0].impulse[lane] = block.slides[1].impulse[lane] = block.twist.impulse[lane] = 0;
  if (block.rolling != nullptr) {
    block.rolling->rows[0].impulse[lane] = block.rolling->rows[1].impulse[lane] = 0;
  }
}

}  // namespace pawl
