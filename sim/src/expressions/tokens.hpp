// The words of expressions and of mechanisms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "expressions/precise.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::expressions {

/// Both count from 1, and columns count characters.
struct Place {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// Whoever knows where the text came from puts that and the place in front of the message.
class Mistake : public InputError {
 public:
  Mistake(Place place, const std::string& cause) : InputError(cause), place_(place) {}

  [[nodiscard]] Place place() const { return place_; }

 private:
  Place place_;
};

struct Token {
  enum class Kind : std::uint8_t { end, number, name, quoted, symbol };

  Kind kind = Kind::end;
  /// Without its quotes, if it has any.
  std::string_view text{};
  Place place{};
  Precise number{};

  /// Whether it is this symbol or name.
  [[nodiscard]] bool is(std::string_view word) const { return kind != Kind::quoted && text == word; }
};

bool is_name(std::string_view text);

/// A cursor over a text, which must outlive it. Throws Mistake.
class Tokens {
 public:
  /// A script has `//` comments, which a lone expression would mistake for its own end.
  Tokens(std::string_view text, bool has_comments);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  /// Takes the next token if it is this.
  bool accept(std::string_view word);
  void expect(std::string_view word);
  /// `wanted` is as in "expected a thing's name".
  const Token& expect(Token::Kind kind, std::string_view wanted);
  /// Throws "expected WANTED, not WHAT COMES NEXT".
  [[noreturn]] void refuse(std::string_view wanted) const;
  /// Of the token taken last.
  [[nodiscard]] Place last_place() const { return tokens_[next_ == 0 ? 0 : next_ - 1].place; }

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace pawl::expressions
