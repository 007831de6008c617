#include "motion/effects.hpp"

#include "motion/coding.hpp"
#include "motion/sections.hpp"

namespace pawl::replay {
namespace {

/// Steps of about a millimetre.
constexpr int effect_bits = 10;

/// Kind, source, x, y, z and size.
using Record = std::array<std::uint64_t, 6>;

std::uint64_t steps_of(Fixed value) { return static_cast<std::uint64_t>(to_steps(value, effect_bits)); }
Fixed value_of(std::uint64_t steps) { return from_steps(static_cast<std::int64_t>(steps), effect_bits); }

}  // namespace

void write_effects(ByteWriter& writer, const std::vector<Effect>& effects) {
  writer.number(effects.size());
  Record last{};
  for (const auto& [kind, source, position, size, direction, spot] : effects) {
    const Record record{static_cast<std::uint8_t>(kind),
                        static_cast<std::uint64_t>(source),
                        steps_of(position.x),
                        steps_of(position.y),
                        steps_of(position.z),
                        steps_of(size)};
    for (std::size_t place = 0; place < record.size(); ++place) {
      write_change(writer, last[place], record[place]);
    }
    last = record;
  }
}

std::vector<Effect> read_effects(ByteReader& reader) {
  std::vector<Effect> effects;
  Record record{};
  for (std::size_t left = reader.count(max_items); left > 0; --left) {
    for (std::uint64_t& number : record) {
      number = read_change(reader, number);
    }
    const auto& [kind, source, x, y, z, size] = record;
    if (kind <= static_cast<std::uint8_t>(Effect::Kind::landing)) {
      effects.push_back(
          {static_cast<Effect::Kind>(kind), ItemId{source}, {value_of(x), value_of(y), value_of(z)}, value_of(size)});
    }
  }
  return effects;
}

}  // namespace pawl::replay
