// Some constraints at one time, as rows over the coordinates of the movers that may move.
#pragma once

#include <optional>
#include <span>

#include "mechanisms/envelope.hpp"
#include "mechanisms/posture.hpp"

namespace pawl::mechanisms {

enum class Freedom : std::uint8_t { held, sliding, free };

/// What is left of a tick's work. It is counted, never timed, so that every machine gives up at the same point.
struct Work {
  std::int64_t left = 0;

  [[nodiscard]] bool is_spent() const { return left < 0; }
};

/// One of a mover's coordinates. A turn is measured as an arc at its radius, so that all are lengths.
struct Coordinate {
  MoverIndex mover = 0;
  std::uint32_t axis = 0;
  bool is_turn = false;
};

struct Row {
  ConstraintIndex constraint = 0;
  /// It makes the row's largest slope about 1, so that the value is about the distance to where it holds.
  Precise gain = 1;
  /// With the gain.
  Precise value{};
  /// The same, but 0 if an inequality holds.
  Precise excess{};
  /// Its slopes end here, and begin where the row before ends.
  std::size_t end = 0;
};

class Equations {
 public:
  struct Fault {
    ConstraintIndex constraint = 0;
    std::string_view cause{};
  };

  /// It leaves out the constraints whose movers are all held, except the last.
  Equations(const Program& program, std::span<const ConstraintIndex> constraints, std::span<const Freedom> freedoms,
            Precise time, Work& work);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const Work& work() const { return work_; }
  [[nodiscard]] std::span<const Coordinate> coordinates() const { return coordinates_; }
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

  /// Strict inequalities must then hold by this much.
  void set_margin(Precise margin) { margin_ = margin; }
  /// Works out the rows' values with the gains that they have.
  std::optional<Fault> evaluate(const Posture& posture) { return visit(posture, false); }
  /// Works out their slopes, gains and values.
  std::optional<Fault> linearise(const Posture& posture) { return visit(posture, true); }

  /// The d that minimises |J d + errors|^2 + the sum of 2^damping d^2, over equations and, if asked, over inequalities
  /// that do not hold.
  std::vector<Precise> least_squares(std::span<const Precise> errors, std::span<const int> dampings, bool inequalities);
  /// J d, by row.
  [[nodiscard]] std::vector<Precise> effect_of(std::span<const Precise> step) const;

  [[nodiscard]] Posture moved(Posture posture, std::span<const Precise> step, Precise share) const;
  [[nodiscard]] std::vector<Precise> step_between(const Posture& from, const Posture& to) const;

 private:
  struct Slope {
    std::uint32_t coordinate = 0;
    Precise value{};
  };

  std::optional<Fault> visit(const Posture& posture, bool with_slopes);
  bool read_sources(const Constraint& constraint, const Posture& posture);
  void find_slopes(const Constraint& constraint, expressions::NodeIndex output, Row& row);

  const Program& program_;
  Precise time_;
  Work& work_;
  Precise margin_{};
  std::vector<ConstraintIndex> constraints_;
  /// Later movers come first: they hang on earlier ones, so this order keeps the envelope narrow.
  std::vector<Coordinate> coordinates_;
  /// Each mover's run of coordinates.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> runs_;
  std::vector<Row> rows_;
  std::vector<Slope> slopes_;
  Envelope normal_;

  // Of the constraint in hand.
  std::vector<Triple> arms_;
  std::vector<Precise> inputs_;
  std::vector<Precise> values_;
  std::vector<Precise> node_slopes_;
  std::vector<Triple> source_slopes_;
};

}  // namespace pawl::mechanisms
