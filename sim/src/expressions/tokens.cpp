#include "expressions/tokens.hpp"

#include <algorithm>

#include "expressions/expressions_tuning.hpp"
#include "text/wording.hpp"

namespace pawl::expressions {
namespace {

unsigned byte_at(std::string_view text, std::size_t place) {
  return place < text.size() ? static_cast<unsigned char>(text[place]) : 0U;
}

bool is_digit(unsigned byte) { return byte >= '0' && byte <= '9'; }
bool continues_character(unsigned byte) { return (byte & 0xc0) == 0x80; }

/// The code point at the start of UTF-8 text, and its bytes: none, if it is malformed.
struct Character {
  unsigned code = 0;
  std::size_t size = 0;
};

Character first_character(std::string_view text) {
  const unsigned lead = byte_at(text, 0);
  if (lead < 0x80) {
    return {lead, 1};
  }
  const std::size_t size = lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4);
  unsigned code = lead & (0x7fU >> size);
  for (std::size_t place = 1; place < size; ++place) {
    if (!continues_character(byte_at(text, place))) {
      return {};
    }
    code = code << 6 | (byte_at(text, place) & 0x3f);
  }
  const unsigned least = size == 2 ? 0x80 : (size == 3 ? 0x800 : 0x1'0000);
  return lead < 0xc0 || code < least ? Character{} : Character{code, size};
}

/// Beyond ASCII: the alphabets from Latin-1 to Armenian, and kana, Han and Hangul. Not the signs for times and divide.
bool is_letter(unsigned code) {
  return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_' ||
         (code >= 0xc0 && code < 0x590 && code != 0xd7 && code != 0xf7) || (code > 0x3040 && code < 0xd7a4);
}

std::size_t name_size(std::string_view text) {
  std::size_t size = 0;
  for (;;) {
    const Character next = first_character(text.substr(size));
    if (!is_letter(next.code) && !(size > 0 && is_digit(next.code))) {
      return size;
    }
    size += next.size;
  }
}

/// Reads digits, a point and an exponent, with integers alone.
Token read_number(std::string_view text, Place place) {
  constexpr std::int64_t full = 100'000'000'000'000'000;
  constexpr int far_exponent = 1000;
  std::int64_t digits = 0;
  int exponent = 0;
  std::size_t size = 0;
  for (bool after_point = false;; ++size) {
    const unsigned byte = byte_at(text, size);
    if (byte == '.' && !after_point && name_size(text.substr(size + 1, 4)) == 0) {
      after_point = true;
    } else if (!is_digit(byte)) {
      break;
    } else if (digits < full) {
      digits = digits * 10 + (byte - '0');
      exponent -= after_point ? 1 : 0;
    } else {
      exponent += after_point ? 0 : 1;
    }
  }
  const unsigned sign = byte_at(text, size + 1);
  const std::size_t first_digit = size + (sign == '-' || sign == '+' ? 2 : 1);
  if ((byte_at(text, size) | 0x20) == 'e' && is_digit(byte_at(text, first_digit))) {
    int written = 0;
    for (size = first_digit; is_digit(byte_at(text, size)); ++size) {
      written = std::min(written * 10 + (text[size] - '0'), far_exponent);
    }
    exponent += sign == '-' ? -written : written;
  }
  Precise number = Precise::from_parts(digits);
  for (; exponent > 0 && number != 0 && number != Precise::max(); --exponent) {
    number = number * 10;
  }
  for (; exponent < 0 && number != 0; ++exponent) {
    number = number / 10;
  }
  text = text.substr(0, size);
  if (number == Precise::max() || (number == 0 && digits != 0)) {
    throw Mistake(place, "the number " + in_quotes(text) + " is too " + (number == 0 ? "small" : "large") +
                             " for fixed point; use other units");
  }
  return {.kind = Token::Kind::number, .text = text, .place = place, .number = number};
}

[[noreturn]] void refuse_character(std::string_view text, Place place) {
  const Character character = first_character(text);
  if (character.size == 0) {
    throw Mistake(place, "the text is not UTF-8");
  }
  throw Mistake(place, "unexpected character " + in_quotes(text.substr(0, character.size)) +
                           (character.size > 1 ? "; operators, quotes and spaces must be plain ASCII" : ""));
}

Token read_token(std::string_view text, Place place) {
  if (is_digit(byte_at(text, 0)) || (text[0] == '.' && is_digit(byte_at(text, 1)))) {
    return read_number(text, place);
  }
  if (const std::size_t size = name_size(text); size > 0) {
    if (size > limits::expression_name_bytes) {
      throw Mistake(place, "a name may take at most " + std::to_string(limits::expression_name_bytes) + " bytes");
    }
    return {.kind = Token::Kind::name, .text = text.substr(0, size), .place = place};
  }
  if (text[0] == '\'' || text[0] == '"') {
    const std::size_t end = text.find_first_of(text[0] == '"' ? "\"\n" : "'\n", 1);
    if (end == std::string_view::npos || text[end] == '\n') {
      throw Mistake(place, "this quote is never closed");
    }
    return {.kind = Token::Kind::quoted, .text = text.substr(1, end - 1), .place = place};
  }
  for (const std::string_view pair : {"<=", ">=", "==", "**"}) {
    if (text.starts_with(pair)) {
      return {.kind = Token::Kind::symbol, .text = pair, .place = place};
    }
  }
  if (std::string_view("+-*/^()[],.:;=<>@").find(text[0]) == std::string_view::npos) {
    refuse_character(text, place);
  }
  return {.kind = Token::Kind::symbol, .text = text.substr(0, 1), .place = place};
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= limits::expression_name_bytes && name_size(text) == text.size();
}

Tokens::Tokens(std::string_view text, bool has_comments) {
  Place place;
  Place end;
  while (!text.empty()) {
    std::size_t size = 1;
    const std::size_t count = tokens_.size();
    if (has_comments && text.starts_with("//")) {
      size = std::min(text.find('\n'), text.size());
    } else if (std::string_view(" \t\r\n").find(text[0]) == std::string_view::npos) {
      const Token& token = tokens_.emplace_back(read_token(text, place));
      size = token.text.size() + (token.kind == Token::Kind::quoted ? 2 : 0);
    }
    for (std::size_t passed = 0; passed < size; ++passed) {
      place.column += continues_character(byte_at(text, passed)) ? 0U : 1U;
    }
    place = text[0] == '\n' ? Place{.line = place.line + 1} : place;
    end = tokens_.size() > count ? place : end;
    text.remove_prefix(size);
  }
  tokens_.push_back({.place = end});
}

const Token& Tokens::peek(std::size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

const Token& Tokens::take() {
  const Token& token = peek();
  next_ += token.kind == Token::Kind::end ? 0 : 1;
  return token;
}

bool Tokens::accept(std::string_view word) {
  const bool found = peek().is(word);
  next_ += found ? 1 : 0;
  return found;
}

void Tokens::expect(std::string_view word) {
  if (!accept(word)) {
    refuse(in_quotes(word));
  }
}

const Token& Tokens::expect(Token::Kind kind, std::string_view wanted) {
  if (peek().kind != kind) {
    refuse(wanted);
  }
  return take();
}

void Tokens::refuse(std::string_view wanted) const {
  const Token& next = peek();
  throw Mistake(next.place, "expected " + std::string(wanted) + ", not " +
                                (next.kind == Token::Kind::end ? "the end" : in_quotes(next.text)));
}

}  // namespace pawl::expressions
