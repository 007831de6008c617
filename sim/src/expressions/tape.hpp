// Expressions as a list of scalar operations, which gives their values and their exact derivatives.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "expressions/tokens.hpp"

namespace pawl::expressions {

/// These values are hashed.
enum class Operation : std::uint8_t {
  constant,
  input,
  add,
  subtract,
  multiply,
  divide,
  power,
  atan2,
  min,
  max,
  sqrt,
  exp,
  log,
  sin,
  cos,
  asin,
  abs,
  sign,
  floor,
};

using NodeIndex = std::uint32_t;

struct Node {
  Operation operation = Operation::constant;
  /// Earlier nodes, and the same one twice if there is one operand. An input's number, for an input.
  NodeIndex first = 0;
  NodeIndex second = 0;
  Precise constant{};
  Place place{};
};

/// Why an operation has no value.
struct Fault {
  Place place{};
  std::string_view cause{};
};

class Tape {
 public:
  /// Where the nodes that are added next come from.
  void set_place(Place place) { place_ = place; }

  NodeIndex constant(Precise value);
  NodeIndex input(std::uint32_t number);
  /// What depends on no input is worked out at once, and throws Mistake if it has no value.
  NodeIndex apply(Operation operation, NodeIndex first, NodeIndex second);
  NodeIndex apply(Operation operation, NodeIndex operand) { return apply(operation, operand, operand); }

  NodeIndex add(NodeIndex a, NodeIndex b) { return apply(Operation::add, a, b); }
  NodeIndex subtract(NodeIndex a, NodeIndex b) { return apply(Operation::subtract, a, b); }
  NodeIndex multiply(NodeIndex a, NodeIndex b) { return apply(Operation::multiply, a, b); }
  NodeIndex divide(NodeIndex a, NodeIndex b) { return apply(Operation::divide, a, b); }
  NodeIndex negate(NodeIndex a) { return subtract(constant(0), a); }

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::optional<Precise> constant_of(NodeIndex node) const;

  /// Gives every node its value, up to the first fault.
  std::optional<Fault> evaluate(std::span<const Precise> inputs, std::vector<Precise>& values) const;
  /// Gives the derivative of one node by each node up to it, by a reverse sweep over the values. Where a function has
  /// no derivative, 0 or that of one side stands for it.
  void differentiate(NodeIndex output, std::span<const Precise> values, std::vector<Precise>& slopes) const;

 private:
  NodeIndex push(Node node);

  std::vector<Node> nodes_;
  Place place_{};
};

}  // namespace pawl::expressions
