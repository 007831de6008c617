#include "text/escape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "sim/src/text/wording.hpp"

namespace pawl::app {
namespace {

struct Character {
  std::string_view bytes;
  /// None for one byte that is not UTF-8.
  std::optional<std::uint32_t> code;
};

Character first_character(std::string_view text) {
  const Character invalid{text.substr(0, 1), std::nullopt};
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) {
    return {invalid.bytes, lead};
  }
  if (size == 1 || size > 4 || size > text.size()) {
    return invalid;
  }
  std::uint32_t code = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    const auto byte = static_cast<std::uint8_t>(next);
    if (std::countl_one(byte) != 1) {
      return invalid;
    }
    code = code << 6 | (byte & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 3> least_for_size{0x80, 0x800, 0x1'0000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least_for_size[size - 2] || code > 0x10'ffff || surrogate ? invalid
                                                                          : Character{text.substr(0, size), code};
}

template <class Spell>
std::string respell(std::string_view text, Spell spell) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    result += spell(character);
    text.remove_prefix(character.bytes.size());
  }
  return result;
}

std::string enclosed(std::string_view text, char quote, std::string_view inner_quote) {
  std::string result(1, quote);
  for (const char& byte : text) {
    result += byte == quote ? inner_quote : std::string_view(&byte, 1);
  }
  return result + quote;
}

}  // namespace

std::string for_terminal(std::string_view text) {
  return respell(text, [](const Character& character) {
    if (character.code && !is_control(*character.code)) {
      return std::string(character.bytes);
    }
    std::string spelled;
    for (const char byte : character.bytes) {
      spelled += fmt::format("\\x{:02x}", static_cast<unsigned>(static_cast<std::uint8_t>(byte)));
    }
    return spelled;
  });
}

std::string for_json(std::string_view text) {
  const std::string inner = respell(text, [](const Character& character) {
    if (!character.code || is_control(*character.code)) {
      return fmt::format("\\u{:04x}", character.code.value_or(0xfffd));
    }
    return std::string(character.bytes == "\\" ? "\\\\" : character.bytes);
  });
  return enclosed(inner, '"', "\\\"");
}

std::string for_csv(std::string_view text) {
  std::string field = for_terminal(text);
  const std::size_t start = field.find_first_not_of(' ');
  if (start != std::string::npos && field.find_first_of("=+-@") == start) {
    field.insert(field.begin(), '\'');
  }
  return field.find_first_of(",;\"") == std::string::npos ? field : enclosed(field, '"', "\"\"");
}

std::string for_xml(std::string_view text) {
  return respell(for_terminal(text), [](const Character& character) {
    const std::uint32_t code = character.code.value_or(0);
    if (code == 0xfffe || code == 0xffff) {
      return fmt::format("\\u{:04x}", code);
    }
    const bool is_markup = character.bytes.find_first_of("<>&\"'") != std::string_view::npos;
    return is_markup ? fmt::format("&#{};", code) : std::string(character.bytes);
  });
}

std::string for_shell(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
  const bool is_plain = !text.empty() && text.find_first_not_of(plain) == std::string_view::npos;
  return is_plain ? std::string(text) : enclosed(text, '\'', "'\\''");
}

}  // namespace pawl::app
