// Hashing, saving, loading and showing.
#include "breaking/breaking_state.hpp"

#include <algorithm>

#include "breaking/breaking_tuning.hpp"
#include "breaking/cutting.hpp"
#include "breaking/definitions.hpp"
#include "tuning.hpp"

namespace pawl::wrecking {
namespace {

/// Fragments' items are numbered below this, and the sources of blasts' effects from it on.
constexpr std::uint64_t first_blast_number = std::uint64_t{1} << 55;

struct SavedBreaking {
  std::vector<HealthTable::Row> bodies{};
  BreakingActivity now{};
  /// One for each fragment.
  std::vector<Shard> shards{};

  void fields(Fields& field) {
    field("bodies", bodies);
    now.fields(field);
    field("shards", shards);
  }
};

bool is_within(const Vector3& vector, Fixed limit) { return largest_of(abs(vector)) <= limit; }

void check(const HealthTable::Row& row) {
  HealthDef definition = row.definition;
  // An explosive has none left while its fuse burns.
  definition.health = definition.explosion && definition.health == 0 ? 1 : definition.health;
  try {
    check_definition(definition);
  } catch (const DefinitionError& error) {
    refuse_snapshot(std::string("a breakable body's ") + error.what());
  }
}

void check(const BreakingEvents& events) {
  const auto is_sound = [](const Vector3& position, Fixed size) {
    return is_within(position, limits::position) && size >= 0 && size <= limits::position;
  };
  for (const DamageEvent& event : events.damages) {
    refuse_unless(event.cause <= DamageEvent::Cause::fragment, "damage has an unknown cause");
  }
  for (const BreakEvent& event : events.breaks) {
    refuse_unless(is_sound(event.position, event.reach), "a broken body is out of range");
  }
  for (const BlastEvent& event : events.blasts) {
    refuse_unless(is_sound(event.position, event.radius), "a blast is out of range");
  }
}

void check(const Fragment& fragment, const Shard& shard) {
  refuse_unless(
      std::holds_alternative<Hull>(shard.shape) && is_sound_cutting({shard.corners().begin(), shard.corners().end()}),
      "a fragment's shape is not a small hull");
  refuse_unless(shard.material <= Material::styrofoam && shard.mass > 0 && shard.density > 0,
                "a fragment is of no known material");
  refuse_unless(fragment.ticks_left > 0 && fragment.ticks_left <= limits::fragment_lifetime * limits::tick_rate &&
                    fragment.damage >= 0,
                "a fragment's lifetime or damage is out of range");
  // A clamped speed may end a little past its limit.
  refuse_unless(is_within(fragment.pose.position, limits::position) && is_unit(fragment.pose.rotation) &&
                    is_within(fragment.velocity, limits::speed + 1) &&
                    is_within(fragment.angular_velocity, limits::fragment_spin + 1),
                "a fragment's motion is out of range");
}

}  // namespace

void BreakingEvents::fields(Fields& field) {
  field("damages", damages);
  field("breaks", breaks);
  field("blasts", blasts);
}

void Fuse::fields(Fields& field) {
  field("body", body);
  field("due", due);
}

void Overload::fields(Fields& field) {
  field("body", body);
  field("ticks", ticks);
}

void BreakingActivity::fields(Fields& field) {
  field("events", events);
  field("coming", coming);
  field("fuses", fuses);
  field("overloads", overloads);
  field("crushed", crushed);
  field("fragments", fragments);
  field("next_fragment", next_fragment);
  field("new_fragments", new_fragments);
}

std::uint64_t Breaking::hash() const {
  std::uint64_t hash = hash_words({table.hash(), hash_fields(now)});
  for (const Fragment& fragment : now.fragments) {
    hash = hash_words({hash, fragment.shard->hash});
  }
  return hash;
}

void Breaking::save(Columns& columns, const std::string& prefix) const {
  SavedBreaking saved{.bodies = table.rows(), .now = now};
  saved.shards.reserve(now.fragments.size());
  for (const Fragment& fragment : now.fragments) {
    saved.shards.push_back(*fragment.shard);
  }
  write_columns(columns, prefix, detail::FieldList(saved));
}

void Breaking::load(const Columns& columns, const std::string& prefix, const World& /*world*/) {
  SavedBreaking saved;
  read_columns(columns, prefix, detail::FieldList(saved));
  std::uint32_t least_index = 0;
  for (const HealthTable::Row& row : saved.bodies) {
    refuse_unless(row.body.index >= least_index && row.body.index < limits::bodies,
                  "breakable bodies are out of order");
    least_index = row.body.index + 1;
    check(row);
    table.set(row.body, row.definition);
  }
  now = std::move(saved.now);
  check(now.events);
  check(now.coming);
  refuse_unless(std::ranges::is_sorted(now.fuses, {}, &Fuse::due), "fuses are out of order");
  refuse_unless(now.fragments.size() == saved.shards.size() && now.fragments.size() <= limits::fragments &&
                    now.new_fragments <= limits::new_fragments_in_a_step && now.next_fragment < first_blast_number,
                "the number of fragments is wrong");
  std::uint64_t least_number = 0;
  for (std::size_t place = 0; place < now.fragments.size(); ++place) {
    Fragment& fragment = now.fragments[place];
    refuse_unless(fragment.number >= least_number && fragment.number < now.next_fragment, "fragments are out of order");
    least_number = fragment.number + 1;
    check(fragment, saved.shards[place]);
    fragment.shard = sealed(std::move(saved.shards[place]));
  }
}

void Breaking::present(const World& /*world*/, Frame& frame) const {
  for (const Fragment& fragment : now.fragments) {
    frame.items.push_back({.id = item_of(kind, fragment.number),
                           .look = {.shape = fragment.shard->shape, .material = fragment.shard->material},
                           .pose = fragment.pose});
  }
  for (const BreakEvent& event : now.events.breaks) {
    frame.effects.push_back({Effect::Kind::shatter, item_of(event.body), event.position, event.reach});
  }
  std::uint64_t number = first_blast_number;
  for (const BlastEvent& event : now.events.blasts) {
    frame.effects.push_back({Effect::Kind::blast, item_of(kind, number++), event.position, event.radius});
  }
}

}  // namespace pawl::wrecking
