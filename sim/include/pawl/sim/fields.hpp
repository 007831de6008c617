// One field list per type drives saving, loading, hashing, comparing and packing.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "pawl/sim/basics.hpp"
#include "pawl/sim/body.hpp"

namespace pawl {

namespace detail {

/// How a number is stored. These values are part of the snapshot format.
enum class NumberType : std::uint8_t { u8, i8, u16, i16, u32, i32, u64, i64, fixed };

}  // namespace detail

/// A type lists its state in a member, with string literals for names:
///
///     void fields(pawl::Fields& field) { field("score", score); field("body", body); }
///
/// A field is a fixed-width integer, bool, enumeration, std::string, one of Pawl's value types, a type with its own
/// list, or a std::array, std::vector or std::optional of those. One that a snapshot lacks keeps its value. A loaded
/// enumeration may hold any value of its underlying type.
class Fields {
 public:
  Fields() = default;
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  virtual ~Fields() = default;

  template <class Value>
  void operator()(std::string_view name, Value& value) {
    enter(name);
    locate(&value, sizeof(Value), false);
    visit(value);
    leave();
  }

 protected:
  // Only Pawl's own visitors derive from this class: what follows is not promised.
  using Type = detail::NumberType;

  virtual void enter(std::string_view /*name*/) {}
  virtual void leave() {}
  /// Where the field just entered lies, or a record whose list is about to run.
  virtual void locate(const void* /*start*/, std::size_t /*bytes*/, bool /*is_record*/) {}
  /// The value that was read cannot be held.
  virtual void refuse(std::string_view /*cause*/) {}
  /// Takes the field's value, sign-extended, and returns the one that it is to have.
  virtual std::uint64_t number(Type type, std::uint64_t value) = 0;
  /// Likewise for the length of a list. A reader bounds it by what its input could hold.
  virtual std::size_t length(std::size_t size, std::size_t element_bytes) = 0;

 private:
  // Visitors that only read never write, so they may be given a shared value.
  template <class Value>
  static void update(Value& field, const Value& value) {
    if (field != value) {
      field = value;
    }
  }

  template <std::integral Integer>
  void visit(Integer& value) {
    static_assert(!std::same_as<Integer, char>, "the sign of plain char depends on the machine");
    constexpr int width = sizeof(Integer) == 1 ? 0 : (sizeof(Integer) == 2 ? 2 : (sizeof(Integer) == 4 ? 4 : 6));
    constexpr auto type = static_cast<Type>(width + (std::is_signed_v<Integer> ? 1 : 0));
    update(value, static_cast<Integer>(number(type, static_cast<std::uint64_t>(value))));
  }

  template <class Enumeration>
    requires std::is_enum_v<Enumeration>
  void visit(Enumeration& value) {
    auto underlying = static_cast<std::underlying_type_t<Enumeration>>(value);
    visit(underlying);
    update(value, static_cast<Enumeration>(underlying));
  }

  template <class Record>
    requires requires(Record& record, Fields& field) { record.fields(field); }
  void visit(Record& record) {
    locate(&record, sizeof(Record), true);
    record.fields(*this);
  }

  template <class Element, std::size_t Size>
  void visit(std::array<Element, Size>& elements) {
    for (Element& element : elements) {
      visit(element);
    }
  }

  template <class Element>
  void visit(std::vector<Element>& elements) {
    const std::size_t size = length(elements.size(), sizeof(Element));
    if (size != elements.size()) {
      elements.resize(size);
    }
    for (Element& element : elements) {
      visit(element);
    }
  }

  template <class Value>
  void visit(std::optional<Value>& value) {
    bool present = value.has_value();
    (*this)("present", present);
    if (present != value.has_value()) {
      value = present ? std::optional<Value>(std::in_place) : std::nullopt;
    }
    if (present) {
      (*this)("value", *value);
    }
  }

  void visit(Fixed& value);
  void visit(Scaled& value);
  void visit(Vector3& value);
  void visit(ScaledVector3& value);
  void visit(Quaternion& value);
  void visit(Pose& value);
  void visit(BodyId& value);
  void visit(AxisSet& value);
  void visit(OutlinePoint& value);
  void visit(Part& value);
  void visit(Shape& value, bool may_be_compound = true);
  void visit(std::string& value);
};

namespace detail {

/// A value's field list with its type erased.
class FieldList {
 public:
  template <class Record>
  explicit FieldList(const Record& record)
      : record_(&record), list_([](const void* erased, Fields& field) {
          // One list serves reading and writing; only visitors that are given a mutable value change it.
          const_cast<Record*>(static_cast<const Record*>(erased))->fields(field);  // NOLINT(*-const-cast)
        }) {}

  void operator()(Fields& field) const { list_(record_, field); }

 private:
  const void* record_;
  void (*list_)(const void*, Fields&);
};

Bytes pack(FieldList list);
void unpack(ByteView bytes, FieldList list);

}  // namespace detail

/// The fields in order, little-endian and without names: for inputs and commands.
template <class Record>
Bytes pack(const Record& record) {
  return detail::pack(detail::FieldList(record));
}

/// Never fails, because a peer may send anything: fields that the bytes do not reach keep their defaults.
template <class Record>
Record unpack(ByteView bytes) {
  Record record{};
  detail::unpack(bytes, detail::FieldList(record));
  return record;
}

}  // namespace pawl
