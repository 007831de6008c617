// Columns as bytes, through Cereal's portable archive. docs/state.md describes the format.
#include <algorithm>
#include <array>
#include <bit>
#include <istream>
#include <ostream>
#include <streambuf>

#include <cereal/archives/portable_binary.hpp>

#include "state/columns.hpp"

namespace pawl {
namespace {

constexpr std::array<std::uint8_t, 8> signature{'P', 'A', 'W', 'L', 'S', 'N', 'A', 'P'};
constexpr std::uint32_t format_version = 1;
constexpr std::uint32_t max_columns = 65'536;
constexpr std::size_t max_snapshot_bytes = std::size_t{1} << 30;

class Sink final : public std::streambuf {
 public:
  Bytes bytes{signature.begin(), signature.end()};

 private:
  std::streamsize xsputn(const char* data, std::streamsize size) override {
    bytes.insert(bytes.end(), data, data + size);
    return size;
  }
};

class Source final : public std::streambuf {
 public:
  explicit Source(ByteView bytes) : rest(bytes) {}

  ByteView rest;

 private:
  std::streamsize xsgetn(char* data, std::streamsize size) override {
    if (static_cast<std::size_t>(size) > rest.size()) {
      refuse_snapshot("it is cut short");
    }
    std::copy_n(rest.begin(), size, data);
    rest = rest.subspan(static_cast<std::size_t>(size));
    return size;
  }
};

/// Calls `use` with a zero of the unsigned type of that many bytes.
template <class Use>
void with_integer(std::uint8_t width, const Use& use) {
  switch (width) {
    case 1:
      return use(std::uint8_t{});
    case 2:
      return use(std::uint16_t{});
    case 4:
      return use(std::uint32_t{});
    case 8:
      return use(std::uint64_t{});
    default:
      refuse_snapshot("a column is of an unknown width");
  }
}

/// Values are stored as offsets from a base, in as few bytes as hold them all.
struct Spread {
  std::uint64_t base = 0;
  std::uint8_t width = 1;
};

Spread spread_of(const Column& column) {
  if (column.values.empty()) {
    return {};
  }
  const auto [least, most] =
      std::ranges::minmax(column.values, {}, [](std::uint64_t value) { return static_cast<std::int64_t>(value); });
  const auto bits = static_cast<unsigned>(std::bit_width(most - least));
  const unsigned width = std::bit_ceil((bits + 7) / 8);
  // Plain values compress better, so a base that saves nothing is left at 0.
  const bool plain = width == 8 || (least >> (8 * width) == 0 && most >> (8 * width) == 0);
  return {.base = plain ? 0 : least, .width = static_cast<std::uint8_t>(width)};
}

bool fits(std::uint64_t value, NumberType type) {
  const unsigned bits = 8 * bytes_of(type);
  return bits == 64 || (value + (is_signed(type) ? std::uint64_t{1} << (bits - 1) : 0)) >> bits == 0;
}

void read_column(cereal::PortableBinaryInputArchive& archive, const Source& source, Columns& columns) {
  std::uint16_t name_size = 0;
  archive(name_size);
  std::string name(name_size, '\0');
  archive(cereal::binary_data(name.data(), name.size()));
  if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; })) {
    refuse_snapshot("a column's name is not text");
  }
  Column column;
  std::uint32_t count = 0;
  Spread spread;
  archive(column.type, count, spread.base, spread.width);
  if (column.type > NumberType::fixed) {
    refuse_snapshot("a column is of an unknown type");
  }
  with_integer(spread.width, [&]<class Integer>(Integer) {
    // Cereal trusts sizes, so this one is checked before anything is allocated.
    if (count > source.rest.size() / sizeof(Integer)) {
      refuse_snapshot("it is cut short");
    }
    std::vector<Integer> block(count);
    archive(cereal::binary_data(block.data(), block.size() * sizeof(Integer)));
    column.values.resize(count);
    std::ranges::transform(block, column.values.begin(), [&](Integer offset) { return spread.base + offset; });
  });
  if (!std::ranges::all_of(column.values, [&](std::uint64_t value) { return fits(value, column.type); })) {
    refuse_snapshot("a value does not fit its column's type");
  }
  if (!columns.try_emplace(name, std::move(column)).second) {
    refuse_snapshot("two columns have the same name");
  }
}

}  // namespace

Bytes encode(const Columns& columns) {
  Sink sink;
  std::ostream stream(&sink);
  cereal::PortableBinaryOutputArchive archive(stream, cereal::PortableBinaryOutputArchive::Options::LittleEndian());
  archive(format_version, static_cast<std::uint32_t>(columns.size()));
  for (const auto& entry : columns) {
    const std::string& name = entry.first;
    const Column& column = entry.second;
    const Spread spread = spread_of(column);
    archive(static_cast<std::uint16_t>(name.size()), cereal::binary_data(name.data(), name.size()), column.type,
            static_cast<std::uint32_t>(column.values.size()), spread.base, spread.width);
    with_integer(spread.width, [&]<class Integer>(Integer) {
      std::vector<Integer> block(column.values.size());
      std::ranges::transform(column.values, block.begin(),
                             [&](std::uint64_t value) { return static_cast<Integer>(value - spread.base); });
      archive(cereal::binary_data(block.data(), block.size() * sizeof(Integer)));
    });
  }
  return std::move(sink.bytes);
}

Columns decode(ByteView snapshot) {
  constexpr std::uint8_t little_endian = 1;
  if (snapshot.size() <= signature.size() || !std::ranges::equal(snapshot.first(signature.size()), signature) ||
      snapshot[signature.size()] != little_endian) {
    refuse_snapshot("it does not begin like one");
  }
  if (snapshot.size() > max_snapshot_bytes) {
    refuse_snapshot("it is over 1 GiB");
  }
  Source source(snapshot.subspan(signature.size()));
  std::istream stream(&source);
  cereal::PortableBinaryInputArchive archive(stream);
  std::uint32_t version = 0;
  std::uint32_t count = 0;
  archive(version, count);
  if (version > format_version) {
    throw InputError("the snapshot is from a newer Pawl: its format is " + std::to_string(version) +
                     ", and this build reads up to " + std::to_string(format_version));
  }
  if (version == 0) {
    refuse_snapshot("its header is wrong");
  }
  if (count > max_columns) {
    refuse_snapshot("it has more than " + std::to_string(max_columns) + " columns");
  }
  Columns columns;
  for (std::uint32_t index = 0; index < count; ++index) {
    read_column(archive, source, columns);
  }
  if (!source.rest.empty()) {
    refuse_snapshot("bytes follow its end");
  }
  return columns;
}

}  // namespace pawl
