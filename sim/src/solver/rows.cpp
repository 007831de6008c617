#include "solver/rows.hpp"

#include "tuning.hpp"

namespace pawl {
namespace {

using detail::scale;
using detail::shift_down;

/// A lever beyond this would need a centre of mass far outside a thin body. Squares of three still fit 64 bits.
constexpr std::int64_t largest_coefficient = std::int64_t{16} * coefficient_one;
constexpr std::int32_t largest_lane = 1 << 30;

std::int32_t bounded(std::int64_t value) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -largest_lane, largest_lane));
}

Compact3 as_coefficients(const Compact3& direction) {
  const auto part = [](std::int32_t value) {
    return static_cast<std::int32_t>(shift_down(value, compact_bits - coefficient_bits));
  };
  return {part(direction[0]), part(direction[1]), part(direction[2])};
}

/// The branchless basis of Duff and others, "Building an Orthonormal Basis, Revisited" (2017), about y.
std::array<Compact3, 2> tangents_of(const Compact3& normal) {
  const auto [x, y, z] = normal;
  const std::int32_t sign = y < 0 ? -1 : 1;
  const std::int64_t inverse = (std::int64_t{1} << (2 * compact_bits)) / (compact_one + std::int64_t{sign} * y);
  const std::int64_t x_share = compact_round(x * inverse);
  const std::int64_t z_share = compact_round(z * inverse);
  const std::int32_t mixed = -compact_round(x_share * z);
  return {{{compact_one - compact_round(x_share * x), -sign * x, mixed},
           {mixed, -sign * z, compact_one - compact_round(z_share * z)}}};
}

Compact3 to_local(const SolverBody& body, const Compact3& direction) {
  return {compact_round(compact_dot(body.axes[0], direction)), compact_round(compact_dot(body.axes[1], direction)),
          compact_round(compact_dot(body.axes[2], direction))};
}

/// One body's half of a lane. Directions given to it are those in which the body opens the contact.
struct LaneHalf {
  const SolverBody& body;
  Compact3 ContactPoint::* anchor;
  Compact3 normal;

  /// From a moment about the centre, in Q60 of the anchor range, to the coefficients on the body's spin.
  [[nodiscard]] Compact3 coefficients(const Product3& moment) const {
    const auto part = [&](std::size_t axis) {
      const std::int64_t fine = detail::product(moment[axis], body.leverage[axis]).high;  // Q28
      return static_cast<std::int32_t>(
          std::clamp(shift_down(fine, 28 - coefficient_bits), -largest_coefficient, largest_coefficient));
    };
    return {part(0), part(1), part(2)};
  }

  /// How far the surface lies from the centre against the normal, as a raw Fixed.
  [[nodiscard]] std::int64_t height(const ContactPoint& point) const {
    return shift_down(compact_dot(point.*anchor, normal) - std::int64_t{body.radius} * compact_one,
                      2 * compact_bits - Fixed::fraction_bits - body.anchor_exponent);
  }

  [[nodiscard]] Compact3 surface(const ContactPoint& point) const {
    const auto part = [&](std::size_t axis) {
      return bounded(std::int64_t{(point.*anchor)[axis]} - compact_round(std::int64_t{normal[axis]} * body.radius));
    };
    return {part(0), part(1), part(2)};
  }

  /// Of a pure turn about one of the body's own directions, on a lever in the format of a patch's radius.
  [[nodiscard]] Product3 moment_about(const Compact3& axis, std::int32_t lever) const {
    return compact_times(axis, bounded(scale(lever, compact_bits - patch_radius_bits - body.anchor_exponent)));
  }
};

/// A lane's first body is the one that cannot be pushed, if there is one.
bool is_flipped(const SolverBody& second) { return second.offset == 0; }

