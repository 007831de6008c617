#pragma once

#include <memory>
#include <vector>

#include "pawl/sim/breaking.hpp"
#include "state/shared_table.hpp"

namespace pawl::wrecking {

/// The definitions of breakable bodies by index, each with the health that is left. It copies and hashes in constant
/// time. The entry of a body that something else removed stays, and its generation tells that it is stale.
class HealthTable {
 public:
  struct Row {
    BodyId body{};
    HealthDef definition{};

    void fields(Fields& field);
  };

  /// Null if there is none. Valid until the next change.
  [[nodiscard]] const HealthDef* find(BodyId body) const;
  void set(BodyId body, const HealthDef& definition);
  void erase(BodyId body);

  [[nodiscard]] bool empty() const { return entries_.size() == 0; }
  [[nodiscard]] bool has_load_limits() const { return load_limits_ != 0; }
  [[nodiscard]] std::uint64_t hash() const { return entries_.hash(); }
  /// In order of index.
  [[nodiscard]] std::vector<Row> rows() const;

 private:
  struct Entry {
    /// Null if the body has no health.
    std::shared_ptr<const Row> row{};

    [[nodiscard]] std::uint64_t hash() const { return row ? hash_fields(*row) : 0; }
  };

  void replace(std::uint32_t index, Entry entry);

  /// The last is never null, so that the hash follows from the rows.
  SharedTable<Entry> entries_;
  std::uint32_t load_limits_ = 0;
};

}  // namespace pawl::wrecking
