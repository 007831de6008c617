#include "solver/bounces.hpp"

#include "solver/kernels.hpp"
#include "solver/rows.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

Vector3 coefficients_at(const Pack3& packs, std::size_t lane) {
  return {from_lane(packs[0][lane], coefficient_bits), from_lane(packs[1][lane], coefficient_bits),
          from_lane(packs[2][lane], coefficient_bits)};
}

std::int64_t total_impulse(const Block& block, std::size_t lane) {
  std::int64_t total = 0;
  for (std::size_t index = 0; index < block.point_count; ++index) {
    total += block.points[index].row.impulse[lane];
  }
  return total;
}

}  // namespace

void Bounces::watch(Block& block, std::size_t lane, const Participant& first, const Participant& second,
                    int fraction_bits) {
  const Vector3 normal = coefficients_at(block.normal, lane);
  Candidate candidate{
      .block = &block,
      .lane = lane,
      .grounded = !first.dynamic,
      .fraction_bits = fraction_bits,
      .restitution = std::max(first.properties->traits.restitution, second.properties->traits.restitution),
      .closing_gain = dot(first.velocity_gain - second.velocity_gain, normal)};
  const auto opening = [&](const Participant& body, const Pack3& levers, const Vector3& direction) {
    return dot(body.velocity, direction) +
           dot(each_times(body.spin, body.properties->gyration), coefficients_at(levers, lane));
  };
  bool fast_enough = false;
  for (std::size_t index = 0; index < block.point_count; ++index) {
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
  if (fast_enough) {
    candidates_.push_back(candidate);
  }
}

/// Turns the gap of each point that hit into the speed at which it must part. Returns whether any did.
bool Bounces::aim(const Candidate& candidate) {
  Block& block = *candidate.block;
  bool hit = false;
  for (std::size_t index = 0; index < block.point_count; ++index) {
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

void Bounces::apply(const BodyArrays& bodies, const std::function<void(std::int32_t)>& restrain) {
  for (const Candidate& candidate : candidates_) {
    Block& block = *candidate.block;
    const std::size_t lane = candidate.lane;
    if (block.load[lane] <= 0 || !aim(candidate)) {
      continue;
    }
    const std::int64_t before = total_impulse(block, lane);
    for (int iteration = 0; iteration < tuning::bounce_iterations; ++iteration) {
      bounce_lane(block, lane, candidate.grounded, bodies);
      restrain(block.first_body[lane]);
      restrain(block.second_body[lane]);
    }
    block.load[lane] =
        static_cast<std::int32_t>(block.load[lane] + (total_impulse(block, lane) - before) / tuning::substeps);
    for (std::size_t index = 0; index < block.point_count; ++index) {
      block.points[index].row.impulse[lane] = 0;
    }
    block.slides[0].impulse[lane] = block.slides[1].impulse[lane] = block.twist.impulse[lane] = 0;
    block.rolls[0].impulse[lane] = block.rolls[1].impulse[lane] = 0;
  }
}

}  // namespace pawl