class LaneWriter {
 public:
  LaneWriter(const Contact& contact, const SolverBody& first, const SolverBody& second, Block& block, std::size_t lane)
      : contact_(contact),
        block_(block),
        lane_(lane),
        flipped_(is_flipped(second)),
        normal_(flipped_ ? negated(contact.normal) : contact.normal),
        first_(flipped_ ? side(second, &ContactPoint::on_second, contact.normal)
                        : side(first, &ContactPoint::on_first, negated(contact.normal))),
        second_(flipped_ ? side(first, &ContactPoint::on_first, normal_)
                         : side(second, &ContactPoint::on_second, normal_)),
        bits_(second_.body.fraction_bits),
        first_share_(grounded() ? 0 : share_of(first_.body.mass, second_.body.mass)) {}

  void write_header() const {
    block_.first_body[lane_] = first_.body.offset;
    block_.second_body[lane_] = second_.body.offset;
    block_.first_share[lane_] = first_share_;
    put(block_.normal, lane_, as_coefficients(normal_));
    const std::int32_t friction = to_lane(first_.body.friction_root * second_.body.friction_root, coefficient_bits);
    block_.friction[lane_] = friction;
    block_.most_load[lane_] = largest_lane >> std::max(detail::bits_of(friction) - coefficient_bits, 0);
    block_.push_out[lane_] = to_lane(tuning::push_out_speed, bits_);
  }

  void write_points(std::int64_t substep_rate) const {
    const std::int64_t between_centres = dot(second_.body.position - first_.body.position, expanded(normal_)).raw();
    for (std::size_t index = 0; index < contact_.point_count; ++index) {
      const ContactPoint& point = contact_.points[index];
      PointRow& target = block_.points[index];
      const Levers levers = write_row(
          target.row, compact_cross(point.*first_.anchor, flipped_ ? contact_.into_second : contact_.into_first),
          compact_cross(point.*second_.anchor, flipped_ ? contact_.into_first : contact_.into_second), normal_);
      target.row.mass[lane_] = mass_of(response_one + response(levers, levers));
      target.row.impulse[lane_] = carried(point.impulse);
      constexpr std::int64_t far = std::int64_t{1} << 48;
      const std::int64_t gap = std::clamp(between_centres + first_.height(point) + second_.height(point), -far, far);
      target.gap[lane_] = target.start_gap[lane_] =
          bounded(shift_down(gap * substep_rate, Fixed::fraction_bits - bits_));
    }
  }

  /// Friction acts at the middle of the patch, on each body's own surface.
  void write_friction(std::int64_t substep_rate) const {
    const ContactPoint middle = contact_.middle();
    const Compact3 on_first = first_.surface(middle);
    const Compact3 on_second = second_.surface(middle);
    const auto tangents = tangents_of(normal_);
    std::array<Levers, 2> levers;
    for (std::size_t index = 0; index < 2; ++index) {
      const Compact3& tangent = tangents[index];
      put(block_.tangents[index], lane_, as_coefficients(tangent));
      levers[index] = write_row(block_.slides[index], compact_cross(to_local(first_.body, tangent), on_first),
                                compact_cross(on_second, to_local(second_.body, tangent)), tangent);
      block_.slides[index].impulse[lane_] = carried(contact_.friction, tangent);
      if (first_.body.conveys || second_.body.conveys) {
        const Vector3 belt =
            second_.body.properties->traits.surface_velocity - first_.body.properties->traits.surface_velocity;
        block_.slides[index].drift[lane_] += to_lane(dot(belt, expanded(tangent)), bits_);
      }
      if (const Participant* ground = first_.body.mover) {
        // Without the pull towards the axis, a load would spiral off a turntable.
        const Vector3 pull = cross(ground->spin, cross(ground->spin, expanded(on_first, first_.body.anchor_exponent)));
        const Fixed gain = -dot(pull, expanded(to_local(first_.body, tangent))) / substep_rate;
        const Fixed most = length_bound(ground->spin) * ground->properties->reach / tuning::substeps;
        block_.drift_gains[index][lane_] = to_lane(std::clamp(gain, -most, most), bits_);
        block_.slides[index].drift[lane_] -= block_.drift_gains[index][lane_] / 2;
      }
    }
    block_.slides[0].mass[lane_] = block_.slides[1].mass[lane_] = mass_of(response_one + largest_response(levers));
    std::int32_t patch_radius = contact_.patch_radius;
    if (const std::int32_t resistance = std::max(first_.body.rolling_resistance, second_.body.rolling_resistance);
        resistance > 0) {
      const std::int32_t radius = std::min(first_.body.rolling_radius, second_.body.rolling_radius);
      write_rolls(tangents, resistance, radius);
      // Rolling resistance comes of a flattened patch, which resists twisting too.
      patch_radius = std::max(patch_radius, bounded(shift_down(std::int64_t{resistance} * radius, coefficient_bits)));
    }
    if (patch_radius > 0) {
      const Levers twist = write_row(block_.twist, first_.moment_about(first_.normal, patch_radius),
                                     second_.moment_about(second_.normal, patch_radius), {});
      block_.twist.mass[lane_] = mass_of(std::max(response(twist, twist), least_response));
      block_.twist.impulse[lane_] = carried(contact_.twist);
      block_.resists_twisting = true;
    }
  }

