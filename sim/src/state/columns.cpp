// Between field lists and columns.
#include "state/columns.hpp"

#include <algorithm>
#include <memory>

namespace pawl {
namespace {

/// Follows the field names, and remembers each path's columns so that they are looked up once.
template <class Cursor>
class PathVisitor : public Fields {
 protected:
  struct Path {
    std::string name{};
    std::string whole{};
    Path* parent = nullptr;
    std::vector<std::unique_ptr<Path>> children{};
    std::size_t expected_child = 0;
    Cursor values{};
    Cursor lengths{};
  };

  explicit PathVisitor(std::string_view prefix) { root_.whole = prefix; }

  Path& path() { return *current_; }

 private:
  void enter(std::string_view name) override {
    auto& children = current_->children;
    // Lists visit the same names in the same order, so the first try nearly always hits.
    for (std::size_t tried = 0; tried < children.size(); ++tried) {
      Path& child = *children[current_->expected_child++ % children.size()];
      if (child.name == name) {
        current_ = &child;
        return;
      }
    }
    children.push_back(std::make_unique<Path>(
        Path{.name = std::string(name), .whole = current_->whole + "." + std::string(name), .parent = current_}));
    current_ = children.back().get();
  }

  void leave() override { current_ = current_->parent; }

  Path root_;
  Path* current_ = &root_;
};

class Writer final : public PathVisitor<Column*> {
 public:
  Writer(Columns& columns, std::string_view prefix) : PathVisitor(prefix), columns_(columns) {}

 private:
  void append(Column*& column, const char* suffix, NumberType type, std::uint64_t value) {
    if (column == nullptr) {
      column = &columns_.try_emplace(path().whole + suffix, Column{.type = type}).first->second;
    }
    if (column->type != type) {
      throw Error("two fields of different types are both named '" + path().whole + "'");
    }
    column->values.push_back(value);
  }

  std::uint64_t number(NumberType type, std::uint64_t value) override {
    append(path().values, "", type, value);
    return value;
  }

  std::size_t length(std::size_t size, std::size_t /*element_bytes*/) override {
    append(path().lengths, "#", NumberType::u32, size);
    return size;
  }

  Columns& columns_;
};

struct ReadCursor {
  bool looked_up = false;
  const Column* column = nullptr;
  std::size_t next = 0;
};

class Reader final : public PathVisitor<ReadCursor> {
 public:
  Reader(const Columns& columns, std::string_view prefix) : PathVisitor(prefix), columns_(columns) {
    // Missing columns are allowed, so a claimed length alone must not be able to fill the memory.
    constexpr std::uint64_t bytes_for_each_value = 64;
    for (const auto& [name, column] : columns) {
      memory_left_ += column.values.size() * bytes_for_each_value;
    }
    memory_left_ = std::min(memory_left_, std::uint64_t{1} << 31);
  }

 private:
  std::uint64_t take(ReadCursor& cursor, const char* suffix, NumberType type, std::uint64_t otherwise) {
    if (!cursor.looked_up) {
      const auto found = columns_.find(path().whole + suffix);
      cursor = {.looked_up = true, .column = found == columns_.end() ? nullptr : &found->second};
    }
    if (cursor.column == nullptr) {
      return otherwise;
    }
    if (cursor.next == cursor.column->values.size()) {
      refuse("it has too few values");
    }
    const std::uint64_t value = cursor.column->values[cursor.next++];
    if (cursor.column->type != type && !converts(value, cursor.column->type, type)) {
      refuse("it has a value of another type");
    }
    return value;
  }

  /// An integer field may change its width between builds, while its values fit.
  static bool converts(std::uint64_t value, NumberType from, NumberType to) {
    if (from == NumberType::fixed || to == NumberType::fixed) {
      return false;
    }
    const unsigned value_bits = 8 * bytes_of(to) - (is_signed(to) ? 1 : 0);
    const bool negative = is_signed(from) && value >> 63 != 0;
    return (!negative || is_signed(to)) && (value_bits == 64 || (negative ? ~value : value) >> value_bits == 0);
  }

  std::uint64_t number(NumberType type, std::uint64_t value) override { return take(path().values, "", type, value); }

  std::size_t length(std::size_t size, std::size_t element_bytes) override {
    const std::uint64_t claimed = take(path().lengths, "#", NumberType::u32, size);
    if (claimed * element_bytes > memory_left_) {
      refuse("it is longer than the snapshot could hold");
    }
    memory_left_ -= claimed * element_bytes;
    return static_cast<std::size_t>(claimed);
  }

  void refuse(std::string_view cause) override { refuse_snapshot("in '" + path().whole + "', " + std::string(cause)); }

  const Columns& columns_;
  std::uint64_t memory_left_ = std::uint64_t{1} << 20;
};

}  // namespace

void refuse_snapshot(std::string_view cause) { throw InputError("invalid snapshot: " + std::string(cause)); }

void write_columns(Columns& columns, std::string_view prefix, detail::FieldList record) {
  Writer writer(columns, prefix);
  record(writer);
}

void read_columns(const Columns& columns, std::string_view prefix, detail::FieldList record) {
  Reader reader(columns, prefix);
  record(reader);
}

}  // namespace pawl
