#include "projectiles/names.hpp"

#include <algorithm>

#include "state/hashing.hpp"

namespace pawl::flight {

void Names::Entry::fields(Fields& field) {
  field("id", id);
  field("name", name);
}

std::string Names::of(ProjectileId id) const {
  const std::span<const Entry> all = entries();
  const auto found = std::ranges::lower_bound(all, id, {}, &Entry::id);
  return found != all.end() && found->id == id ? found->name : std::string();
}

void Names::add(Entry entry) {
  if (!entry.name.empty()) {
    hash_ += hash_fields(entry);
    own().push_back(std::move(entry));
  }
}

void Names::forget(std::span<const ProjectileId> ids) {
  if (std::ranges::all_of(ids, [this](ProjectileId id) { return of(id).empty(); })) {
    return;
  }
  std::erase_if(own(), [&](const Entry& entry) {
    const bool goes = std::ranges::binary_search(ids, entry.id);
    hash_ -= goes ? hash_fields(entry) : 0;
    return goes;
  });
}

std::vector<Names::Entry>& Names::own() {
  if (entries_.use_count() != 1) {
    entries_ = std::make_shared<std::vector<Entry>>(entries_ ? *entries_ : std::vector<Entry>());
  }
  return *entries_;
}

}  // namespace pawl::flight
