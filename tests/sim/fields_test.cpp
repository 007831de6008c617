// One field list serves packing and named columns.
#include <gtest/gtest.h>

#include "state/columns.hpp"

namespace pawl::testing {
namespace {

struct Inner {
  std::string text{};
  std::optional<Fixed> amount{};

  void fields(Fields& field) {
    field("text", text);
    field("amount", amount);
  }
  friend bool operator==(const Inner&, const Inner&) = default;
};

struct Everything {
  std::int16_t small = 7;
  bool flag = false;
  Material material = Material::none;
  Shape shape{};
  Scaled mass{};
  std::array<BodyId, 2> bodies{};
  std::vector<Inner> inner{};

  void fields(Fields& field) {
    field("small", small);
    field("flag", flag);
    field("material", material);
    field("shape", shape);
    field("mass", mass);
    field("bodies", bodies);
    field("inner", inner);
  }
  friend bool operator==(const Everything&, const Everything&) = default;
};

/// The same record in a later build.
template <class Small>
struct Later {
  Small small = 0;
  std::uint8_t added = 42;

  void fields(Fields& field) {
    field("added", added);
    field("small", small);
  }
};

Everything sample() {
  return {
      -300, true, Material::wood, Capsule{1, 3}, 12, {{{1, 2}, {3, 4}}}, {{std::string(200, '\xff'), -1}, {"", {}}}};
}

Columns columns_of(const Everything& record) {
  Columns columns;
  write_columns(columns, "test", detail::FieldList(record));
  return decode(encode(columns));
}

template <class Record>
Record read(const Columns& columns) {
  Record record;
  read_columns(columns, "test", detail::FieldList(record));
  return record;
}

TEST(Fields, PackingIsLittleEndianAndComesBack) {
  const Bytes bytes = pack(sample());
  EXPECT_EQ(Bytes(bytes.begin(), bytes.begin() + 3), (Bytes{0xd4, 0xfe, 1}));
  EXPECT_EQ(unpack<Everything>(bytes), sample());
}

TEST(Fields, UnpackingTakesAnyBytes) {
  EXPECT_EQ(unpack<Everything>({}), Everything{});
  EXPECT_EQ(unpack<Everything>(Bytes{1}), Everything{});
  EXPECT_LE(unpack<Everything>(Bytes(64, 0xff)).inner.size(), 64U);
}

TEST(Fields, ColumnsComeBack) { EXPECT_EQ(read<Everything>(columns_of(sample())), sample()); }

TEST(Fields, ALaterBuildMatchesNamesWidensIntegersAndDefaultsTheRest) {
  const auto later = read<Later<std::int64_t>>(columns_of(sample()));
  EXPECT_EQ(later.small, -300);
  EXPECT_EQ(later.added, 42);
  EXPECT_THROW(read<Later<std::int8_t>>(columns_of(sample())), InputError);
  EXPECT_THROW(read<Later<std::uint64_t>>(columns_of(sample())), InputError);
  EXPECT_THROW(read<Later<Fixed>>(columns_of(sample())), InputError);
}

TEST(Fields, AClaimedLengthCannotFillTheMemory) {
  Columns columns;
  columns["test.inner#"] = {NumberType::u32, {4'000'000'000}};
  EXPECT_THROW(read<Everything>(columns), InputError);
}

}  // namespace
}  // namespace pawl::testing
