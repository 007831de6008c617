#include "pawl/net/key.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pawl/sim/error.hpp"

namespace pawl::net {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Key, GeneratedKeysDifferAndSeededOnesRepeat) {
  EXPECT_NE(Key::generate().public_key(), Key::generate().public_key());
  EXPECT_EQ(Key::from_seed(1).public_key(), Key::from_seed(1).public_key());
  EXPECT_NE(Key::from_seed(1).public_key(), Key::from_seed(2).public_key());
}

TEST(Key, SurvivesAsText) {
  const Key key = Key::generate();
  EXPECT_EQ(Key::from_text(" " + key.to_text() + "\r\n").public_key(), key.public_key());
  EXPECT_EQ(parse_public_key(to_string(key.public_key())), key.public_key());
}

TEST(Key, DamagedTextIsRefusedWithoutBeingQuoted) {
  const Key key = Key::from_seed(1);
  const std::string good = key.to_text();
  const std::string cut = good.substr(0, good.size() - 1);
  const std::string twice = good + "\n" + good;
  for (const std::string& text :
       {std::string(), std::string("\n"), cut, cut + "g", good + "0", twice, to_string(key.public_key())}) {
    EXPECT_THAT([&] { Key::from_text(text); }, ThrowsMessage<InputError>(Not(HasSubstr(good.substr(20, 8)))));
  }
  EXPECT_THROW(parse_public_key(good), InputError);
  EXPECT_THROW(parse_public_key(""), InputError);
}

TEST(Key, AFingerprintIsTheFirstEightBytes) {
  EXPECT_EQ(fingerprint({{0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef, 0x55}}), "0123-4567-89ab-cdef");
}

}  // namespace
}  // namespace pawl::net
