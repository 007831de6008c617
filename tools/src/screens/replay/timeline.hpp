// The panel at the foot of a replay, and the keys that do the same.
#pragma once

#include <string>
#include <vector>

#include "pawl/replay/moments.hpp"
#include "screens/debug/inspector.hpp"
#include "screens/replay/playhead.hpp"

namespace pawl::app {

class Timeline {
 public:
  /// `source` says where the pictures come from, if that is worth saying.
  Timeline(Playhead& playhead, std::string source) : playhead_(playhead), source_(std::move(source)) {}

  /// They must be in order.
  void set_moments(std::vector<Moment> moments) { moments_ = std::move(moments); }
  void press(Key key);
  /// Also shows chat and scores. Returns how many pixels it takes from the foot of the window.
  float show(render::Viewer& viewer, Inspector& inspector);
  /// The playhead should not advance meanwhile.
  [[nodiscard]] bool is_dragged() const { return dragged_; }

 private:
  [[nodiscard]] std::span<const Moment> moments() const;
  void go_to_moment(bool forwards);
  void show_transport();
  void show_choices(render::Viewer& viewer, Inspector& inspector);
  void list_events();

  Playhead& playhead_;
  std::string source_;
  std::vector<Moment> moments_;
  bool dragged_ = false;
  bool scores_shown_ = false;
};

}  // namespace pawl::app