 private:
  struct Levers {
    Compact3 first{};
    Compact3 second{};
  };

  static constexpr int response_bits = 20;
  static constexpr std::int64_t response_one = std::int64_t{1} << response_bits;

  /// Bounds the mass of a row that has no linear part to what a coefficient can hold.
  static constexpr std::int64_t least_response = response_one / 16;

  void write_rolls(const std::array<Compact3, 2>& tangents, std::int32_t resistance, std::int32_t radius) const {
    block_.rolling_resistance[lane_] = resistance;
    std::array<Levers, 2> levers;
    for (std::size_t index = 0; index < 2; ++index) {
      levers[index] =
          write_row(block_.rolls[index], first_.moment_about(to_local(first_.body, negated(tangents[index])), radius),
                    second_.moment_about(to_local(second_.body, tangents[index]), radius), {});
      block_.rolls[index].impulse[lane_] = carried(contact_.rolling, tangents[index]);
    }
    block_.rolls[0].mass[lane_] = block_.rolls[1].mass[lane_] =
        mass_of(std::max(largest_response(levers), least_response));
  }

  /// Gershgorin's bound on the response in any direction of the plane of two rows.
  [[nodiscard]] std::int64_t largest_response(const std::array<Levers, 2>& levers) const {
    const std::int64_t coupling = response(levers[0], levers[1]);
    return std::max(response(levers[0], levers[0]), response(levers[1], levers[1])) + std::max(coupling, -coupling);
  }

  [[nodiscard]] std::int32_t carried(const Compact3& impulse, const Compact3& tangent) const {
    const std::int64_t part = shift_down(compact_dot(impulse, tangent), compact_bits);
    return carried(flipped_ ? -part : part);
  }

  static LaneHalf side(const SolverBody& body, Compact3 ContactPoint::* anchor, const Compact3& normal) {
    return {body, anchor, to_local(body, normal)};
  }

  /// second / (first + second).
  static std::int32_t share_of(Scaled first, Scaled second) {
    if (first == second) {
      return coefficient_one / 2;
    }
    const int top = std::max(first.exponent(), second.exponent());
    const std::int64_t own = scale(second.mantissa(), second.exponent() - top);
    const std::int64_t both = own + scale(first.mantissa(), first.exponent() - top);
    return static_cast<std::int32_t>(((own << coefficient_bits) + both / 2) / both);
  }

  static std::int32_t mass_of(std::int64_t response) {
    return static_cast<std::int32_t>((std::uint64_t{1} << (coefficient_bits + response_bits)) /
                                     static_cast<std::uint64_t>(response));
  }

  [[nodiscard]] bool grounded() const { return first_.body.offset == 0; }

