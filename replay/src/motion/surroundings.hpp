// A frame's lights, waters and diagram, each as a series of numbers.
#pragma once

#include "motion/sections.hpp"
#include "motion/series.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

class Surroundings {
 public:
  /// Throws InputError for a frame that is beyond the format's limits.
  void write(Sections<ByteWriter>& sections, const Frame& frame);
  /// `frame` must be the one that the last call filled in. Throws Malformed.
  void read(Sections<ByteReader>& sections, Frame& frame);

 private:
  Series lights_;
  Series waters_;
  Series diagram_;
};

}  // namespace pawl::replay
