// Floods the level from where players start, and then joins its floors by their gates and lifts.
#include "arena/bots/chart.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "arena/bots/bots_tuning.hpp"
#include "arena/guards/instincts.hpp"
#include "arena/space.hpp"

namespace pawl::arena::bots {
namespace {

constexpr std::array<Cell, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

std::vector<Vector3> starts_of(const World& world, const Battle& battle) {
  std::vector<Vector3> starts(world.spawns().begin(), world.spawns().end());
  for (const Fighter& fighter : battle.fighters) {
    if (world.spawns().empty() && is_alive(world, fighter)) {
      starts.push_back(point_of(world, fighter));
    }
  }
  return starts;
}

/// All that is worth going to.
Bounds area_of(const World& world, const std::vector<Vector3>& landmarks) {
  Bounds area = around(landmarks.empty() ? Vector3{} : landmarks.front(), chart_margin);
  for (const Vector3& landmark : landmarks) {
    area = joined(area, around(landmark, chart_margin));
  }
  for (const BodyId body : world.bodies()) {
    const auto* box = std::get_if<Box>(&world.shape(body));
    if (box == nullptr || std::min(box->size.x, box->size.z) < plain_floor_width) {
      const Bounds own = bounds_at(world.shape(body), world.pose(body));
      area = joined(area, joined(around(own.min, chart_margin), around(own.max, chart_margin)));
    }
  }
  return area;
}

std::int32_t centimetres(Fixed metres) { return static_cast<std::int32_t>(round(metres * 100)); }

class Surveyor {
 public:
  Surveyor(const World& world, const Battle& battle)
      : bare_(bare_level(world)), fixtures_(fixtures_of(world)), landmarks_(starts_of(world, battle)) {
    starts_ = landmarks_.size();
    for (const Pickup& pickup : battle.level.pickups) {
      landmarks_.push_back(pickup.position);
    }
    for (const Gate& gate : fixtures_.gates) {
      landmarks_.push_back(gate.entry);
      landmarks_.push_back(gate.exit);
    }
    area_ = area_of(world, landmarks_);
  }

  Chart survey() && {
    std::vector<PlaceNumber> homes;
    for (std::size_t start = 0; start < starts_; ++start) {
      if (const auto home = place_at(cell_of(landmarks_[start]), landmarks_[start].y)) {
        homes.push_back(*home);
      }
    }
    for (const Mover& mover : fixtures_.movers) {
      link_stops(mover);
      bare_.remove(mover.body);
    }
    for (const Gate& gate : fixtures_.gates) {
      link_gate(gate);
    }
    for (PlaceNumber place = 0; place < chart_.places.size(); ++place) {
      link_sides(place);
    }
    link_corners();
    keep_off_edges();
    find_traps(std::move(homes));
    chart_.fixtures = std::move(fixtures_);
    return std::move(chart_);
  }

 private:
  [[nodiscard]] std::optional<PlaceNumber> known_place(Cell cell, Fixed height, Fixed within) const {
    if (const auto found = chart_.cells.find(cell); found != chart_.cells.end()) {
      for (const PlaceNumber place : found->second) {
        if (abs(chart_.places[place].feet.y - height) < within) {
          return place;
        }
      }
    }
    return std::nullopt;
  }

  /// Such as a skylight.
  [[nodiscard]] bool may_give_way(BodyId floor) const {
    const std::optional<HealthDef> health = health_definition(bare_, floor);
    return health && health->max_load;
  }

  /// Adds it to the chart if it is new.
  std::optional<PlaceNumber> place_at(Cell cell, Fixed height) {
    if (const auto known = known_place(cell, height, highest_step)) {
      return known;
    }
    const std::optional<Foothold> found =
        holds(area_, {cell.x, area_.min.y, cell.z}) ? foothold_at(bare_, {cell.x, height, cell.z}) : std::nullopt;
    if (!found || fixtures_.endanger(found->feet) || may_give_way(found->floor)) {
      return std::nullopt;
    }
    if (const auto known = known_place(cell, found->feet.y, storey_gap); known || chart_.places.size() == most_places) {
      return known;
    }
    const auto place = static_cast<PlaceNumber>(chart_.places.size());
    chart_.places.push_back({*found, cell});
    chart_.cells[cell].push_back(place);
    return place;
  }

  void link_sides(PlaceNumber from) {
    std::size_t walks = 0;
    for (const Cell side : sides) {
      const Cell cell = chart_.places[from].cell;
      const auto to = place_at({cell.x + side.x, cell.z + side.z}, chart_.places[from].feet.y);
      Place& place = chart_.places[from];
      if (const auto gait = to ? gait_between(bare_, place, chart_.places[*to]) : std::nullopt) {
        const std::int32_t extra = gait == Gait::walk ? 0 : (gait == Gait::jump ? jump_cost : drop_cost);
        place.links.push_back({*to, centimetres(1) + extra, *gait});
        walks += gait == Gait::walk ? 1U : 0U;
      }
    }
    chart_.places[from].roomy = chart_.places[from].open && walks == sides.size();
  }

  /// Across each square of four roomy places, which needs no query.
  void link_corners() {
    const auto roomy_at = [&](const Place& from, Cell offset) {
      const auto found = known_place({from.cell.x + offset.x, from.cell.z + offset.z}, from.feet.y, highest_step);
      return found && chart_.places[*found].roomy ? found : std::nullopt;
    };
    for (Place& place : chart_.places) {
      for (std::size_t side = 0; side < sides.size() && place.roomy; ++side) {
        const Cell one = sides[side];
        const Cell other = sides[(side + 1) % sides.size()];
        const auto corner = roomy_at(place, {one.x + other.x, one.z + other.z});
        if (corner && roomy_at(place, one) && roomy_at(place, other)) {
          place.links.push_back({*corner, centimetres(sqrt(Fixed(2)))});
        }
      }
    }
  }

