#include "scene/values.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "scene/table.hpp"

// The parser rounds a decimal correctly to an IEEE double, and nothing below rounds until the step to an integer.
// So every machine reads the same bits.
static_assert(std::numeric_limits<double>::is_iec559);

namespace pawl::scene {
namespace {

/// Far beyond any physical range, which the world checks.
constexpr double max_scaled = 1e30;
constexpr double max_fixed = 2e9;

std::string what_it_is(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.content)) {
    return "the text " + in_quotes(*text);
  }
  constexpr std::array<std::string_view, std::variant_size_v<decltype(value.content)>> names{
      "a date or time", "true or false", "a number", "a number", "text", "a list", "a table"};
  return std::string(names[value.content.index()]);
}

double number_within(const Entry& entry, double limit) {
  const auto* whole = std::get_if<std::int64_t>(&entry.value.content);
  const auto* decimal = std::get_if<double>(&entry.value.content);
  if (whole == nullptr && decimal == nullptr) {
    entry.refuse_type("a number");
  }
  const double number = whole != nullptr ? static_cast<double>(*whole) : *decimal;
  if (!std::isfinite(number)) {
    entry.refuse(std::isnan(number) ? "must be a number, not nan" : "must be finite, not inf");
  }
  if (std::abs(number) > limit) {
    entry.refuse("is far too large");
  }
  return number;
}

template <class Vector>
void convert_vector(const Entry& entry, Vector& vector) {
  const auto* list = std::get_if<List>(&entry.value.content);
  if (list == nullptr) {
    entry.refuse_type("three numbers, as in [0, 1.5, 0]");
  }
  if (list->size() != 3) {
    entry.refuse("must be three numbers, not " + std::to_string(list->size()) +
                 (list->size() > 3 ? "; write decimals with a point, as in 2.5" : ""));
  }
  convert({entry.key, (*list)[0]}, vector.x);
  convert({entry.key, (*list)[1]}, vector.y);
  convert({entry.key, (*list)[2]}, vector.z);
}

template <class Type>
const Type& content_of(const Entry& entry, std::string_view wanted) {
  const auto* content = std::get_if<Type>(&entry.value.content);
  if (content == nullptr) {
    entry.refuse_type(wanted);
  }
  return *content;
}

}  // namespace

void Entry::refuse(const std::string& cause) const { throw Mistake(value.line, std::string(key) + ' ' + cause); }

void Entry::refuse_type(std::string_view wanted) const {
  refuse("must be " + std::string(wanted) + ", not " + what_it_is(value));
}

std::vector<Entry> Entry::elements(std::string_view wanted) const {
  std::vector<Entry> entries;
  for (const Value& element : content_of<List>(*this, wanted)) {
    entries.push_back({key, element});
  }
  return entries;
}

void convert(const Entry& entry, bool& flag) { flag = content_of<bool>(entry, "true or false"); }

void convert(const Entry& entry, std::string& text) { text = content_of<std::string>(entry, "text in quotes"); }

void convert(const Entry& entry, std::uint32_t& whole) {
  const double number = number_within(entry, max_fixed);
  if (number < 0 || number != std::floor(number)) {
    entry.refuse("must be a whole number, and not negative");
  }
  whole = static_cast<std::uint32_t>(number);
}

void convert(const Entry& entry, std::uint64_t& whole) {
  const auto* number = std::get_if<std::int64_t>(&entry.value.content);
  if (number == nullptr || *number < 0) {
    entry.refuse("must be a whole number with no point or quotes, and not negative");
  }
  whole = static_cast<std::uint64_t>(*number);
}

void convert(const Entry& entry, double& number) { number = number_within(entry, max_scaled); }

void convert(const Entry& entry, Fixed& number) {
  number = Fixed::from_raw(std::llround(std::ldexp(number_within(entry, max_fixed), Fixed::fraction_bits)));
}

void convert(const Entry& entry, Scaled& number) {
  constexpr int digits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const double fraction = std::frexp(number_within(entry, max_scaled), &exponent);
  number = Scaled::from_parts(std::llround(std::ldexp(fraction, digits)), exponent - digits);
}

void convert(const Entry& entry, Vector3& vector) { convert_vector(entry, vector); }

void convert(const Entry& entry, ScaledVector3& vector) { convert_vector(entry, vector); }

void convert(const Entry& entry, Quaternion& rotation) {
  Table table(entry, "a table, as in { axis = [0, 1, 0], degrees = 90 }");
  const auto axis = table.require<Vector3>("axis");
  const auto degrees = table.require<Fixed>("degrees");
  table.finish();
  if (axis == Vector3{}) {
    table.entry("axis").refuse("must not be [0, 0, 0]");
  }
  rotation = Quaternion::from_axis_angle(axis, radians(degrees));
}

void convert(const Entry& entry, Colour& colour) {
  Vector3 parts;
  convert(entry, parts);
  const auto byte = [&](Fixed part) {
    if (part < 0 || part > UINT8_MAX || part != round(part)) {
      entry.refuse("must be red, green and blue, as whole numbers from 0 to 255");
    }
    return static_cast<std::uint8_t>(round(part));
  };
  colour = {byte(parts.x), byte(parts.y), byte(parts.z)};
}

void convert(const Entry& entry, AxisSet& axes) {
  constexpr std::string_view wanted = R"(axis letters in quotes, as in "z" or "xy")";
  const std::string letters = lower_case(content_of<std::string>(entry, wanted));
  if (letters.find_first_not_of("xyz, ") != std::string::npos) {
    entry.refuse_type(wanted);
  }
  const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
  axes = {has('x'), has('y'), has('z')};
}

std::uint32_t layers_of(const Entry& entry) {
  constexpr std::int64_t count = std::numeric_limits<std::uint32_t>::digits;
  std::uint32_t bits = 0;
  for (const Entry& element : entry.elements("a list of layer numbers, as in [0, 3]")) {
    const auto* layer = std::get_if<std::int64_t>(&element.value.content);
    if (layer == nullptr || *layer < 0 || *layer >= count) {
      element.refuse("takes whole numbers from 0 to " + std::to_string(count - 1));
    }
    bits |= std::uint32_t{1} << *layer;
  }
  return bits;
}

}  // namespace pawl::scene