  /// How much a unit impulse along one row opens another, by turning the bodies.
  [[nodiscard]] std::int64_t response(const Levers& a, const Levers& b) const {
    constexpr int excess = 2 * coefficient_bits - response_bits;
    return ((compact_dot(a.first, b.first) >> excess) * first_share_ +
            (compact_dot(a.second, b.second) >> excess) * (coefficient_one - first_share_)) >>
           coefficient_bits;
  }

  [[nodiscard]] std::int32_t carried(std::int64_t impulse) const {
    return bounded(bits_ == contact_.fraction_bits ? impulse : scale(impulse, bits_ - contact_.fraction_bits));
  }

  Levers write_row(Row& row, const Product3& on_first, const Product3& on_second, const Compact3& direction) const {
    Levers levers{.second = second_.coefficients(on_second)};
    put(row.second, lane_, levers.second);
    if (!grounded()) {
      levers.first = first_.coefficients(on_first);
      put(row.first, lane_, levers.first);
    } else if (const Participant* mover = first_.body.mover) {
      const Compact3 moment{compact_round(on_first[0]), compact_round(on_first[1]), compact_round(on_first[2])};
      row.drift[lane_] = to_lane(
          dot(expanded(moment, first_.body.anchor_exponent), mover->spin) - dot(expanded(direction), mover->velocity),
          bits_);
    }
    return levers;
  }

  const Contact& contact_;
  Block& block_;
  std::size_t lane_;
  bool flipped_;
  Compact3 normal_;
  LaneHalf first_;
  LaneHalf second_;
  int bits_;
  std::int32_t first_share_;
};

}  // namespace

SolverBody::SolverBody(const Participant& participant)
    : position(participant.position),
      axes{compacted(participant.axes.x), compacted(participant.axes.y), compacted(participant.axes.z)},
      mass(participant.mass()),
      friction_root(participant.properties->friction_root),
      anchor_exponent(participant.properties->anchor_exponent),
      bouncy(participant.properties->traits.restitution > 0),
      conveys(participant.properties->conveys),
      properties(participant.properties) {
  radius = bounded(scale(properties->radius.raw(), compact_bits - Fixed::fraction_bits - anchor_exponent));
  leverage = {scale(properties->inverse_gyration.x.raw(), anchor_exponent),
              scale(properties->inverse_gyration.y.raw(), anchor_exponent),
              scale(properties->inverse_gyration.z.raw(), anchor_exponent)};
  rolling_resistance = to_lane(properties->traits.rolling_resistance, coefficient_bits);
  rolling_radius =
      participant.dynamic ? to_lane(half(participant.geometry->thickness), patch_radius_bits) : largest_lane;
  if (!participant.dynamic && participant.is_moving()) {
    mover = &participant;
  }
}

void prepare_lane(const Contact& contact, const SolverBody& first, const SolverBody& second, std::int64_t substep_rate,
                  Block& block, std::size_t lane) {
  const LaneWriter writer(contact, first, second, block, lane);
  writer.write_header();
  writer.write_points(substep_rate);
  writer.write_friction(substep_rate);
}

void store_lane(const Block& block, std::size_t lane, const SolverBody& first, const SolverBody& second,
                Contact& contact) {
  const bool flipped = is_flipped(second);
  contact.fraction_bits = static_cast<std::uint8_t>((flipped ? first : second).fraction_bits);
  for (std::size_t index = 0; index < contact.point_count; ++index) {
    contact.points[index].impulse = block.points[index].row.impulse[lane];
  }
  const auto in_world = [&](const std::array<Row, 2>& rows) {
    Compact3 impulse;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t part = shift_down(std::int64_t{block.tangents[0][axis][lane]} * rows[0].impulse[lane] +
                                               std::int64_t{block.tangents[1][axis][lane]} * rows[1].impulse[lane],
                                           coefficient_bits);
      impulse[axis] = bounded(flipped ? -part : part);
    }
    return impulse;
  };
  contact.friction = in_world(block.slides);
  contact.rolling = block.resists_rolling ? in_world(block.rolls) : Compact3{};
  contact.twist = block.twist.impulse[lane];
}

}  // namespace pawl
