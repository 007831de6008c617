#include "particles/store.hpp"

#include <algorithm>

#include "particles/particles_tuning.hpp"
#include "projectiles/checks.hpp"

namespace pawl::verlet {
namespace {

/// Link numbers stay under this, to be part of an item's id.
constexpr std::uint64_t number_limit = std::uint64_t{1} << 54;

struct SavedParticles {
  std::vector<Particle> places{};
  std::vector<Link> links{};
  std::uint64_t links_made = 0;
  std::vector<Mover> awake{};

  void fields(Fields& field) {
    field("places", places);
    field("links", links);
    field("links_made", links_made);
    field("awake", awake);
  }
};

template <class Entry>
std::vector<Entry> entries_of(const SharedTable<Entry>& table) {
  std::vector<Entry> entries(table.size());
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    entries[index] = table[index];
  }
  return entries;
}

}  // namespace

std::optional<std::uint32_t> Store::find(ParticleId id) const {
  const auto bits = static_cast<std::uint64_t>(id);
  const auto index = static_cast<std::uint32_t>(bits >> 32);
  const bool exists = index < particles_.size() && particles_[index].used &&
                      particles_[index].generation == static_cast<std::uint32_t>(bits);
  return exists ? std::optional(index) : std::nullopt;
}

const Mover* Store::mover_of(std::uint32_t index) const {
  const auto found = std::ranges::lower_bound(awake_, index, {}, &Mover::index);
  return found != awake_.end() && found->index == index ? &*found : nullptr;
}

ParticleState Store::state_of(std::uint32_t index) const {
  const Mover* mover = mover_of(index);
  return mover != nullptr ? ParticleState{mover->position, mover->velocity}
                          : ParticleState{.position = particles_[index].rest, .awake = false};
}

void Store::check_room(std::size_t particles, std::size_t links) const {
  if (count_ + particles > limits::particles) {
    throw DefinitionError("particle", "is one too many: a world holds " + std::to_string(limits::particles));
  }
  if (links_.size() + links > limits::particle_links) {
    throw DefinitionError("link", "is one too many: a world holds " + std::to_string(limits::particle_links));
  }
}

ParticleId Store::add(const ParticleDef& definition) {
  while (first_free_ < particles_.size() && particles_[first_free_].used) {
    ++first_free_;
  }
  if (first_free_ == particles_.size()) {
    particles_.push_back({});
  }
  const std::uint32_t index = first_free_;
  const std::uint32_t generation = particles_[index].generation;
  particles_.set(index, {.generation = generation, .used = true, .name = definition.name, .stuff = definition.stuff});
  awake_.insert(std::ranges::lower_bound(awake_, index, {}, &Mover::index),
                {.index = index, .position = definition.position, .velocity = definition.velocity});
  ++count_;
  layout_.reset();
  return ParticleId{std::uint64_t{index} << 32 | generation};
}

void Store::add(Link link) {
  link.number = ++links_made_;
  links_.push_back(link);
  wake(link.a);
  wake(link.b).unsettled = 1;
  layout_.reset();
}

void Store::set_pin(std::uint32_t index, const std::optional<Pin>& pin) {
  wake(index);
  Particle particle = particles_[index];
  particle.pin = pin;
  particles_.set(index, std::move(particle));
  layout_.reset();
}

template <class Predicate>
void Store::remove_links_if(const Predicate& goes) {
  for (std::uint32_t place = links_.size(); place-- > 0;) {
    if (const Link link = links_[place]; goes(link)) {
      wake(link.a);
      wake(link.b);
      links_.set(place, links_[links_.size() - 1]);
      links_.pop_back();
    }
  }
  layout_.reset();
}

void Store::remove_links(std::uint32_t a, std::uint32_t b) {
  remove_links_if([&](const Link& link) { return std::minmax(link.a, link.b) == std::minmax(a, b); });
}

void Store::remove(std::span<const std::uint32_t> indices) {
  const auto goes = [&](std::uint32_t index) { return std::ranges::binary_search(indices, index); };
  remove_links_if([&](const Link& link) { return goes(link.a) || goes(link.b); });
  std::erase_if(awake_, [&](const Mover& mover) { return goes(mover.index); });
  for (const std::uint32_t index : indices) {
    // Generation 0 is left to the id of no particle.
    particles_.set(index, {.generation = std::max(particles_[index].generation + 1, 1U)});
    first_free_ = std::min(first_free_, index);
    --count_;
  }
}

Mover Store::lift(std::uint32_t index) {
  Particle particle = particles_[index];
  const Mover mover{.index = index, .position = std::exchange(particle.rest, {})};
  particle.region = {};
  particle.surroundings = 0;
  particles_.set(index, std::move(particle));
  return mover;
}

Mover& Store::wake(std::uint32_t index) {
  auto found = std::ranges::lower_bound(awake_, index, {}, &Mover::index);
  if (found == awake_.end() || found->index != index) {
    found = awake_.insert(found, lift(index));
  }
  found->still_ticks = 0;
  return *found;
}

std::uint64_t Store::hash() const {
  return hash_words({particles_.hash(), links_.hash(), links_made_, hash_block(awake_)});
}

void Store::save(Columns& columns, const std::string& prefix) const {
  const SavedParticles saved{entries_of(particles_), entries_of(links_), links_made_, awake_};
  write_columns(columns, prefix, detail::FieldList(saved));
}

void Store::load(const Columns& columns, const std::string& prefix, const World& /*world*/) {
  SavedParticles saved;
  read_columns(columns, prefix, detail::FieldList(saved));
  refuse_unless(saved.places.size() <= limits::particles && saved.links.size() <= limits::particle_links &&
                    saved.links_made < number_limit,
                "it has too many particles or links");
  for (Particle& particle : saved.places) {
    count_ += particle.used ? 1 : 0;
    particles_.push_back(std::move(particle));
  }
  for (const Link& link : saved.links) {
    links_.push_back(link);
  }
  links_made_ = saved.links_made;
  awake_ = std::move(saved.awake);
  check_loaded();
}

void Store::check_loaded() const {
  const auto is_used = [this](std::uint32_t index) { return index < particles_.size() && particles_[index].used; };
  for (std::uint32_t index = 0; index < particles_.size(); ++index) {
    const Particle& particle = particles_[index];
    refuse_unless(particle.generation != 0, "a particle has generation 0");
    check(ParticleDef{.name = particle.name, .position = particle.rest, .stuff = particle.stuff});
    flight::check_place("pin", particle.pin.value_or(Pin{}).point);
  }
  std::vector<std::uint64_t> numbers(links_.size());
  for (std::uint32_t place = 0; place < links_.size(); ++place) {
    const Link& link = links_[place];
    refuse_unless(is_used(link.a) && is_used(link.b) && link.number <= links_made_, "a link joins no particles");
    check(link);
    numbers[place] = link.number;
  }
  std::ranges::sort(numbers);
  refuse_unless(std::ranges::adjacent_find(numbers) == numbers.end(), "two links have the same number");
  for (std::size_t place = 0; place < awake_.size(); ++place) {
    const Mover& mover = awake_[place];
    refuse_unless(is_used(mover.index) && (place == 0 || awake_[place - 1].index < mover.index),
                  "its awake particles are unknown or out of order");
    check(ParticleDef{.position = mover.position, .velocity = mover.velocity});
  }
}

}  // namespace pawl::verlet
