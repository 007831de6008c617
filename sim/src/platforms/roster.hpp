// Containers for things that are many and mostly idle. They copy and hash in constant time.
#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "platforms/platforms_tuning.hpp"
#include "state/columns.hpp"
#include "state/shared_table.hpp"

namespace pawl {

/// A record that never changes, with its hash.
template <class Record>
class Sealed {
 public:
  Sealed() = default;
  explicit Sealed(Record record) : hash_(hash_fields(record)), record_(std::make_shared<Record>(std::move(record))) {}

  const Record& operator*() const { return *record_; }
  const Record* operator->() const { return record_.get(); }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  void fields(Fields& field) {
    Record copy = record_ ? *record_ : Record();
    copy.fields(field);
    *this = Sealed(std::move(copy));
  }

 private:
  std::uint64_t hash_ = 0;
  std::shared_ptr<const Record> record_;
};

/// Entries in order of `std::uint32_t key() const`. They also have `hash()` and a field list.
template <class Entry>
class Roster {
 public:
  [[nodiscard]] std::uint32_t size() const { return table_.size(); }
  [[nodiscard]] std::uint64_t hash() const { return table_.hash(); }

  // Both are valid until the next write.
  const Entry& operator[](std::uint32_t position) const { return table_[position]; }
  [[nodiscard]] const Entry* find(std::uint32_t key) const {
    const std::uint32_t position = place_of(key);
    return position < size() && table_[position].key() == key ? &table_[position] : nullptr;
  }

  /// Replaces the entry that has its key, if there is one.
  void put(Entry entry) {
    const std::uint32_t position = place_of(entry.key());
    if (position == size() || table_[position].key() != entry.key()) {
      table_.push_back(entry);
      for (std::uint32_t later = size() - 1; later > position; --later) {
        table_.set(later, table_[later - 1]);
      }
    }
    table_.set(position, std::move(entry));
  }

  /// There must be such an entry.
  void erase(std::uint32_t key) {
    for (std::uint32_t position = place_of(key); position + 1 < size(); ++position) {
      table_.set(position, table_[position + 1]);
    }
    table_.pop_back();
  }

  void save(Columns& columns, const std::string& prefix) const {
    Saved saved;
    saved.entries.reserve(size());
    for (std::uint32_t position = 0; position < size(); ++position) {
      saved.entries.push_back(table_[position]);
    }
    write_columns(columns, prefix, detail::FieldList(saved));
  }

  /// `check` is given each entry, and throws InputError.
  template <class Check>
  void load(const Columns& columns, const std::string& prefix, std::uint32_t most, const Check& check) {
    Saved saved;
    read_columns(columns, prefix, detail::FieldList(saved));
    for (Entry& entry : saved.entries) {
      if (size() == most || (size() > 0 && entry.key() <= table_[size() - 1].key())) {
        refuse_snapshot("its " + prefix + " are too many, or out of order");
      }
      check(entry);
      table_.push_back(std::move(entry));
    }
  }

 private:
  struct Saved {
    std::vector<Entry> entries{};

    void fields(Fields& field) { field("entries", entries); }
  };

  [[nodiscard]] std::uint32_t place_of(std::uint32_t key) const {
    std::uint32_t low = 0;
    for (std::uint32_t high = size(); low < high;) {
      const std::uint32_t middle = (low + high) / 2;
      if (table_[middle].key() < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  SharedTable<Entry> table_;
};

/// Counts on to the id of a new light, trigger, teleporter or pad. Throws DefinitionError for the key `kind`.
inline std::uint32_t next_fixture_id(const char* kind, std::uint32_t count, std::uint32_t& last_id) {
  if (count >= limits::fixtures || last_id == std::numeric_limits<std::uint32_t>::max()) {
    throw DefinitionError(kind, "is one too many: a world holds " + std::to_string(limits::fixtures));
  }
  return ++last_id;
}

inline void check_fixture_id(std::uint32_t id, std::uint32_t last_id) {
  if (id == 0 || id > last_id) {
    refuse_snapshot("it has an id that was never given out");
  }
}

[[noreturn]] inline void refuse_fixture_id(const char* kind, std::uint32_t id) {
  throw InputError(std::string("no ") + kind + " has the id " + std::to_string(id));
}

}  // namespace pawl