  /// A cell may lie on the very brink. Its place moves towards each neighbour that has none opposite.
  void keep_off_edges() {
    for (Place& place : chart_.places) {
      Vector3 shift;
      for (const Link& link : place.links) {
        if (!place.roomy && link.gait == Gait::walk) {
          const Place& next = chart_.places[link.to];
          shift += Vector3{next.cell.x - place.cell.x, next.feet.y - place.feet.y, next.cell.z - place.cell.z};
        }
      }
      place.feet += shift * edge_margin;
    }
  }

  /// The nearest places from which one can walk straight to the middle of something.
  std::vector<PlaceNumber> approaches(const Foothold& middle, Fixed radius) {
    const auto span = static_cast<std::int32_t>(round(std::min(radius, chart_margin) + approach_length));
    const Cell centre = cell_of(middle.feet);
    std::vector<std::pair<std::int32_t, Cell>> cells;
    for (std::int32_t x = -span; x <= span; ++x) {
      for (std::int32_t z = -span; z <= span; ++z) {
        cells.emplace_back(x * x + z * z, Cell{centre.x + x, centre.z + z});
      }
    }
    std::ranges::sort(cells);
    std::vector<PlaceNumber> found;
    for (std::size_t next = 0; next < cells.size() && found.size() < most_approaches; ++next) {
      const auto place = place_at(cells[next].second, middle.feet.y);
      if (place && gait_between(bare_, chart_.places[*place], middle) == Gait::walk) {
        found.push_back(*place);
      }
    }
    return found;
  }

  void link_passage(const Passage& passage, const std::vector<PlaceNumber>& entries,
                    const std::vector<PlaceNumber>& exits) {
    const bool ride = passage.lift != BodyId{};
    const std::int32_t cost = ride ? ride_cost + centimetres(length(passage.exit - passage.entry)) : gate_cost;
    const auto number = static_cast<std::uint32_t>(chart_.passages.size());
    chart_.passages.push_back(passage);
    for (const PlaceNumber from : entries) {
      for (const PlaceNumber to : exits) {
        chart_.places[from].links.push_back({to, cost, ride ? Gait::ride : Gait::gate, number});
      }
    }
  }

  void link_gate(const Gate& gate) {
    const std::optional<Foothold> entry = foothold_at(bare_, gate.entry);
    const std::optional<Foothold> exit = foothold_at(bare_, gate.exit);
    if (entry && exit && abs(entry->feet.y - gate.entry.y) < gate.radius) {
      const std::vector<PlaceNumber> entries = approaches(*entry, gate.radius);
      link_passage({entry->feet, exit->feet}, entries, approaches(*exit, gate.radius));
    }
  }

  /// The floor of a cage, or else the top of a block.
  [[nodiscard]] std::optional<Foothold> deck_of(BodyId lift, const Bounds& box) const {
    const Vector3 middle = (box.min + box.max) / 2;
    for (const Fixed height : {box.min.y, box.max.y}) {
      if (const auto deck = foothold_at(bare_, {middle.x, height, middle.z}); deck && deck->floor == lift) {
        return deck;
      }
    }
    return std::nullopt;
  }

  void link_stops(const Mover& mover) {
    std::vector<std::pair<Passage, std::vector<PlaceNumber>>> landings;
    for (const Pose& stop : mover.stops) {
      bare_.set_pose(mover.body, stop);
      const Bounds box = bounds_at(bare_.shape(mover.body), stop);
      if (const std::optional<Foothold> deck = deck_of(mover.body, box)) {
        const Fixed radius = std::max(box.max.x - box.min.x, box.max.z - box.min.z) / 2;
        landings.emplace_back(Passage{deck->feet, {}, mover.body, deck->feet - stop.position},
                              approaches(*deck, radius));
      }
    }
    for (const auto& [from, entries] : landings) {
      for (const auto& [to, exits] : landings) {
        if (from.entry != to.entry && !entries.empty() && !exits.empty()) {
          link_passage({from.entry, to.entry, from.lift, from.deck}, entries, exits);
        }
      }
    }
  }

  /// Floods backwards from the starts.
  void find_traps(std::vector<PlaceNumber> safe) {
    std::vector<std::vector<PlaceNumber>> sources(chart_.places.size());
    for (PlaceNumber from = 0; from < chart_.places.size(); ++from) {
      for (const Link& link : chart_.places[from].links) {
        sources[link.to].push_back(from);
      }
    }
    while (!safe.empty()) {
      const PlaceNumber number = safe.back();
      safe.pop_back();
      if (Place& place = chart_.places[number]; std::exchange(place.trap, false)) {
        safe.insert(safe.end(), sources[number].begin(), sources[number].end());
        if (place.roomy && !place.wet) {
          chart_.haunts.push_back(number);
        }
      }
    }
  }

  World bare_;
  Fixtures fixtures_;
  /// The first so many are where players start.
  std::vector<Vector3> landmarks_;
  std::size_t starts_ = 0;
  Bounds area_;
  Chart chart_;
};

}  // namespace

Chart chart_of(const World& world, const Battle& battle) { return Surveyor(world, battle).survey(); }

}  // namespace pawl::arena::bots
